//! Runs long work on a worker thread, so that other Python threads go on and Ctrl-C can stop it.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use pyo3::prelude::*;

use crate::values::{Object, wrong_type};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const NEVER_POISONED: &str = "nothing panics while it holds the lock";

/// The worker's messages to the calling thread.
///
/// Waiting on a standard channel would park the calling thread. On macOS a thread that has parked once
/// crashes if it parks again after a fork, and Python programs fork. A condition variable does not park.
struct Queue<T> {
    events: Mutex<VecDeque<Event<T>>>,
    arrived: Condvar,
}

enum Event<T> {
    Progress(T),
    Finished,
}

impl<T> Queue<T> {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Event<T>>> {
        self.events.lock().expect(NEVER_POISONED)
    }

    fn send(&self, event: Event<T>) {
        self.lock().push_back(event);
        self.arrived.notify_one();
    }

    fn receive(&self, timeout: Duration) -> Option<Event<T>> {
        let waited = self.arrived.wait_timeout_while(self.lock(), timeout, |events| events.is_empty());
        waited.expect(NEVER_POISONED).0.pop_front()
    }
}

/// The worker's end of the queue. Dropping it ends the wait, even if the work panics.
pub struct Sender<'a, T>(&'a Queue<T>);

impl<T> Sender<'_, T> {
    pub fn send(&self, progress: T) {
        self.0.send(Event::Progress(progress));
    }
}

impl<T> Drop for Sender<'_, T> {
    fn drop(&mut self) {
        self.0.send(Event::Finished);
    }
}

/// Stops the work if the caller gave a `threading.Event` and it is set.
fn check_stop(stop: Option<&Object>, signals: &Signals) -> PyResult<()> {
    let Some(event) = stop else { return Ok(()) };
    let is_set = event.getattr_opt("is_set")?.ok_or_else(|| wrong_type("a threading.Event", event))?;
    if is_set.call0()?.is_truthy()? {
        signals.stop();
    }
    Ok(())
}

/// Runs `work` until it ends or `stop` is set, and passes what it sends to `on_progress` on this thread.
/// An exception from `on_progress` or from a signal handler stops the work, and is raised once that has ended.
pub fn run_with_progress<Progress: Send, T: Send>(
    py: Python,
    stop: Option<&Object>,
    work: impl FnOnce(&Signals, &Sender<Progress>) -> T + Send,
    mut on_progress: impl FnMut(Progress) -> PyResult<()>,
) -> PyResult<T> {
    let (signals, queue) = (Signals::new(), Queue { events: Mutex::default(), arrived: Condvar::new() });
    check_stop(stop, &signals)?;
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || work(&signals, &Sender(&queue)))?;
        let waited = loop {
            let progress = match py.detach(|| queue.receive(POLL_INTERVAL)) {
                Some(Event::Finished) => break Ok(()),
                Some(Event::Progress(progress)) => Some(progress),
                None => None,
            };
            let polled = py.check_signals().and_then(|()| check_stop(stop, &signals));
            if let Err(error) = polled.and_then(|()| progress.map_or(Ok(()), &mut on_progress)) {
                signals.stop();
                break Err(error);
            }
        };
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        waited.map(|()| result)
    })
}

/// The same for work that reports no progress.
pub fn run<T: Send>(
    py: Python,
    stop: Option<&Object>,
    work: impl FnOnce(&Signals) -> T + Send,
) -> PyResult<T> {
    run_with_progress(py, stop, |signals, _| work(signals), |()| Ok(()))
}
