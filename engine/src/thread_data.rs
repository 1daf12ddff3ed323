//! What each search thread owns, and what the threads of one search share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};

use arrayvec::ArrayVec;
use dilaram_eval::{Evaluator, PieceValues};
use dilaram_movegen::{Game, Step, Variant};

use crate::correction_history::CorrectionHistory;
use crate::history::{Butterfly, History, PieceTo};
use crate::move_stack::MoveStack;
use crate::params::{MAX_HEIGHT, Params};
use crate::repetition::KeyHistory;
use crate::tablebase::TablebaseProber;
use crate::time_manager::TimeManager;
use crate::transposition::TranspositionTable;
use crate::{Engine, Report, Signals};

/// A thread looks at the clock and at the signals this often.
const NODES_BETWEEN_POLLS: u64 = 512;
/// A probe of the endgame tables may have to read a file, so it brings the next poll forward by this many
/// nodes.
const NODES_PER_PROBE: u64 = 32;

pub type PvLine = ArrayVec<Step, MAX_HEIGHT>;

pub struct Shared<'a> {
    pub game: &'a Game,
    /// Set if the game is over though there are moves, or is a draw by the tables. It is shown in the place
    /// of every score.
    pub final_score: Option<i32>,
    /// The last search's score, if that search was for the same side.
    pub previous_score: Option<i32>,
    pub tt: &'a TranspositionTable,
    pub corrections: &'a CorrectionHistory,
    pub tablebase: TablebaseProber<'a>,
    /// Lines that the tablebase has decided, which are reported after those of the search.
    pub tablebase_lines: Vec<Report>,
    /// Whether the prover and playouts get a share of the search. They do only at full skill and when any move may be
    /// played.
    pub has_second_opinions: bool,
    /// Makes an engine for playouts, with the same network and tables.
    pub playout_engine: &'a (dyn Fn() -> Engine + Sync),
    pub signals: &'a Signals,
    pub time: TimeManager,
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
            || self.time.hard.is_some_and(|hard| self.signals.spent().is_some_and(|spent| spent >= hard))
    }
}

#[derive(Clone, Copy)]
pub struct QuietMove {
    pub butterfly: Butterfly,
    /// Whether it came late in its node's ordering.
    pub is_late: bool,
}

/// The search stack's entry for one position of the line.
#[derive(Clone, Copy, Default)]
pub struct StackEntry {
    /// The step that led here.
    pub piece_to: PieceTo,
    /// The same step, if it was a quiet move in a node's move loop.
    pub quiet_move: Option<QuietMove>,
    /// Whole turns since the root.
    pub ply: i32,
    pub in_check: bool,
    pub after_null_move: bool,
    /// The static evaluation. There is none in check.
    pub eval: Option<i32>,
    /// The killer move: the last quiet move to cause a cut-off at this height.
    pub killer: Option<Step>,
    /// Beta cut-offs at this height since the grandparent node began.
    pub cutoff_count: u32,
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub struct ThreadData {
    pub params: Params,
    pub values: PieceValues,
    pub history: History,
    pub evaluator: Evaluator,
    pub keys: KeyHistory,
    pub move_stack: MoveStack,
    /// The search stack. It has 256 entries, so that a byte indexes it without a bounds check.
    pub stack: Box<[StackEntry; 256]>,
    /// The triangular PV table: the principal variation from each height.
    pub pv: Box<[PvLine]>,
    pub height: u8,
    pub selective_depth: i32,
    pub nodes: u64,
    pub is_stopped: bool,
    reported_nodes: u64,
    next_poll: u64,
}

impl ThreadData {
    pub fn new() -> Self {
        Self {
            params: Params::of(Variant::Shatranj),
            values: PieceValues::handcrafted(Variant::Shatranj),
            history: History::new(),
            evaluator: Evaluator::new(MAX_HEIGHT),
            keys: KeyHistory::new(),
            move_stack: MoveStack::new(),
            stack: Box::new([StackEntry::default(); _]),
            pv: vec![PvLine::new(); MAX_HEIGHT + 1].into(),
            height: 0,
            selective_depth: 0,
            nodes: 0,
            is_stopped: false,
            reported_nodes: 0,
            next_poll: 0,
        }
    }

    pub fn begin_search(&mut self, game: &Game, node_limit: u64) {
        self.keys.reset(game);
        self.stack.fill(StackEntry::default());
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
    pub fn poll(&mut self, shared: &Shared) {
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
