//! An engine on a thread of its own, so that its owner can go on serving a host or a page.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::{io, thread};

use dilaram_movegen::Game;

use crate::{Answer, Engine, Limits, Report, Signals};

pub const DIED: &str = "the search thread has died";

type Job<Outlet> = Box<dyn FnOnce(&Outlet) + Send>;

/// Does its jobs in turn. The thread ends once this is dropped and they are done.
///
/// The thread owns an `Outlet` and lends it to each job. If that is a channel, it closes when the thread dies.
pub struct EngineThread<Outlet = ()> {
    engine: Arc<Mutex<Engine>>,
    jobs: mpsc::Sender<Job<Outlet>>,
}

/// Steers one job, and stops it when dropped.
#[must_use]
pub struct Control(Arc<Flags>);

struct Flags {
    search: Signals,
    /// For a job that is no search.
    stop: AtomicBool,
}

impl<Outlet: Send + Sync + 'static> EngineThread<Outlet> {
    pub fn spawn(engine: Engine, outlet: Outlet) -> io::Result<Self> {
        let (jobs, to_do) = mpsc::channel::<Job<Outlet>>();
        thread::Builder::new()
            .name("search".into())
            .spawn(move || to_do.into_iter().for_each(|job| job(&outlet)))?;
        Ok(Self { engine: Arc::new(Mutex::new(engine)), jobs })
    }

    /// Blocks during a search.
    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().expect(DIED)
    }

    /// Starts [`Engine::search`]. The engine is free again by the time that `on_answer` is called.
    pub fn search(
        &self,
        game: Game,
        limits: Limits,
        signals: Signals,
        mut on_report: impl FnMut(&Outlet, &Report) + Send + 'static,
        on_answer: impl FnOnce(&Outlet, Answer) + Send + 'static,
    ) -> Control {
        let engine = Arc::clone(&self.engine);
        self.start(signals, move |outlet, flags| {
            let mut engine = engine.lock().expect("the engine's owner has died");
            let answer =
                engine.search(&game, &limits, &flags.search, &mut |report| on_report(outlet, report));
            drop(engine);
            on_answer(outlet, answer);
        })
    }

    /// Starts other work, which should end soon after its flag is set.
    pub fn run(&self, work: impl FnOnce(&Outlet, &AtomicBool) + Send + 'static) -> Control {
        self.start(Signals::new(), move |outlet, flags| work(outlet, &flags.stop))
    }

    fn start(&self, signals: Signals, job: impl FnOnce(&Outlet, &Flags) + Send + 'static) -> Control {
        let flags = Arc::new(Flags { search: signals, stop: AtomicBool::new(false) });
        let control = Control(Arc::clone(&flags));
        self.jobs.send(Box::new(move |outlet| job(outlet, &flags))).expect(DIED);
        control
    }
}

impl Control {
    pub fn ponder_hit(&self) {
        self.0.search.ponder_hit();
    }

    pub fn stop(&self) {
        self.0.search.stop();
        self.0.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        self.stop();
    }
}
