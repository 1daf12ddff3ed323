//! Shares a problem's time and nodes among its searches.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use dilaram_engine::Signals;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A problem's clock, which the search and the table build both read.
pub struct Timer<'a> {
    started: Instant,
    limit: Option<Duration>,
    refund_millis: AtomicU64,
    /// A stop uses up all the time that is left.
    signals: Signals,
    on_progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Timer<'a> {
    pub fn start(limit: Option<Duration>, signals: &Signals, on_progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self {
            started: Instant::now(),
            limit,
            refund_millis: AtomicU64::new(0),
            signals: signals.with_new_clock(),
            on_progress,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sets how much of the elapsed time does not count against the limit.
    pub fn set_refund(&self, time: Duration) {
        self.refund_millis.store(time.as_millis() as u64, Ordering::Relaxed);
    }

    pub fn is_out(&self) -> bool {
        self.spent() >= 1.0
    }

    fn spent(&self) -> f64 {
        if self.signals.is_stopped() {
            return 1.0;
        }
        let refund = Duration::from_millis(self.refund_millis.load(Ordering::Relaxed));
        self.limit.map_or(0.0, |limit| self.elapsed().saturating_sub(refund).div_duration_f64(limit))
    }
}

/// The work is divided into stages, and each stage into searches. Amounts are fractions of the whole budget,
/// in time or in nodes, whichever runs out first.
pub struct Budget<'a> {
    timer: &'a Timer<'a>,
    node_limit: Option<u64>,
    /// The nodes of the provers that have finished, and those of the current one.
    nodes: Cell<[u64; 2]>,
    /// Where the current stage began, and where it must end.
    stage: Cell<[f64; 2]>,
    /// Where the current search must end.
    deadline: Cell<f64>,
    was_cut_short: Cell<bool>,
    next_report: Cell<Duration>,
}

impl<'a> Budget<'a> {
    pub fn new(timer: &'a Timer, node_limit: Option<u64>) -> Self {
        let (stage, deadline) = (Cell::new([0.0, 1.0]), Cell::new(1.0));
        let (nodes, was_cut_short) = Default::default();
        Self {
            timer,
            node_limit,
            nodes,
            stage,
            deadline,
            was_cut_short,
            next_report: PROGRESS_INTERVAL.into(),
        }
    }

    fn spent(&self) -> f64 {
        self.timer.spent().max(self.node_limit.map_or(0.0, |limit| self.nodes() as f64 / limit as f64))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get().iter().sum()
    }

    /// Records the node count of the current prover.
    pub fn count(&self, nodes: u64) {
        self.nodes.update(|[earlier, _]| [earlier, nodes]);
        self.report(0);
    }

    /// Reports the progress if that is due, with `more` nodes that are not recorded yet.
    pub fn report(&self, more: u64) {
        let now = self.timer.elapsed();
        if now >= self.next_report.get() {
            self.next_report.set(now + PROGRESS_INTERVAL);
            (self.timer.on_progress)(self.nodes() + more);
        }
    }

    /// For a search that keeps its own time. They stop when the problem does.
    pub fn signals(&self) -> Signals {
        self.timer.signals.with_new_clock()
    }

    /// Keeps the current prover's nodes, so that the next one can count from zero.
    pub fn retire_prover(&self) {
        self.nodes.set([self.nodes(), 0]);
    }

    /// Records the nodes of a search that is not the prover's.
    pub fn add(&self, nodes: u64) {
        self.nodes.update(|[earlier, current]| [earlier + nodes, current]);
    }

    /// The time and the nodes that the current search has left.
    pub fn left(&self) -> (Option<Duration>, Option<u64>) {
        let share = (self.deadline.get() - self.spent()).max(0.0);
        (
            self.timer.limit.map(|time| time.mul_f64(share)),
            self.node_limit.map(|nodes| (nodes as f64 * share) as u64),
        )
    }

    /// Whether the current search must end.
    pub fn is_out(&self) -> bool {
        let is_out = self.spent() >= self.deadline.get();
        self.was_cut_short.update(|was| was || is_out);
        is_out
    }

    /// Whether any search had to end before it had its answer.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short.get()
    }

    /// Gives the next stage this share of all that is left.
    pub fn begin_stage(&self, share: f64) {
        let now = self.spent().min(1.0);
        self.stage.set([now, now + share * (1.0 - now)]);
        self.allow_until(1.0);
    }

    /// Lets the next search run until this fraction of the stage has passed.
    pub fn allow_until(&self, fraction: f64) {
        let [start, end] = self.stage.get();
        self.deadline.set(start + fraction * (end - start));
    }

    /// Gives the next search this share of what is left of the stage.
    pub fn allow_share(&self, share: f64) {
        let (now, end) = (self.spent(), self.stage.get()[1]);
        self.deadline.set(now + share * (end - now));
    }
}
