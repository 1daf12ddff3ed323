//! The order of the games of a match or a tournament.
//!
//! A tournament is one match for each pairing, all from the same openings. No game depends on the number of
//! engines or games, so a resumed tournament may have more of either.

use dilaram_movegen::Color;

/// The indices of two players.
pub type Pairing = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

impl Format {
    pub fn pairings(self, players: usize) -> Vec<Pairing> {
        let all = (1..players).flat_map(|second| (0..second).map(move |first| [first, second]));
        all.filter(|&[first, _]| self == Self::RoundRobin || first == 0).collect()
    }
}

/// A game to be played.
#[derive(Clone, Copy)]
pub struct ScheduledGame {
    pub pairing: Pairing,
    /// The game's index within its pairing, counted from 0.
    pub index: u64,
}

impl ScheduledGame {
    /// Schedules `games` for each pairing. All pairings play one opening before the next, so that the
    /// standings are fair whenever the tournament stops.
    pub fn all(pairings: &[Pairing], games: u64) -> impl Iterator<Item = Self> + Clone {
        (0..games).step_by(2).flat_map(move |first| {
            let pair =
                move |&pairing| (first..games.min(first + 2)).map(move |index| Self { pairing, index });
            pairings.iter().flat_map(pair)
        })
    }

    /// The number of its opening, counted from 0.
    pub fn opening(self) -> u64 {
        self.index / 2
    }

    /// The number that assigns this game's pair to a shard. Each pairing has its own offset, to spread the
    /// work.
    pub fn shard_key(self) -> u64 {
        let [first, second] = self.pairing;
        self.opening() + (second * (second - 1) / 2 + first) as u64
    }

    pub fn player(self, color: Color) -> usize {
        self.pairing[seat(self.index, color)]
    }
}

/// Which engine of a pairing, 0 or 1, has `color` in the game at `index`. Engine 0 is White in the first game
/// of each pair.
pub fn seat(index: u64, color: Color) -> usize {
    (index % 2) as usize ^ color as usize
}
