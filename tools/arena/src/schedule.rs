//! Who plays whom, and in what order.
//!
//! A tournament is a match for each pairing, played side by side from the same openings. Nothing about a game
//! depends on how many engines or games there are, so a tournament that is resumed may have more of either.

use dilaram_movegen::Color;

/// The first engine and the second, by their places among the players.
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
pub struct Fixture {
    pub pairing: Pairing,
    /// Among the games of its pairing, counted from 0.
    pub index: u64,
}

impl Fixture {
    /// `games` for each pairing, an opening at a time, so that a tournament is fair wherever it stops.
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

    /// The number by which its pair is dealt to a shard. Each pairing begins the deal at another one.
    pub fn lot(self) -> u64 {
        let [first, second] = self.pairing;
        self.opening() + (second * (second - 1) / 2 + first) as u64
    }

    pub fn player(self, color: Color) -> usize {
        self.pairing[seat(self.index, color)]
    }
}

/// Which of a pairing has `color` in the game at `index`. The first has White in the first game of each pair.
pub fn seat(index: u64, color: Color) -> usize {
    (index % 2) as usize ^ color as usize
}
