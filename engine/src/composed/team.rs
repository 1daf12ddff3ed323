//! Shares the jobs of one problem among threads.
//!
//! A job gets a slice of nodes, and waits for a longer one if that is not enough, so that a hard job cannot
//! hide the answers of easy ones. The hash table keeps its work meanwhile. When jobs run short, several threads
//! take the same one.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::worker::{Searched, Shared, Worker};
use super::{Progress, Stage};

const FIRST_SLICE: u64 = 1 << 20;
/// Helper threads are not worth starting for less work than this.
const SOLO_NODES: u64 = 1 << 16;
/// As much as a main thread has. The longest lines of Transchess need it.
const STACK_BYTES: usize = 8 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Team<'a> {
    pub shared: &'a Shared<'a>,
    on_progress: &'a mut dyn FnMut(Progress),
    next_report: Duration,
}

#[derive(Clone, Copy, Default)]
struct Effort {
    /// The threads that have the job now.
    threads: u32,
    slices: u32,
}

struct Jobs<'a, T> {
    work: &'a (dyn Fn(&mut Worker, usize) -> Searched<T> + Sync),
    are_done: Vec<AtomicBool>,
    state: Mutex<(Vec<Effort>, Vec<Option<T>>)>,
}

impl<'a> Team<'a> {
    pub fn new(shared: &'a Shared<'a>, on_progress: &'a mut dyn FnMut(Progress)) -> Self {
        Self { shared, on_progress, next_report: PROGRESS_INTERVAL }
    }

    /// Does `count` jobs. `work` may be called several times for each. A result is `None` if a limit came first.
    pub fn run<T: Send>(
        &mut self,
        stage: Stage,
        count: usize,
        work: &(dyn Fn(&mut Worker, usize) -> Searched<T> + Sync),
    ) -> Vec<Option<T>> {
        let state = Mutex::new((vec![Effort::default(); count], (0..count).map(|_| None).collect()));
        let jobs = Jobs { work, are_done: (0..count).map(|_| false.into()).collect(), state };
        let (shared, helpers) = (self.shared, self.shared.limits.threads.saturating_sub(1));
        let mut report = || {
            let now = shared.signals.spent().unwrap_or_default();
            if now >= self.next_report {
                self.next_report = now + PROGRESS_INTERVAL;
                let done = jobs.are_done.iter().filter(|done| done.load(Relaxed)).count();
                (self.on_progress)(Progress { stage, done, total: count, nodes: shared.nodes.load(Relaxed) });
            }
        };
        if !jobs.work_on(shared, 0, if helpers > 0 { SOLO_NODES } else { u64::MAX }, Some(&mut report)) {
            thread::scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                for number in 1..=helpers as u64 {
                    let (jobs, alive) = (&jobs, alive.clone());
                    // If the system has no room for a thread, the others do its share.
                    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        jobs.work_on(shared, number, u64::MAX, None);
                        drop(alive);
                    });
                }
                drop(alive);
                jobs.work_on(shared, 0, u64::MAX, Some(&mut report));
                while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    report();
                }
            });
        }
        std::mem::take(&mut jobs.state().1)
    }
}

impl<T> Jobs<'_, T> {
    fn state(&self) -> MutexGuard<'_, (Vec<Effort>, Vec<Option<T>>)> {
        self.state.lock().expect("no thread fails while it holds the lock")
    }

    /// Takes the open job that has the fewest threads and has had the fewest slices. Returns its earlier effort.
    fn take(&self) -> Option<(usize, Effort)> {
        let efforts = &mut self.state().0;
        let open = (0..efforts.len()).filter(|&index| !self.are_done[index].load(Relaxed));
        let index = open.min_by_key(|&index| (efforts[index].threads, efforts[index].slices))?;
        let effort = efforts[index];
        efforts[index] = Effort { threads: effort.threads + 1, slices: effort.slices + 1 };
        Some((index, effort))
    }

    /// Returns false if it used up `most_nodes`, and true if the jobs are done or the search is stopped.
    fn work_on(
        &self,
        shared: &Shared,
        number: u64,
        most_nodes: u64,
        report: Option<&mut dyn FnMut()>,
    ) -> bool {
        let mut worker = Worker::new(shared);
        worker.on_poll = report.map(|report| report as _);
        while !shared.is_stopped()
            && let Some((index, effort)) = self.take()
        {
            let slice = FIRST_SLICE.saturating_mul(2u64.saturating_pow(effort.slices));
            worker.slice_end = worker.nodes.saturating_add(slice).min(most_nodes);
            worker.is_done = Some(&self.are_done[index]);
            worker.stagger = if effort.threads > 0 { number + 1 } else { 0 };
            let result = (self.work)(&mut worker, index);
            let mut state = self.state();
            state.0[index].threads -= 1;
            if let Ok(result) = result {
                state.1[index].get_or_insert(result);
                self.are_done[index].store(true, Relaxed);
            }
            drop(state);
            let _ = worker.poll_now();
            if worker.nodes >= most_nodes {
                return false;
            }
        }
        true
    }
}
