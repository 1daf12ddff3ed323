//! Shares a problem's time and nodes among its tasks.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// All amounts are fractions of the whole effort.
pub struct Budget {
    started: Instant,
    time: Option<Duration>,
    most_nodes: Option<u64>,
    /// By the provers that have finished, and by the present one.
    nodes: Cell<[u64; 2]>,
    /// Where the present stage began, and where it must end.
    stage: Cell<[f64; 2]>,
    deadline: Cell<f64>,
    was_short: Cell<bool>,
}

impl Budget {
    pub fn new(started: Instant, time: Option<Duration>, most_nodes: Option<u64>) -> Self {
        let (stage, deadline) = (Cell::new([0.0, 1.0]), Cell::new(1.0));
        Self {
            started,
            time,
            most_nodes,
            nodes: Cell::default(),
            stage,
            deadline,
            was_short: Cell::default(),
        }
    }

    pub fn spent(&self) -> f64 {
        let time = self.time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time));
        time.max(self.most_nodes.map_or(0.0, |most| self.nodes() as f64 / most as f64))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get().iter().sum()
    }

    /// Notes the nodes of the present prover.
    pub fn count(&self, nodes: u64) {
        self.nodes.update(|[earlier, _]| [earlier, nodes]);
    }

    pub fn retire_prover(&self) {
        self.nodes.set([self.nodes(), 0]);
    }

    /// Whether the present task must end.
    pub fn is_out(&self) -> bool {
        let is_out = self.spent() >= self.deadline.get();
        self.was_short.update(|was| was || is_out);
        is_out
    }

    /// Whether any task had to end before it was done.
    pub fn was_short(&self) -> bool {
        self.was_short.get()
    }

    /// Gives the next tasks this share of all that is left.
    pub fn begin_stage(&self, share: f64) {
        let now = self.spent().min(1.0);
        self.stage.set([now, now + share * (1.0 - now)]);
        self.allow_until(1.0);
    }

    /// The next task ends when this much of the stage has passed.
    pub fn allow_until(&self, fraction: f64) {
        let [start, end] = self.stage.get();
        self.deadline.set(start + fraction * (end - start));
    }

    /// The next task has this share of what is left of the stage.
    pub fn allow_share(&self, share: f64) {
        let (now, end) = (self.spent(), self.stage.get()[1]);
        self.deadline.set(now + share * (end - now));
    }
}
