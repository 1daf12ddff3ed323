//! What each search thread owns, and what the threads of one search share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};

use arrayvec::ArrayVec;
use dilaram_eval::{Evaluator, Values};
use dilaram_movegen::{Game, Step, Variant};

use crate::Signals;
use crate::corrections::Corrections;
use crate::endings::Endings;
use crate::history::{Arrival, History};
use crate::params::{MAX_HEIGHT, Params};
use crate::path::Path;
use crate::step_stack::StepStack;
use crate::table::Table;
use crate::time::Budget;

/// A thread looks at the clock and at the signals this often.
const NODES_BETWEEN_POLLS: u64 = 512;
/// A probe of the endgame tables may have to read a file, so it brings the next look this much nearer.
const NODES_PER_PROBE: u64 = 32;

pub type Line = ArrayVec<Step, MAX_HEIGHT>;

pub struct Shared<'a> {
    pub game: &'a Game,
    /// Set if the game is over though there are moves, or is a draw by the tables. It is shown in the place
    /// of every score.
    pub final_score: Option<i32>,
    /// What the last search gave this side, if it was for this side.
    pub former_score: Option<i32>,
    pub table: &'a Table,
    pub corrections: &'a Corrections,
    pub endings: Endings<'a>,
    pub signals: &'a Signals,
    pub budget: Budget,
    pub node_limit: u64,
    pub nodes: AtomicU64,
    /// The depth that the main thread is searching.
    pub main_depth: AtomicI32,
    /// Raised when the main thread has finished.
    pub is_over: AtomicBool,
}

impl Shared<'_> {
    pub fn must_stop(&self, nodes: u64) -> bool {
        self.is_over.load(Relaxed)
            || self.signals.is_stopped()
            || nodes >= self.node_limit
            || self.budget.hard.is_some_and(|hard| self.signals.spent().is_some_and(|spent| spent >= hard))
    }
}

/// The search's notes on one position of the line.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The step that led here.
    pub arrival: Arrival,
    /// Whole turns since the root.
    pub ply: i32,
    pub in_check: bool,
    pub follows_pass: bool,
    /// Unset in check.
    pub eval: Option<i32>,
    /// The last quiet move to cause a cut-off at this height.
    pub killer: Option<Step>,
    /// Cut-offs at this height since the node two steps above began.
    pub cutoffs: u32,
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub struct Worker {
    pub params: Params,
    pub values: Values,
    pub history: History,
    pub evaluator: Evaluator,
    pub path: Path,
    pub steps: StepStack,
    /// A power of two long, so that a byte indexes it unchecked.
    pub frames: Box<[Frame; 256]>,
    /// The best line from each height.
    pub lines: Box<[Line]>,
    pub height: u8,
    pub highest_ply: i32,
    pub nodes: u64,
    pub is_stopped: bool,
    reported_nodes: u64,
    next_poll: u64,
}

impl Worker {
    pub fn new() -> Self {
        Self {
            params: Params::of(Variant::Shatranj),
            values: Values::plain(Variant::Shatranj),
            history: History::new(),
            evaluator: Evaluator::new(MAX_HEIGHT),
            path: Path::new(),
            steps: StepStack::new(),
            frames: Box::new([Frame::default(); _]),
            lines: vec![Line::new(); MAX_HEIGHT + 1].into(),
            height: 0,
            highest_ply: 0,
            nodes: 0,
            is_stopped: false,
            reported_nodes: 0,
            next_poll: 0,
        }
    }

    pub fn begin_search(&mut self, game: &Game, node_limit: u64) {
        self.path.reset(game);
        self.frames.fill(Frame::default());
        (self.nodes, self.reported_nodes, self.is_stopped) = (0, 0, false);
        // Even with no time at all, these few nodes are worth more than an unsearched move.
        self.next_poll = NODES_BETWEEN_POLLS.min(node_limit);
    }

    #[inline(always)]
    pub fn count_node(&mut self, shared: &Shared) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll(shared);
        }
    }

    pub fn count_probe(&mut self) {
        self.next_poll = self.next_poll.saturating_sub(NODES_PER_PROBE);
    }

    #[cold]
    fn poll(&mut self, shared: &Shared) {
        let total = self.total_nodes(shared);
        self.is_stopped |= shared.must_stop(total);
        self.next_poll = self.nodes + NODES_BETWEEN_POLLS.min(shared.node_limit.saturating_sub(total));
    }

    /// Adds this thread's latest nodes to the count of all threads, and returns that.
    pub fn total_nodes(&mut self, shared: &Shared) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        shared.nodes.fetch_add(new, Relaxed) + new
    }
}
