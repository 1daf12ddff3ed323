//! One thread's state in a search, and what all the threads on a problem share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use dilaram_movegen::internal::StepList;
use dilaram_movegen::{Color, Step};

use super::distances::Distances;
use super::move_order::MoveOrder;
use super::nets::Nets;
use super::node::{Node, mix};
use super::referee::Referee;
use super::table::Table;
use super::{Limits, Stipulation};
use crate::Signals;

const NODES_BETWEEN_POLLS: u64 = 1 << 12;
/// The search leaves this much of its time for naming and writing each step of its solutions.
const WRITING_MICROS_PER_STEP: u64 = 2;

/// The search ended before it had its answer.
pub struct Stopped;

pub type Searched<T> = Result<T, Stopped>;

pub struct Shared<'a> {
    pub stipulation: Stipulation,
    pub referee: &'a dyn Referee,
    pub table: &'a Table,
    /// `None` where mating nets say nothing.
    pub distances: Option<Distances>,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub net_bytes: usize,
    pub nodes: AtomicU64,
    /// The present stage ends at this many nodes.
    pub node_limit: AtomicU64,
    /// The steps of all the lines that have been found.
    pub steps_found: AtomicU64,
}

impl Shared<'_> {
    pub fn is_stopped(&self) -> bool {
        let writing = Duration::from_micros(WRITING_MICROS_PER_STEP * self.steps_found.load(Relaxed));
        self.nodes.load(Relaxed) >= self.node_limit.load(Relaxed)
            || self.signals.is_stopped()
            || self.limits.time.zip(self.signals.spent()).is_some_and(|(most, spent)| spent + writing >= most)
    }
}

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub referee: &'a dyn Referee,
    pub stipulation: Stipulation,
    pub order: MoveOrder,
    pub nets: Option<Nets<'a>>,
    /// Whether the defender is attacking, which gives nodes other keys.
    pub has_swapped_roles: bool,
    pub nodes: u64,
    /// The nodes that have been added to the shared count.
    counted: u64,
    new_entries: usize,
    /// Not zero while another thread has the same job. It makes this one take the moves in another order.
    pub stagger: u64,
    /// The present job is given up at this many nodes, or when the flag says that another thread has done it.
    pub slice_end: u64,
    pub is_done: Option<&'a AtomicBool>,
    pub on_poll: Option<&'a mut dyn FnMut()>,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        Self {
            shared,
            referee: shared.referee,
            stipulation: shared.stipulation,
            order: MoveOrder::new(),
            nets: shared.distances.as_ref().map(|distances| Nets::new(distances, shared.net_bytes)),
            has_swapped_roles: false,
            nodes: 0,
            counted: 0,
            new_entries: 0,
            stagger: 0,
            slice_end: u64::MAX,
            is_done: None,
            on_poll: None,
        }
    }

    /// Plays a step, and counts it as a node.
    #[inline(always)]
    pub fn play(&mut self, node: &Node, step: Step) -> Node {
        self.nodes += 1;
        let mut next = *node;
        self.referee.play(&mut next, step);
        next
    }

    #[inline(always)]
    pub fn poll(&mut self) -> Searched<()> {
        if self.nodes - self.counted < NODES_BETWEEN_POLLS { Ok(()) } else { self.poll_now() }
    }

    #[cold]
    pub fn poll_now(&mut self) -> Searched<()> {
        self.shared.nodes.fetch_add(self.nodes - self.counted, Relaxed);
        self.counted = self.nodes;
        self.shared.table.count_entries(&mut self.new_entries);
        if let Some(on_poll) = &mut self.on_poll {
            on_poll();
        }
        let is_over = self.nodes >= self.slice_end || self.is_done.is_some_and(|done| done.load(Relaxed));
        if is_over || self.shared.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// Stores what was found out since the node count was `since`.
    #[inline(always)]
    pub fn store(&mut self, key: u64, data: u64, since: u64) {
        self.new_entries += usize::from(self.shared.table.store(key, data, self.nodes - since));
    }

    #[inline(always)]
    pub fn winner_by_baring(&self, node: &Node) -> Option<Color> {
        let is_bare = |color| !node.board.color(color).several();
        let may_be_over = (is_bare(Color::White) || is_bare(Color::Black)) && !node.is_mid_turn();
        if may_be_over { self.referee.winner_by_baring(&node.board) } else { None }
    }

    /// Rotates steps that must all be searched, so that threads on one job start on different ones.
    pub fn stagger(&self, node: &Node, steps: &mut [Step]) {
        if self.stagger != 0 && !steps.is_empty() {
            steps.rotate_left((mix(node.key() ^ self.stagger) % steps.len() as u64) as usize);
        }
    }

    /// Calls `visit` with each whole move and the node after it, until that returns false.
    pub fn each_turn(
        &mut self,
        node: &Node,
        made: &mut Vec<Step>,
        visit: &mut impl FnMut(&mut Self, &[Step], &Node) -> Searched<bool>,
    ) -> Searched<bool> {
        let mut steps = StepList::new();
        self.referee.steps(node, &mut steps);
        for &step in &steps {
            self.poll()?;
            let next = self.play(node, step);
            made.push(step);
            let goes_on = if next.is_mid_turn() {
                self.each_turn(&next, made, visit)
            } else {
                visit(self, made, &next)
            };
            made.pop();
            if !goes_on? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
