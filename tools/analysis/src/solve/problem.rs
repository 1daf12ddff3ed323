//! What a problem asks for, and what its publisher says of it.

use std::str::FromStr;

use dilaram_engine::internal::prove::{Aim, Prover};
use dilaram_movegen::{Position, Turn, epd, pgn};
use dilaram_text::excerpt;

const MOST_PLIES_IN_LINE: usize = 400;

/// What the side to move must do, or suffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stipulation {
    Win,
    Mate,
    Draw,
    Loss,
    Mated,
}

impl Stipulation {
    const ALL: [Self; 5] = [Self::Win, Self::Mate, Self::Draw, Self::Loss, Self::Mated];

    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Mate => "mate",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Mated => "mated",
        }
    }
}

impl FromStr for Stipulation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("unknown stipulation '{}'; choose from {names}", excerpt(text))
        })
    }
}

pub struct Problem {
    pub name: String,
    pub position: Position,
    pub stipulation: Stipulation,
    /// The stipulated length, if any, in the winner's moves.
    pub moves: Option<u32>,
    /// The published keys, if any. Each must do what is stipulated.
    pub keys: Vec<Turn>,
    /// The turns that must not be the key.
    pub avoided: Vec<Turn>,
    /// The published line, if any.
    pub line: Vec<Turn>,
}

impl Problem {
    /// A position that is named by its FEN.
    pub fn new(position: Position, stipulation: Stipulation, moves: Option<u32>) -> Self {
        let (keys, avoided, line) = Default::default();
        Self { name: position.fen(), position, stipulation, moves, keys, avoided, line }
    }

    /// A line of `file`. `stipulation` and `moves` serve where the line has none of its own.
    pub fn from_epd(
        record: epd::Record,
        file: &str,
        stipulation: Stipulation,
        moves: Option<u32>,
    ) -> Result<Self, String> {
        let read = || {
            let id = record.operand("id").filter(|id| !id.is_empty());
            let stipulation = record.operand("stipulation").map_or(Ok(stipulation), str::parse)?;
            let mut problem = Self {
                name: id.map_or_else(|| format!("{file}:{}", record.line), str::to_owned),
                keys: record.best_turns.clone(),
                avoided: record.turns("am")?,
                ..Self::new(record.position, stipulation, record.direct_mate.or(moves))
            };
            let has_keys = !problem.keys.is_empty() || !problem.avoided.is_empty();
            if has_keys && matches!(stipulation, Stipulation::Loss | Stipulation::Mated) {
                return Err("a side that loses has no key for bm or am to name".into());
            }
            problem.set_line(record.operand("pv").unwrap_or("")).map_err(|cause| format!("pv: {cause}"))?;
            Ok(problem)
        };
        read().map_err(|cause: String| format!("line {}: {cause}", record.line))
    }

    /// Reads the published line.
    pub fn set_line(&mut self, moves: &str) -> Result<(), String> {
        let game = pgn::read_moves(self.position, moves)?;
        let mut plies = 0..game.turns().len();
        if plies.len() > MOST_PLIES_IN_LINE {
            return Err(format!("it has more than {MOST_PLIES_IN_LINE} plies"));
        }
        if let Some((ply, outcome)) = plies.find_map(|ply| Some((ply, game.part(0, ply).outcome()?))) {
            let turn = game.positions()[ply].numbered_line(&game.turns()[ply..=ply]);
            return Err(format!("{turn}: the game is already over ({outcome})"));
        }
        self.line = game.turns().to_vec();
        Ok(())
    }

    /// The win that is to be proved, or under [`Stipulation::Draw`] to be ruled out.
    pub(super) fn aim(&self) -> Aim {
        let (side, stipulation) = (self.position.side_to_move(), self.stipulation);
        Aim {
            attacker: if matches!(stipulation, Stipulation::Win | Stipulation::Mate) { side } else { !side },
            mate_only: matches!(stipulation, Stipulation::Mate | Stipulation::Mated),
        }
    }

    /// The most moves that the attacker has left after so many plies.
    pub(super) fn moves_after(&self, plies: usize) -> u32 {
        let attacker_begins = self.aim().attacker == self.position.side_to_move();
        let made = (plies as u32 + u32::from(attacker_begins)) / 2;
        self.moves.map_or(Prover::MAX_MOVES, |moves| moves.saturating_sub(made))
    }

    /// The published keys that are also to be avoided.
    pub(super) fn contradictions(&self) -> impl Iterator<Item = &Turn> {
        self.keys.iter().filter(|key| self.avoided.contains(key))
    }
}
