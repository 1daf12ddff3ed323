//! Scores as the page shows them, from White's side.

use dilaram_analysis::BestPlay;
use dilaram_engine::{Report, Score};
use dilaram_movegen::{Color, Outcome, Position, Turn};
use serde::Serialize;

/// A position's worth to White.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub struct WhiteScore {
    text: String,
    /// The points that White can expect, from 0 to 1.
    share: f64,
}

/// A principal variation and its score.
#[derive(Clone)]
pub struct ScoredLine {
    pub score: WhiteScore,
    pub depth: u32,
    /// Empty if the game is over.
    pub turns: Vec<Turn>,
}

impl WhiteScore {
    fn new(report: &Report, position: &Position) -> Self {
        let side = position.side_to_move();
        let share = 0.5 + side.for_white(f64::from(report.score.expectation(position)) / 1000.0 - 0.5);
        Self { text: text_for_white(report.score, side), share }
    }
}

/// Writes a score of `side` from White's side.
pub fn text_for_white(score: Score, side: Color) -> String {
    let text = match score {
        Score::Centipawns(0) => "0.00".into(),
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(side.for_white(centipawns)) / 100.0),
        Score::Mate(moves) => format!("#{}", side.for_white(moves)),
    };
    text.replace('-', "−")
}

impl From<Outcome> for WhiteScore {
    fn from(outcome: Outcome) -> Self {
        let share = 0.5 + outcome.winner.map_or(0.0, |winner| winner.for_white(0.5));
        Self { text: outcome.result().replace("1/2", "½").replace('-', "–"), share }
    }
}

impl ScoredLine {
    pub fn new(report: &Report, position: &Position) -> Self {
        Self { score: WhiteScore::new(report, position), depth: report.depth, turns: report.turns.clone() }
    }
}

impl From<Outcome> for ScoredLine {
    fn from(outcome: Outcome) -> Self {
        Self { score: outcome.into(), depth: 0, turns: Vec::new() }
    }
}

impl BestPlay for ScoredLine {
    fn expectation(&self, side: Color) -> u32 {
        (1000.0 * (0.5 + side.for_white(self.score.share - 0.5))).round() as u32
    }

    fn turns(&mut self) -> &mut Vec<Turn> {
        &mut self.turns
    }
}
