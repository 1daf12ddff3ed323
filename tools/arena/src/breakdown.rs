//! White's results in all games, by starting position, and by opening.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use dilaram_movegen::Color;
use serde::Serialize;

use crate::Results;
use crate::opening::NO_OPENINGS;
use crate::record::{FinishedGame, hash_of};
use crate::stats::score_interval;

/// A way to group results, as chosen with `--by`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupBy {
    Colour,
    Start,
    Opening,
}

pub struct Breakdown {
    all: WhiteResults,
    starts: Option<BTreeMap<String, WhiteResults>>,
    openings: Option<BTreeMap<String, WhiteResults>>,
}

/// White's results in some games.
#[derive(Serialize)]
pub struct WhiteScore {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<f64>,
    /// The 95% interval of the score. `None` with fewer than two samples.
    pub interval: Option<(f64, f64)>,
}

impl Breakdown {
    pub(crate) fn new(group_by: &[GroupBy]) -> Self {
        let groups = |aspect| group_by.contains(&aspect).then(BTreeMap::new);
        Self {
            all: WhiteResults::default(),
            starts: groups(GroupBy::Start),
            openings: groups(GroupBy::Opening),
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.all.results.games()
    }

    pub(crate) fn add(&mut self, game: &FinishedGame) {
        let opening = &game.opening;
        // Games from one opening share its bias. Where no openings were used, only identical games are linked.
        let has_opening = match game.number {
            Some(_) => !game.conditions.openings.starts_with(NO_OPENINGS),
            None => !opening.is_usual_start(),
        };
        let sample = match has_opening {
            true => hash_of((opening.start.fen(), &opening.turns)),
            false => game.game_hash.unwrap_or(self.games()),
        };
        let start = self.starts.as_mut().map(|groups| groups.entry(opening.start_name()).or_default());
        let line = self.openings.as_mut().map(|groups| groups.entry(opening.to_string()).or_default());
        for group in [Some(&mut self.all), start, line].into_iter().flatten() {
            group.results.count(game.half_points(Color::White));
            group.samples.entry(sample).or_default().count(game.half_points(Color::White));
        }
    }

    pub fn all(&self) -> WhiteScore {
        self.all.score(None)
    }

    /// `None` unless results are grouped by start.
    pub fn starts(&self) -> Option<Vec<WhiteScore>> {
        self.starts.as_ref().map(commonest_first)
    }

    /// `None` unless results are grouped by opening.
    pub fn openings(&self) -> Option<Vec<WhiteScore>> {
        self.openings.as_ref().map(commonest_first)
    }
}

fn commonest_first(groups: &BTreeMap<String, WhiteResults>) -> Vec<WhiteScore> {
    let mut scores: Vec<_> = groups.iter().map(|(name, group)| group.score(Some(name.clone()))).collect();
    scores.sort_by_key(|score| Reverse(score.games));
    scores
}

#[derive(Default)]
struct WhiteResults {
    results: Results,
    /// Games that are not independent of each other make one sample.
    samples: HashMap<u64, Results>,
}

impl WhiteResults {
    fn score(&self, name: Option<String>) -> WhiteScore {
        let (games, score, count) = (self.results.games(), self.results.score(), self.samples.len() as u64);
        let interval = score.filter(|_| count >= 2).map(|mean| {
            let residual = |sample: &Results| sample.points() - mean * sample.games() as f64;
            let mut squares: Vec<_> = self.samples.values().map(|sample| residual(sample).powi(2)).collect();
            // Sorting keeps the rounding of the sum independent of the order of the games.
            squares.sort_by(f64::total_cmp);
            let variance = squares.iter().sum::<f64>() * count as f64 / (count - 1) as f64;
            score_interval(mean, variance.sqrt() / games as f64, count)
        });
        WhiteScore { name, games, results: self.results, score, interval }
    }
}
