//! The thread that searches and counts, so that input is served meanwhile.

use std::io;
use std::sync::MutexGuard;
use std::sync::atomic::AtomicBool;

use crossbeam_channel::{Receiver, Sender, bounded};
use dilaram_engine::internal::background::EngineThread;
pub use dilaram_engine::internal::background::{Control, DIED};
use dilaram_engine::{Answer, Engine, Limits, Report, Signals};
use dilaram_movegen::internal::perft;
use dilaram_movegen::{Game, Position, Turn};

/// How far the work may run ahead of a host that is slow to read.
const MAX_UNREAD_EVENTS: usize = 1024;

pub enum Job {
    Search(Game, Limits),
    Perft(Position, u32),
}

pub enum Event {
    Report(Report),
    Answer(Answer),
    /// The perft count after one first turn.
    Branch(Turn, u64),
    /// The whole perft count, unless it was stopped.
    Total(Option<u64>),
}

impl Event {
    pub fn ends_job(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::Total(_))
    }
}

pub struct Worker {
    thread: EngineThread<Sender<Event>>,
    pub events: Receiver<Event>,
}

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let (sender, events) = bounded(MAX_UNREAD_EVENTS);
        Ok(Self { thread: EngineThread::spawn(Engine::new(), sender)?, events })
    }

    pub fn start(&self, job: Job, signals: Signals) -> Control {
        match job {
            Job::Search(game, limits) => self.thread.search(
                game,
                limits,
                signals,
                |outlet, report| send(outlet, Event::Report(report.clone())),
                |outlet, answer| send(outlet, Event::Answer(answer)),
            ),
            Job::Perft(position, depth) => self.thread.run(move |outlet, stop| {
                send(outlet, Event::Total(divide(&position, depth, stop, outlet)));
            }),
        }
    }

    /// Blocks during a search.
    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.thread.engine()
    }
}

/// Sending fails only once the session is over, and that has stopped the job.
fn send(outlet: &Sender<Event>, event: Event) {
    let _ = outlet.send(event);
}

fn divide(position: &Position, depth: u32, stop: &AtomicBool, outlet: &Sender<Event>) -> Option<u64> {
    let Some(depth) = depth.checked_sub(1) else { return Some(1) };
    position.turns().try_fold(0, |total, turn| {
        let count = perft(&position.play(&turn).expect("generated turns are legal"), depth, stop)?;
        send(outlet, Event::Branch(turn, count));
        Some(total + count)
    })
}
