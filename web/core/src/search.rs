//! Runs the searches that the page asks for. The host provides the engine and the tables, and can stop it.

use std::time::Duration;

use dilaram_book::built_in;
use dilaram_engine::internal::EngineExt;
use dilaram_engine::{Bound, Clock, Engine, Limits, Signals};
use dilaram_movegen::{Color, Game, Position, Turn};
use serde::Deserialize;

use crate::draw_offer::accepts_draw;
use crate::error::Error;
use crate::line::Line;
use crate::progress::Progress;
use crate::refutation::refutation;
use crate::review::review;
use crate::routes::parse;
use crate::score::ScoredLine;
use crate::tablebase::{Table, TableNeed, TableView};

pub const MAX_LINES: usize = 5;
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const GRAPH_TIME: Duration = Duration::from_millis(50);
/// For each position, as `dilaram analyse` has by default.
const REVIEW_TIME: Duration = Duration::from_millis(100);
const DRAW_OFFER_TIME: Duration = Duration::from_millis(300);
const TIME_PER_LEVEL: Duration = Duration::from_millis(50);
/// On the clock, the time left is divided by this to give the longest wait for a table.
const TABLE_CLOCK_PARTS: u32 = 10;
const SHORTEST_TABLE_WAIT: Duration = Duration::from_secs(3);
/// The time that the page needs to ask for a move and to play it.
const MOVE_OVERHEAD: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Goal {
    Analysis {
        lines: usize,
        endless: bool,
    },
    /// A score for the graph.
    Graph,
    /// The line that answers a wrong move in a problem.
    Refutation,
    /// A review of the moves from the ply `first` on.
    Review {
        first: usize,
    },
    /// Whether the engine accepts a draw.
    #[serde(rename_all = "camelCase")]
    DrawOffer {
        is_engine_white: bool,
    },
    #[serde(rename_all = "camelCase")]
    Play {
        level: u8,
        #[cfg_attr(test, ts(optional))]
        clock: Option<Milliseconds>,
        /// If this is given, the engine plays from the built-in book, and the number decides its choice.
        #[cfg_attr(test, ts(optional))]
        book_seed: Option<u32>,
    },
}

/// The engine's clock.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Milliseconds {
    remaining: u64,
    increment: u64,
}

impl Goal {
    fn limits(self) -> Limits {
        let mut limits = Limits::default();
        match self {
            Self::Analysis { lines, endless } => {
                limits.lines = lines.clamp(1, MAX_LINES);
                limits.move_time = (!endless).then_some(ANALYSIS_TIME);
            }
            Self::Graph => limits.move_time = Some(GRAPH_TIME),
            // These set the time for each of their searches.
            Self::Refutation | Self::Review { .. } | Self::DrawOffer { .. } => {}
            Self::Play { level, clock, .. } => {
                if let Some(Milliseconds { remaining, increment }) = clock {
                    let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
                    limits.clock = Some(Clock::new(remaining, increment, None));
                    limits.move_overhead = MOVE_OVERHEAD;
                }
                limits.skill = level.min(Limits::FULL_SKILL);
                limits.move_time = Some(TIME_PER_LEVEL * (u32::from(limits.skill) + 1));
            }
        }
        limits
    }
}

#[derive(Deserialize)]
struct SearchRequest {
    line: Line,
    goal: Goal,
}

/// A request for a search, parsed and checked.
pub struct Search {
    /// The stretches of the game between its null moves.
    parts: Vec<Game>,
    goal: Goal,
}

pub struct SearchEnd {
    pub report: String,
    /// Why the table could not be read.
    pub table_fault: Option<String>,
}

impl Search {
    pub fn new(request: &[u8]) -> Result<Self, Error> {
        let SearchRequest { line, goal } = parse(request)?;
        Ok(Self { parts: line.parts()?, goal })
    }

    pub fn game(&self) -> &Game {
        self.parts.last().expect("there is at least one part")
    }

    pub fn table_need(&self) -> TableNeed {
        let limits = self.goal.limits();
        let wait = limits.clock.map_or(Duration::MAX, |clock| clock.remaining / TABLE_CLOCK_PARTS);
        match self.goal {
            Goal::Review { .. } => TableNeed::IfBuilt,
            _ if limits.skill < Limits::FULL_SKILL || self.game().outcome().is_some() => TableNeed::Nothing,
            Goal::Analysis { .. } => TableNeed::BuildMeanwhile,
            Goal::Play { .. } if wait >= SHORTEST_TABLE_WAIT => TableNeed::BuildFirst(wait),
            _ => TableNeed::IfBuilt,
        }
    }

    /// Blocks until the goal is met or `signals` stop it, and returns the last report. Reports are JSON, and
    /// each replaces the one before, so a host need not pass on all of them.
    pub fn run(
        &self,
        engine: &mut Engine,
        table_for: &dyn Fn(&Position) -> Table,
        signals: &Signals,
        on_report: &mut (dyn FnMut(String) + Send),
    ) -> SearchEnd {
        let (game, position) = (self.game(), self.game().position());
        let mut table_fault = None;
        let mut best_line = |game: &Game, time| {
            if let Some(outcome) = game.outcome() {
                return ScoredLine::from(outcome);
            }
            let mut limits = Limits::default();
            limits.move_time = Some(time);
            engine.set_tables(table_for(game.position()).ready());
            let answer = engine.search(game, &limits, &signals.with_new_clock(), &mut |_| {});
            table_fault = answer.table_fault.or(table_fault.take());
            ScoredLine::new(&answer.lines[0], game.position())
        };
        let report = match (self.goal, game.outcome()) {
            (Goal::Review { first }, _) => {
                let found =
                    review(&self.parts, first, &mut |game| best_line(game, REVIEW_TIME), &mut |found| {
                        on_report(Progress::of_review(found).to_json());
                        !signals.is_stopped()
                    });
                Progress::of_review(&found).finish(None)
            }
            (_, Some(outcome)) => Progress::of_line(outcome.into(), position).finish(None),
            (Goal::Refutation, _) => {
                Progress::of_line(refutation(game, &mut best_line), position).finish(None)
            }
            (Goal::DrawOffer { is_engine_white }, _) => {
                let side = if is_engine_white { Color::White } else { Color::Black };
                let line = best_line(game, DRAW_OFFER_TIME);
                Progress::of_draw_offer(accepts_draw(position, &line, side)).finish(None)
            }
            _ => match self.book_move() {
                Some(turn) => Progress::default().finish(Some(&turn)),
                None => return self.search_position(engine, table_for(position), signals, on_report),
            },
        };
        SearchEnd { report, table_fault }
    }

    /// A weak level should not open like a master, so level 0 knows the book for one move, and each level for one more.
    fn book_move(&self) -> Option<Turn> {
        let Goal::Play { level, book_seed: Some(seed), .. } = self.goal else { return None };
        let position = self.game().position();
        if level < Limits::FULL_SKILL && position.move_number() > u32::from(level) + 1 {
            return None;
        }
        Some(built_in(position.variant())?.pick(self.game(), &[], seed.into()).ok()??.turn)
    }

    fn search_position(
        &self,
        engine: &mut Engine,
        table: Table,
        signals: &Signals,
        on_report: &mut (dyn FnMut(String) + Send),
    ) -> SearchEnd {
        let (limits, game) = (self.goal.limits(), self.game());
        let mut progress = Progress::new(TableView::new(&table, game));
        engine.set_tables(table.ready());
        let answer = engine.search(game, &limits, signals, &mut |report| {
            if report.bound == Bound::Exact {
                progress.add(report, game.position(), limits.lines);
                on_report(progress.to_json());
            }
        });
        SearchEnd { report: progress.finish(answer.best.as_ref()), table_fault: answer.table_fault }
    }
}
