//! A book's games. They are kept in segments, each with a sorted index of the positions in its games.
//!
//! A segment holds the number of its games and of its index rows, the games' fingerprints, the offset of each
//! game and of their end, the index, and the games.

mod builder;
mod record;
mod segment;

use std::fmt;
use std::ops::AddAssign;

use dilaram_movegen::Color;
use dilaram_movegen::pgn::{Record, Verdict};

pub use builder::SegmentBuilder;
pub use segment::Segment;

/// Files store a result as its place in this list.
const VERDICTS: [Verdict; 4] = [Verdict::WhiteWins, Verdict::Draw, Verdict::BlackWins, Verdict::Unknown];

fn verdict_code(verdict: Verdict) -> u8 {
    VERDICTS.iter().take_while(|&&other| other != verdict).count() as u8
}

/// How some games ended. Displays as `7 games (+3 =2 -1)`, with White's wins first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
    /// Games whose result is `*`.
    pub unknown: u64,
}

impl Results {
    pub fn games(self) -> u64 {
        self.white_wins + self.draws + self.black_wins + self.unknown
    }

    pub fn wins(self, color: Color) -> u64 {
        if color == Color::White { self.white_wins } else { self.black_wins }
    }

    fn count(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::WhiteWins => &mut self.white_wins,
            Verdict::Draw => &mut self.draws,
            Verdict::BlackWins => &mut self.black_wins,
            Verdict::Unknown => &mut self.unknown,
        } += 1;
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (games, Self { white_wins, draws, black_wins, .. }) = (self.games(), self);
        write!(f, "{games} game{} (+{white_wins} ={draws} -{black_wins})", if games == 1 { "" } else { "s" })
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.white_wins += other.white_wins;
        self.draws += other.draws;
        self.black_wins += other.black_wins;
        self.unknown += other.unknown;
    }
}

/// A game that reached a position.
#[derive(Clone, Debug)]
pub struct FoundGame {
    /// Its tags, main line and result.
    pub record: Record,
    /// How many moves had been played when it first reached the position.
    pub ply: usize,
}

/// One row of the index: a game's first visit to a position. Rows are sorted by these fields in turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    hash: u64,
    /// Tells the moves of one segment apart. The move itself is read from the game.
    turn: u16,
    /// The game's place in its segment, above two bits for its result.
    game_and_result: u16,
}

impl Row {
    const BYTES: usize = 12;
    /// The `turn` of a game's last position.
    const NO_TURN: u16 = u16::MAX;
    const RESULT_BITS: u32 = 2;

    fn game(self) -> u16 {
        self.game_and_result >> Self::RESULT_BITS
    }

    fn result(self) -> Verdict {
        VERDICTS[usize::from(self.game_and_result) % VERDICTS.len()]
    }

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self.hash.to_le_bytes());
        out.extend(self.turn.to_le_bytes());
        out.extend(self.game_and_result.to_le_bytes());
    }

    fn read([hash @ .., a, b, c, d]: [u8; Self::BYTES]) -> Self {
        let [turn, game_and_result] = [[a, b], [c, d]].map(u16::from_le_bytes);
        Self { hash: u64::from_le_bytes(hash), turn, game_and_result }
    }
}
