//! Solves composed problems: direct mates, selfmates, helpmates and series-movers, with all their solutions.
//!
//! This module is internal to Dilaram, and any release may change it. Repetition, the move clock and
//! insufficient material end no line here, so a node's value does not depend on the path to it.

pub(crate) mod candidates;
mod counterattack;
mod distances;
mod entry;
mod forced;
mod futile;
mod guards;
mod helped;
mod keys;
mod move_order;
mod nets;
mod node;
mod playing;
mod referee;
mod stalemate;
mod stipulation;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod variations;
mod worker;

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dilaram_movegen::{Kind, Position, Square, Step, Turn};
pub use stipulation::{Goal, Play, Stipulation};
pub use variations::{Attack, Defence};

use self::distances::Distances;
use self::node::Node;
use self::table::Table;
use self::team::Team;
use self::worker::Shared;
use crate::Signals;

/// One part in this many of the memory is kept back from the hash table, for the caches of mating nets.
const NET_SHARE: usize = 8;
const MOST_NET_BYTES_PER_THREAD: usize = 8 << 20;

#[derive(Clone, Debug)]
pub struct Task {
    pub position: Position,
    pub stipulation: Stipulation,
    pub conditions: Conditions,
}

/// The conditions of medieval problems. A square names the piece that starts on it, wherever that goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// A piece that must give check in the mate.
    pub mate_with: Option<MatingPiece>,
    /// Where the king must stand when it is mated or stalemated.
    pub mate_on: Option<Square>,
    /// Capturing one of these is illegal, even to escape from check.
    pub uncapturable: Vec<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatingPiece {
    Any(Kind),
    On(Square),
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// Counted from when the [`Signals`] were made.
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// For all threads together.
    pub megabytes: usize,
    pub threads: usize,
    /// The search stops when it finds more solutions than this.
    pub solutions: usize,
    /// Whether to work out threats, variations, tries and set play, where the defender resists.
    pub variations: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, megabytes: 256, threads: 1, solutions: 100_000, variations: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// Lines are looked for one length at a time, and this has the present one.
    Solutions(Stipulation),
    Lengths,
    Variations,
    Tries,
}

/// How far a stage has come, in first moves.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    pub total: usize,
    pub nodes: u64,
}

/// A solution: a key where the defender resists, and otherwise a line up to the goal.
#[derive(Clone, Debug)]
pub struct Line {
    pub steps: Box<[Step]>,
    /// Its length in the stipulation's whole moves. For a key, the least that is proved.
    pub moves: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Shortest first.
    pub solutions: Vec<Line>,
    pub has_all_solutions: bool,
    /// Whether it is proved that no solution listed is shorter than it says.
    pub has_lengths: bool,
    /// The play after the first few keys.
    pub keys: Vec<Attack>,
    pub tries: Vec<Attack>,
    pub set_play: Vec<Defence>,
    /// Whether the three above were worked out to the end.
    pub has_all_play: bool,
    pub nodes: u64,
    pub time: Duration,
}

/// Solves `task`. It calls `on_progress` on this thread, about ten times a second. It fails only if the memory
/// cannot be had.
pub fn solve(
    task: &Task,
    limits: &Limits,
    signals: &Signals,
    on_progress: &mut dyn FnMut(Progress),
) -> io::Result<Answer> {
    with_team(task, limits, signals, on_progress, |team, root| match task.stipulation.play.is_forced() {
        true => keys::solve(team, &task.position, root),
        false => helped::solve(team, root),
    })
}

/// Finds just the keys that are not `known`, where the defender resists.
pub fn other_keys(
    task: &Task,
    known: &[Turn],
    limits: &Limits,
    signals: &Signals,
    on_progress: &mut dyn FnMut(Progress),
) -> io::Result<Answer> {
    with_team(task, limits, signals, on_progress, |team, root| {
        let (keys, _, has_all_solutions) = keys::find(team, &task.position, root, known);
        Answer { solutions: keys::lines(&keys), has_all_solutions, ..Answer::default() }
    })
}

fn with_team(
    task: &Task,
    limits: &Limits,
    signals: &Signals,
    on_progress: &mut dyn FnMut(Progress),
    search: impl FnOnce(&mut Team, &Node) -> Answer,
) -> io::Result<Answer> {
    let (referee, play) = (referee::referee(task), task.stipulation.play);
    let (bytes, threads) = (limits.megabytes.max(1).saturating_mul(1 << 20), limits.threads.max(1));
    let shared = Shared {
        stipulation: task.stipulation,
        referee: &*referee,
        table: &Table::new(bytes - bytes / NET_SHARE)?,
        distances: (play != Play::Direct).then(|| Distances::new(task, &*referee)).flatten(),
        limits,
        signals,
        net_bytes: (bytes / NET_SHARE / threads).min(MOST_NET_BYTES_PER_THREAD),
        nodes: 0.into(),
        steps_found: 0.into(),
        node_limit: limits.nodes.unwrap_or(u64::MAX).into(),
    };
    let answer = search(&mut Team::new(&shared, on_progress), &Node::root(task));
    Ok(Answer { nodes: shared.nodes.load(Relaxed), time: signals.spent().unwrap_or_default(), ..answer })
}
