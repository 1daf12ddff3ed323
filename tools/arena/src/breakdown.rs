//! How White has fared: in all games, from each starting position, and in each opening.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use dilaram_movegen::Color;
use serde::Serialize;

use crate::Results;
use crate::opening::NO_OPENINGS;
use crate::record::{Finished, digest};
use crate::stats::score_interval;

/// Something that results can be broken down by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Colour,
    Start,
    Opening,
}

pub struct Breakdown {
    all: Sheet,
    starts: Option<BTreeMap<String, Sheet>>,
    openings: Option<BTreeMap<String, Sheet>>,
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
    /// Of the score, at 95%. `None` with fewer than two samples.
    pub interval: Option<(f64, f64)>,
}

impl Breakdown {
    pub(crate) fn new(aspects: &[Aspect]) -> Self {
        let sheets = |aspect| aspects.contains(&aspect).then(BTreeMap::new);
        Self { all: Sheet::default(), starts: sheets(Aspect::Start), openings: sheets(Aspect::Opening) }
    }

    pub(crate) fn games(&self) -> u64 {
        self.all.results.games()
    }

    pub(crate) fn add(&mut self, game: &Finished) {
        let opening = &game.opening;
        // Games from one opening share its bias. Where no openings were used, only identical games are linked.
        let has_opening = match game.number {
            Some(_) => !game.conditions.openings.starts_with(NO_OPENINGS),
            None => !opening.is_usual_start(),
        };
        let sample = match has_opening {
            true => digest((opening.start.fen(), &opening.turns)),
            false => game.course.unwrap_or(self.games()),
        };
        let start = self.starts.as_mut().map(|sheets| sheets.entry(opening.start_name()).or_default());
        let line = self.openings.as_mut().map(|sheets| sheets.entry(opening.to_string()).or_default());
        for sheet in [Some(&mut self.all), start, line].into_iter().flatten() {
            sheet.results.count(game.half_points(Color::White));
            sheet.samples.entry(sample).or_default().count(game.half_points(Color::White));
        }
    }

    pub fn all(&self) -> WhiteScore {
        self.all.score(None)
    }

    /// `None` unless it was asked for.
    pub fn starts(&self) -> Option<Vec<WhiteScore>> {
        self.starts.as_ref().map(commonest_first)
    }

    /// `None` unless it was asked for.
    pub fn openings(&self) -> Option<Vec<WhiteScore>> {
        self.openings.as_ref().map(commonest_first)
    }
}

fn commonest_first(sheets: &BTreeMap<String, Sheet>) -> Vec<WhiteScore> {
    let mut scores: Vec<_> = sheets.iter().map(|(name, sheet)| sheet.score(Some(name.clone()))).collect();
    scores.sort_by_key(|score| Reverse(score.games));
    scores
}

#[derive(Default)]
struct Sheet {
    results: Results,
    /// Games that are not independent of each other make one sample.
    samples: HashMap<u64, Results>,
}

impl Sheet {
    fn score(&self, name: Option<String>) -> WhiteScore {
        let (games, score, count) = (self.results.games(), self.results.score(), self.samples.len() as u64);
        let interval = score.filter(|_| count >= 2).map(|mean| {
            let surprise = |sample: &Results| sample.points() - mean * sample.games() as f64;
            let mut squares: Vec<_> = self.samples.values().map(|sample| surprise(sample).powi(2)).collect();
            // So that the sum does not depend on the order of the games, even in its last digit.
            squares.sort_by(f64::total_cmp);
            let variance = squares.iter().sum::<f64>() * count as f64 / (count - 1) as f64;
            score_interval(mean, variance.sqrt() / games as f64, count)
        });
        WhiteScore { name, games, results: self.results, score, interval }
    }
}
