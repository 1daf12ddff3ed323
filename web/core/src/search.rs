//! Searches for the page. The host lends the engine, and decides where it runs and when it stops.

use std::time::Duration;

use dilaram_engine::{Bound, Clock, Engine, Limits, Signals};
use dilaram_movegen::Game;
use serde::Deserialize;

use crate::ending::{Table, TableView, TableWish};
use crate::line::Line;
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::routes::parse;

pub const MAX_LINES: usize = 5;
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const GLANCE_TIME: Duration = Duration::from_millis(50);
const VERDICT_TIME: Duration = Duration::from_millis(300);
const TIME_PER_LEVEL: Duration = Duration::from_millis(50);
/// On the clock, a move waits for its table for one part in this many of the time left, if that is long enough.
const TABLE_CLOCK_PARTS: u32 = 10;
const SHORTEST_TABLE_WAIT: Duration = Duration::from_secs(3);
/// What it takes the page to ask for a move and to play it.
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
    Glance,
    /// A closer look, before a move is blamed.
    Verdict,
    Play {
        level: u8,
        #[cfg_attr(test, ts(optional))]
        clock: Option<Milliseconds>,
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
            Self::Glance => limits.move_time = Some(GLANCE_TIME),
            Self::Verdict => limits.move_time = Some(VERDICT_TIME),
            Self::Play { level, clock } => {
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

/// A search that has been asked for, and found sound.
pub struct Search {
    game: Game,
    goal: Goal,
}

pub struct SearchEnd {
    pub report: String,
    /// Why the table could not be read.
    pub table_fault: Option<String>,
}

impl Search {
    pub fn new(request: &[u8]) -> Result<Self, Refusal> {
        let SearchRequest { line, goal } = parse(request)?;
        Ok(Self { game: line.game()?, goal })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn table_wish(&self) -> TableWish {
        let limits = self.goal.limits();
        let wait = limits.clock.map_or(Duration::MAX, |clock| clock.remaining / TABLE_CLOCK_PARTS);
        match self.goal {
            _ if limits.skill < Limits::FULL_SKILL || self.game.outcome().is_some() => TableWish::Nothing,
            Goal::Analysis { .. } => TableWish::Meanwhile,
            Goal::Play { .. } if wait >= SHORTEST_TABLE_WAIT => TableWish::First(wait),
            _ => TableWish::AtHand,
        }
    }

    /// Blocks until the goal is met or `signals` stop it, and returns the last report. Reports are JSON, and
    /// each replaces the one before, so a host need not pass on all of them.
    pub fn run(
        &self,
        engine: &mut Engine,
        table: Table,
        signals: &Signals,
        on_report: &mut (dyn FnMut(String) + Send),
    ) -> SearchEnd {
        if let Some(outcome) = self.game.outcome() {
            return SearchEnd { report: Progress::ended(outcome).to_json(), table_fault: None };
        }
        let (limits, position) = (self.goal.limits(), self.game.position());
        let mut progress = Progress::new(TableView::new(&table, position));
        engine.set_tables(if let Table::Ready(tables) = table { Some(tables) } else { None });
        let answer = engine.search(&self.game, &limits, signals, &mut |report| {
            if report.bound == Bound::Exact {
                progress.add(report, position, limits.lines);
                on_report(progress.to_json());
            }
        });
        progress.finish(&answer);
        SearchEnd { report: progress.to_json(), table_fault: answer.table_fault }
    }
}
