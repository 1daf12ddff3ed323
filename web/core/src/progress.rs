//! The reports that a search sends to the page.

use dilaram_diagram::Marks;
use dilaram_engine::{Limits, Report};
use dilaram_movegen::{Position, Turn};
use serde::Serialize;

use crate::review::ReviewProgress;
use crate::score::{ScoredLine, WhiteScore};
use crate::tablebase::TableView;
use crate::view::{MarkLayers, NamedTurn};

const SHOWN_PLIES: usize = 16;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress<'a> {
    lines: Vec<BestLine>,
    nodes_per_second: u64,
    /// The move to play, once the search is over.
    best: Option<String>,
    is_over: bool,
    table: Option<TableView>,
    review: Option<&'a ReviewProgress>,
    accepts_draw: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestLine {
    score: WhiteScore,
    depth: u32,
    turns: Vec<NamedTurn>,
    /// The arrow of its first move.
    marks: MarkLayers,
    #[serde(skip)]
    first: Option<Turn>,
}

impl<'a> Progress<'a> {
    pub fn new(table: Option<TableView>) -> Self {
        Self { table, ..Self::default() }
    }

    pub fn of_line(line: ScoredLine, position: &Position) -> Self {
        Self { lines: vec![BestLine::new(line, position)], ..Self::default() }
    }

    pub fn of_review(review: &'a ReviewProgress) -> Self {
        Self { review: Some(review), ..Self::default() }
    }

    pub fn of_draw_offer(is_accepted: bool) -> Self {
        Self { accepts_draw: Some(is_accepted), ..Self::default() }
    }

    /// Lines come one at a time, so those of the last depth move down until they are replaced.
    pub fn add(&mut self, report: &Report, position: &Position, max_lines: usize) {
        let mut line = ScoredLine::new(report, position);
        line.turns.truncate(SHOWN_PLIES);
        if self.table.as_ref().is_some_and(|table| table.is_certain) {
            // No search can improve on a table's score, and the page keeps the deeper of two scores.
            line.depth = Limits::MAX_DEPTH;
        }
        self.lines.retain(|known| known.first.as_ref() != line.turns.first());
        self.lines.insert((report.rank - 1).min(self.lines.len()), BestLine::new(line, position));
        self.lines.truncate(max_lines);
        for (rank, line) in self.lines.iter_mut().enumerate() {
            let mut marks = Marks::default();
            line.first.iter().for_each(|turn| marks.advice(turn, rank == 0));
            line.marks = marks.into();
        }
        self.nodes_per_second = (report.nodes as f64 / report.time.as_secs_f64().max(1e-3)) as u64;
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only texts and numbers")
    }

    /// The last report of a search.
    pub fn finish(self, best: Option<&Turn>) -> String {
        Self { best: best.map(Turn::to_string), is_over: true, ..self }.to_json()
    }
}

impl BestLine {
    fn new(ScoredLine { score, depth, turns }: ScoredLine, position: &Position) -> Self {
        let first = turns.first().cloned();
        Self { score, depth, turns: NamedTurn::line(position, &turns), marks: MarkLayers::default(), first }
    }
}
