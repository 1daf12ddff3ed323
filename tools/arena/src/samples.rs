//! The independent samples that Elo, the SPRT and ratings are computed from.
//!
//! The two games of a pair share an opening, so they are one sample. A game that repeats another move for
//! move adds no evidence, so each distinct game is in one sample only.

use std::collections::{HashMap, HashSet};

use dilaram_movegen::Color;

use crate::stats::Pentanomial;

/// One game, from the first engine's side.
#[derive(Clone, Copy)]
pub struct GameResult {
    pub color: Color,
    pub half_points: usize,
    /// A hash of the moves and the result. `None` if the engines made no move, so that it cannot be compared.
    pub game_hash: Option<u64>,
}

impl GameResult {
    /// The same moves with the colours reversed are a different game.
    fn key(&self) -> Option<(Color, u64)> {
        self.game_hash.map(|hash| (self.color, hash))
    }
}

/// The samples of one pairing.
#[derive(Default)]
pub struct Samples {
    pairs: Pentanomial,
    /// The games that `pairs` counts.
    paired: HashSet<(Color, u64)>,
    /// Games whose partners have not been added yet, by the name of their pair.
    waiting: HashMap<String, GameResult>,
    /// Games that have no partner, or whose partner is a repeat.
    unpaired: Vec<GameResult>,
}

impl Samples {
    /// Repeats are judged when a pair is complete, because concurrent games end in any order.
    pub fn add(&mut self, pair: &str, game: GameResult) {
        match self.waiting.remove(pair) {
            Some(partner) if partner.color != game.color => self.add_pair([partner, game]),
            earlier => {
                self.unpaired.extend(earlier);
                self.waiting.insert(pair.to_owned(), game);
            }
        }
    }

    fn add_pair(&mut self, games: [GameResult; 2]) {
        let is_new = |game: &GameResult| game.key().is_none_or(|key| !self.paired.contains(&key));
        if games.iter().all(is_new) {
            self.pairs[games[0].half_points + games[1].half_points] += 1;
            self.paired.extend(games.iter().filter_map(GameResult::key));
        } else {
            self.unpaired.extend(games.into_iter().filter(is_new));
        }
    }

    pub fn pairs(&self) -> Pentanomial {
        self.pairs
    }

    /// How many distinct games that are in no pair scored 0, ½ and 1 point.
    pub fn singles(&self) -> [u64; 3] {
        let (mut singles, mut seen) = ([0; 3], HashSet::new());
        for game in self.unpaired.iter().chain(self.waiting.values()) {
            if game.key().is_none_or(|key| !self.paired.contains(&key) && seen.insert(key)) {
                singles[game.half_points] += 1;
            }
        }
        singles
    }
}
