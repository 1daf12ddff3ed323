//! Counts nodes, and tells a search when its slice is over and when it must stop.

/// How many nodes pass between two calls of the caller's `should_stop`.
pub const NODES_BETWEEN_POLLS: u64 = 1024;

pub struct NodeCounter<'a> {
    should_stop: &'a dyn Fn(u64) -> bool,
    nodes: u64,
    next_poll: u64,
    pause_at: u64,
    is_stopped: bool,
}

impl<'a> NodeCounter<'a> {
    pub fn new(should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        Self { should_stop, nodes: 0, next_poll: 0, pause_at: u64::MAX, is_stopped: false }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count(&mut self) {
        self.nodes += 1;
    }

    /// Begins a slice of work that is over after `nodes`.
    pub fn begin_slice(&mut self, nodes: u64) {
        self.pause_at = self.nodes.saturating_add(nodes);
    }

    /// Clears an earlier stop, since the caller may have more time for the next search.
    pub fn restart(&mut self) {
        (self.is_stopped, self.next_poll) = (false, 0);
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn is_stopped(&mut self) -> bool {
        if !self.is_stopped && self.nodes >= self.next_poll {
            self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
            self.is_stopped = (self.should_stop)(self.nodes);
        }
        self.is_stopped
    }

    /// Brings the next poll nearer for work that is not counted as a node. Returns false once stopped.
    pub fn allows_uncounted_work(&mut self) -> bool {
        self.next_poll = self.next_poll.saturating_sub(1);
        !self.is_stopped()
    }

    pub fn is_paused(&mut self) -> bool {
        self.is_stopped() || self.nodes >= self.pause_at
    }
}
