//! Runs searches and perft on a background thread, so that input can be handled meanwhile.

use std::io;
use std::sync::MutexGuard;
use std::sync::atomic::AtomicBool;

use crossbeam_channel::{Receiver, Sender, bounded};
use dilaram_book::BookMove;
use dilaram_engine::internal::background::EngineThread;
pub use dilaram_engine::internal::background::{Control, DIED};
use dilaram_engine::{Answer, Engine, Limits, Report, Signals};
use dilaram_movegen::internal::perft;
use dilaram_movegen::{Game, Position, Turn};

/// How far the work may run ahead of a host that is slow to read.
const MAX_UNREAD_EVENTS: usize = 1024;

pub enum Job {
    Search(Game, Limits),
    /// Answers as a search would, so that pondering needs no case of its own.
    Book(Position, BookMove),
    Perft(Position, u32),
}

pub enum Event {
    Report(Report),
    /// The answer that follows is this move. If it has a score, these are its chances.
    BookMove(BookMove, Option<[u32; 3]>),
    Answer(Answer),
    /// The perft count for one root move.
    PerftMove(Turn, u64),
    /// The whole perft count, unless it was stopped.
    PerftTotal(Option<u64>),
}

impl Event {
    pub fn ends_job(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::PerftTotal(_))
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
                |sender, report| send(sender, Event::Report(report.clone())),
                |sender, answer| send(sender, Event::Answer(answer)),
            ),
            Job::Book(position, known) => self.thread.run(move |sender, _| {
                let mut answer = Answer::default();
                (answer.best, answer.ponder) = (Some(known.turn.clone()), known.line.get(1).cloned());
                let chances = known.score.map(|score| score.chances_of_turn(&position, &known.turn));
                send(sender, Event::BookMove(known, chances));
                send(sender, Event::Answer(answer));
            }),
            Job::Perft(position, depth) => self.thread.run(move |sender, stop| {
                send(sender, Event::PerftTotal(divide(&position, depth, stop, sender)));
            }),
        }
    }

    /// Blocks during a search.
    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.thread.engine()
    }
}

/// Sending fails only once the session is over, and that has stopped the job.
fn send(sender: &Sender<Event>, event: Event) {
    let _ = sender.send(event);
}

/// Perft that also sends each root move's count.
fn divide(position: &Position, depth: u32, stop: &AtomicBool, sender: &Sender<Event>) -> Option<u64> {
    let Some(depth) = depth.checked_sub(1) else { return Some(1) };
    position.turns().try_fold(0, |total, turn| {
        let count = perft(&position.play(&turn).expect("generated turns are legal"), depth, stop)?;
        send(sender, Event::PerftMove(turn, count));
        Some(total + count)
    })
}
