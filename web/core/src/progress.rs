//! How far a search has got.

use dilaram_engine::{Answer, Limits, Report};
use dilaram_movegen::{Outcome, Position, Turn};
use serde::Serialize;

use crate::ending::TableView;
use crate::score::WhiteScore;
use crate::view::NamedTurn;

const SHOWN_TURNS: usize = 16;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    lines: Vec<BestLine>,
    nodes_per_second: u64,
    /// The turn to play, once the search is over.
    best: Option<String>,
    is_over: bool,
    table: Option<TableView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestLine {
    score: WhiteScore,
    depth: u32,
    turns: Vec<NamedTurn>,
}

impl Progress {
    pub fn new(table: Option<TableView>) -> Self {
        Self { table, ..Self::default() }
    }

    /// Of a game that is over.
    pub fn ended(outcome: Outcome) -> Self {
        let line = BestLine { score: outcome.into(), depth: 0, turns: Vec::new() };
        Self { lines: vec![line], is_over: true, ..Self::default() }
    }

    /// Lines come one at a time, so those of the last depth move down until they are replaced.
    pub fn add(&mut self, report: &Report, position: &Position, most_lines: usize) {
        let mut new = BestLine::new(report, position);
        if self.table.as_ref().is_some_and(TableView::is_known) {
            // No search can improve on it, and the page keeps the deeper of two scores.
            new.depth = Limits::MAX_DEPTH;
        }
        self.lines.retain(|line| line.turns[0].turn != new.turns[0].turn);
        self.lines.insert((report.rank - 1).min(self.lines.len()), new);
        self.lines.truncate(most_lines);
        self.nodes_per_second = (report.nodes as f64 / report.time.as_secs_f64().max(1e-3)) as u64;
    }

    pub fn finish(&mut self, answer: &Answer) {
        (self.best, self.is_over) = (answer.best.as_ref().map(Turn::to_string), true);
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only texts and numbers")
    }
}

impl BestLine {
    fn new(report: &Report, position: &Position) -> Self {
        let turns = &report.turns[..report.turns.len().min(SHOWN_TURNS)];
        let turns = NamedTurn::line(position, turns);
        Self { score: WhiteScore::new(report.score, position), depth: report.depth, turns }
    }
}
