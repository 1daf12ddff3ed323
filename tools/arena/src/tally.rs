//! The running score of two engines against each other.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{fmt, ops};

use anyhow::ensure;
use dilaram_movegen::{Color, Variant};

use crate::record::{Conditions, FinishedGame};
use crate::samples::{GameResult, Samples};
use crate::stats::Pentanomial;

/// One side's wins, draws and losses. Displays as `+3 =2 -1`.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The score from 0 to 1. `None` if there are no games.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    pub(crate) fn count(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    /// The same results from the opponent's side.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl ops::Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// The results of one pairing, from the first engine's side.
pub struct Tally {
    pub(crate) conditions: Conditions,
    pub results: Results,
    pub(crate) samples: Samples,
    pub endings: BTreeMap<String, Results>,
    /// How many games each player forfeited.
    pub forfeits: [u64; 2],
    /// The numbers of the games counted, for each set of openings.
    counted: HashMap<String, HashSet<u64>>,
}

impl Tally {
    pub(crate) fn new(conditions: Conditions) -> Self {
        Self {
            conditions,
            results: Results::default(),
            samples: Samples::default(),
            endings: BTreeMap::new(),
            forfeits: [0; 2],
            counted: HashMap::new(),
        }
    }

    pub fn variant(&self) -> Variant {
        self.conditions.variant
    }

    /// The pentanomial counts. They leave out pairs that have a repeated game.
    pub fn pairs(&self) -> Pentanomial {
        self.samples.pairs()
    }

    pub fn names(&self) -> &[String; 2] {
        &self.conditions.names
    }

    /// The numbers of the games that were played from this match's own openings.
    pub(crate) fn numbers(&self) -> HashSet<u64> {
        self.counted.get(&self.conditions.openings).cloned().unwrap_or_default()
    }

    pub(crate) fn add(&mut self, game: &FinishedGame) -> anyhow::Result<()> {
        if !self.conditions.has_match_tags() && game.conditions.has_match_tags() {
            self.adopt(game.conditions.clone());
        }
        if let Some(number) = game.number {
            let is_new = self.counted.entry(game.conditions.openings.clone()).or_default().insert(number);
            ensure!(is_new, "round {number} with the same openings has been counted already");
        }
        let color = if game.white == self.conditions.names[0] { Color::White } else { Color::Black };
        let half_points = game.half_points(color);
        self.results.count(half_points);
        self.endings.entry(game.ending.clone()).or_default().count(half_points);
        if game.is_forfeit && game.winner.is_some() {
            self.forfeits[half_points / 2] += 1;
        }
        self.samples.add(&game.pair, GameResult { color, half_points, game_hash: game.game_hash });
        Ok(())
    }

    /// Takes on the conditions of the first of our own games, when the earlier games came from another
    /// program.
    fn adopt(&mut self, mut conditions: Conditions) {
        if conditions.names != self.conditions.names {
            conditions.reverse();
        }
        self.conditions = conditions;
    }
}
