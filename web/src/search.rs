//! Searches for the page. Each gives its reports as JSON, and stops when nobody listens.

use std::sync::Arc;
use std::time::Duration;

use dilaram_engine::background::Control;
use dilaram_engine::{Answer, Bound, Limits, Report, Signals};
use dilaram_movegen::{Game, Position, Turn};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::engines::Engines;
use crate::refusal::Refusal;
use crate::score::WhiteScore;
use crate::view::NamedTurn;

pub const MAX_LINES: usize = 5;
const SHOWN_TURNS: usize = 16;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const GLANCE_TIME: Duration = Duration::from_millis(50);
const TIME_PER_LEVEL: Duration = Duration::from_millis(50);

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
    Play {
        level: u8,
    },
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
            Self::Play { level } => {
                limits.skill = level.min(Limits::FULL_SKILL);
                limits.move_time = Some(TIME_PER_LEVEL * (u32::from(limits.skill) + 1));
            }
        }
        limits
    }
}

/// The listener's end of a search. Dropping it stops the engine.
pub struct Search {
    receiver: watch::Receiver<State>,
    game: Game,
    has_reported: bool,
    _control: Option<Control>,
}

impl Search {
    pub fn start(engines: &Arc<Engines>, game: Game, goal: Goal) -> Result<Self, Refusal> {
        let (sender, receiver) = watch::channel(State::default());
        let control = if game.outcome().is_some() {
            sender.send_modify(|state| state.is_over = true);
            None
        } else {
            let (loan, limits, reporter) = (engines.lend()?, goal.limits(), sender.clone());
            let (engine, lines) = (loan.engine.clone(), limits.lines);
            let on_report = move |_: &(), report: &Report| {
                reporter.send_if_modified(|state| state.add(report, lines));
            };
            let on_answer = move |_: &(), answer: Answer| {
                drop(loan);
                sender.send_modify(|state| (state.best, state.is_over) = (answer.best, true));
            };
            Some(engine.search(game.clone(), limits, Signals::new(), on_report, on_answer))
        };
        Ok(Self { receiver, game, has_reported: false, _control: control })
    }

    /// The latest state as JSON, or nothing once the search is over.
    pub async fn next(&mut self) -> Option<String> {
        if std::mem::replace(&mut self.has_reported, true) {
            self.rest().await;
        }
        self.receiver.changed().await.ok()?;
        let state = self.receiver.borrow_and_update().clone();
        serde_json::to_string(&Progress::new(&state, &self.game)).ok()
    }

    /// Lets reports gather, but does not hold back the last.
    async fn rest(&self) {
        let mut receiver = self.receiver.clone();
        let _ = tokio::time::timeout(REPORT_INTERVAL, receiver.wait_for(|state| state.is_over)).await;
    }
}

/// How far a search has got.
#[derive(Clone, Default)]
struct State {
    lines: Vec<Report>,
    best: Option<Turn>,
    is_over: bool,
}

impl State {
    /// Lines come one at a time, so those of the last depth move down until they are replaced.
    fn add(&mut self, report: &Report, most_lines: usize) -> bool {
        if report.bound != Bound::Exact {
            return false;
        }
        self.lines.retain(|line| line.turns[0] != report.turns[0]);
        self.lines.insert((report.rank - 1).min(self.lines.len()), report.clone());
        self.lines.truncate(most_lines);
        true
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    lines: Vec<BestLine>,
    nodes_per_second: u64,
    /// The turn to play, once the search is over.
    best: Option<String>,
    is_over: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestLine {
    score: WhiteScore,
    depth: u32,
    turns: Vec<NamedTurn>,
}

impl Progress {
    fn new(state: &State, game: &Game) -> Self {
        let ending = game.outcome().map(|end| BestLine { score: end.into(), depth: 0, turns: Vec::new() });
        let lines = state.lines.iter().map(|report| BestLine::new(report, game.position()));
        let speed = |report: &Report| (report.nodes as f64 / report.time.as_secs_f64().max(1e-3)) as u64;
        Self {
            lines: lines.chain(ending).collect(),
            nodes_per_second: state.lines.first().map_or(0, speed),
            best: state.best.as_ref().map(Turn::to_string),
            is_over: state.is_over,
        }
    }
}

impl BestLine {
    fn new(report: &Report, position: &Position) -> Self {
        let turns = &report.turns[..report.turns.len().min(SHOWN_TURNS)];
        let named = turns.iter().zip(position.san_line(turns));
        let turns = named.map(|(turn, san)| NamedTurn { turn: turn.to_string(), san }).collect();
        Self { score: WhiteScore::new(report.score, position), depth: report.depth, turns }
    }
}
