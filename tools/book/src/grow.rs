//! Grows a book: runs the planned searches on several threads, and writes each result as it arrives.

use std::collections::{HashSet, VecDeque};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use dilaram_analysis::Analyst;
use dilaram_engine::{Limits, Report, Signals};
use dilaram_movegen::Game;

use crate::entry::{Candidate, Entry};
use crate::key::{CLOCK_HORIZON, Key};
use crate::plan::{self, Task};
use crate::tree::Tree;
use crate::value::{self, WIN};
use crate::{Book, BookMove, BookWriter};

/// One plan serves for enough searches to have this many nodes for each position of the tree, so that planning
/// takes a small part of the time however large the tree is.
const NODES_PER_PLANNED_POSITION: u64 = 50;
/// But it serves for at most one search for each so many positions, or growth would not be best first.
const POSITIONS_PER_PLANNED_SEARCH: u64 = 16;
/// Even the shortest search may take this many nodes to finish its first depth.
const MIN_HARD_NODES: u64 = 1_000_000;

/// How to grow a tree, and when to stop.
pub struct Growth<'a> {
    /// For each move that a search scores. Positions that were searched with fewer are searched again.
    pub nodes: u64,
    /// How many centipawns a line may give away for each ply by which it is shorter than the best line.
    pub ply_cost: u64,
    /// The length of the longest line.
    pub plies: u32,
    /// Stop when the tree has this many positions that were searched with at least `nodes`.
    pub positions: usize,
    pub time: Option<Duration>,
    /// This run's number, counted from 0, and how many runs share the work.
    pub shard: (u64, u64),
    /// The book that the shards build on. They deal out its leaves.
    pub base: Option<&'a Book>,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The positions of the tree that have been searched with at least the nodes asked for.
    pub positions: usize,
    /// The searches that this run has saved.
    pub searches: usize,
    pub best: Option<BookMove>,
}

/// Why growth ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    AtLimit,
    /// The result is proved, or every line has ended or is as long as it may be.
    NothingLeft,
}

/// Grows the tree from the present position of `game`, with a thread for each analyst. With one analyst and no
/// time limit, the same calls write the same file.
pub fn grow(
    writer: &mut BookWriter,
    game: &Game,
    growth: &Growth,
    mut idle: Vec<Analyst>,
    on_progress: &mut dyn FnMut(&Progress),
) -> io::Result<Stopped> {
    growth.base.map_or(Ok(()), |base| writer.build_on(base))?;
    writer.link(game)?;
    let (started, signals) = (Instant::now(), Signals::new());
    let (sender, results) = mpsc::channel();
    let mut schedule = Schedule::default();
    thread::scope(|scope| {
        let mut run = || loop {
            while !idle.is_empty()
                && let Some(task) = schedule.next(&writer.book, game, growth)
                && let Some(mut analyst) = idle.pop()
            {
                let (sender, signals) = (sender.clone(), &signals);
                thread::Builder::new().spawn_scoped(scope, move || {
                    let search = std::panic::AssertUnwindSafe(|| search(&mut analyst, &task, signals));
                    let lines = std::panic::catch_unwind(search);
                    drop(sender.send((analyst, task, lines)));
                })?;
            }
            on_progress(&schedule.progress);
            if schedule.running.is_empty() {
                let is_at_limit = schedule.progress.positions >= growth.positions;
                return Ok(if is_at_limit { Stopped::AtLimit } else { Stopped::NothingLeft });
            }
            let time_left = growth.time.map_or(Duration::MAX, |time| time.saturating_sub(started.elapsed()));
            let (analyst, task, lines) = match results.recv_timeout(time_left) {
                Ok(result) if !time_left.is_zero() => result,
                Ok(_) | Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                    schedule.plan(&writer.book, game, growth);
                    on_progress(&schedule.progress);
                    return Ok(Stopped::AtLimit);
                }
            };
            writer.record([entry(&task, &lines.map_err(|_| io::Error::other("a search has failed"))?)])?;
            schedule.running.remove(&task.key);
            schedule.progress.searches += 1;
            idle.push(analyst);
        };
        let stopped = run();
        signals.stop();
        stopped
    })
}

#[derive(Default)]
struct Schedule {
    queue: VecDeque<Task>,
    running: HashSet<Key>,
    /// No search is begun twice, so growth ends even if a search gives fewer moves than it was asked for.
    begun: HashSet<(Key, usize)>,
    progress: Progress,
}

impl Schedule {
    fn next(&mut self, book: &Book, game: &Game, growth: &Growth) -> Option<Task> {
        if self.queue.is_empty() {
            self.plan(book, game, growth);
        }
        let task = self.queue.pop_front()?;
        self.running.insert(task.key);
        self.begun.insert((task.key, task.candidates));
        Some(task)
    }

    fn plan(&mut self, book: &Book, game: &Game, growth: &Growth) {
        let tree = Tree::new(book, game, iter::empty());
        self.progress.positions = tree.nodes.iter().filter(|node| node.effort >= growth.nodes).count();
        self.progress.best = tree.moves(Some(0), game.position(), &[]).into_iter().next();
        let size = tree.nodes.len() as u64;
        let batch =
            (size * NODES_PER_PLANNED_POSITION / growth.nodes).min(size / POSITIONS_PER_PLANNED_SEARCH);
        let room = growth.positions.saturating_sub(self.progress.positions + self.running.len());
        // The root is searched even if the lines after it have enough positions already.
        let room = room.max(usize::from(tree.nodes[0].effort < growth.nodes && self.running.is_empty()));
        // Transpositions can offer one position twice.
        let mut taken = self.running.clone();
        let tasks = plan::tasks(book, &tree, growth).into_iter();
        let tasks =
            tasks.filter(|task| !self.begun.contains(&(task.key, task.candidates)) && taken.insert(task.key));
        self.queue = tasks.take(room.min(batch as usize + 1)).collect();
    }
}

/// The search has no history and an empty hash table, so its scores hold however the position is reached.
fn search(analyst: &mut Analyst, task: &Task, signals: &Signals) -> Vec<Report> {
    analyst.engine.clear();
    analyst.limits = Limits::with_soft_nodes(task.nodes.saturating_mul(task.candidates as u64));
    analyst.limits.nodes = analyst.limits.nodes.max(Some(MIN_HARD_NODES));
    analyst.limits.lines = task.candidates;
    analyst.lines(&Game::new(task.position), signals, &mut |_| {})
}

fn entry(task: &Task, lines: &[Report]) -> (Key, Entry) {
    let candidate = |line: &Report| Candidate {
        turn: line.turns[0].clone(),
        value: value::from_score(line.score),
        depth: line.depth.try_into().unwrap_or(u8::MAX),
    };
    let candidates: Vec<_> = lines.iter().map(candidate).collect();
    let is_long_win =
        |it: &Candidate| value::is_decisive(it.value) && WIN.abs_diff(it.value.abs()) > CLOCK_HORIZON;
    let depends_on_clock = lines.iter().any(|line| line.table_hits > 0) || candidates.iter().any(is_long_win);
    let key = if depends_on_clock { task.key.at_clock_of(&task.position) } else { task.key };
    let is_complete = task.position.next_steps(&[]).is_ok_and(|steps| steps.len() <= candidates.len());
    (key, Entry { nodes: task.nodes, candidates, is_complete, links: Vec::new() })
}
