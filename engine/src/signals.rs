//! The stop and ponder-hit signals of a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::platform::{self, Instant};

/// Lets another thread steer one search. Each search needs a new one.
///
/// ```
/// use dilaram_engine::{Engine, Limits, Signals};
/// use dilaram_movegen::{Game, Position, Variant};
///
/// let (game, signals) = (Game::new(Position::start(Variant::Overload)), Signals::new());
/// let answer = std::thread::scope(|scope| {
///     let search = scope.spawn(|| Engine::new().search(&game, &Limits::default(), &signals, &mut |_| {}));
///     signals.stop();
///     search.join().unwrap()
/// });
/// assert!(answer.best.is_some());
/// ```
#[derive(Debug)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    /// Unset while pondering.
    clock_started: OnceLock<Instant>,
}

impl Signals {
    /// Starts the clock, so make it as soon as the search is asked for.
    pub fn new() -> Self {
        let signals = Self::pondering();
        signals.ponder_hit();
        signals
    }

    /// For a search on the opponent's time: its time limits count from [`Signals::ponder_hit`].
    pub fn pondering() -> Self {
        Self { stop: Arc::default(), clock_started: OnceLock::new() }
    }

    /// Signals for one of a series of searches. They start a clock of their own, and share the stop with these.
    pub fn with_new_clock(&self) -> Self {
        Self { stop: Arc::clone(&self.stop), ..Self::new() }
    }

    /// Starts the clock of a pondering search, because the opponent has played the expected move.
    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Ends the search at once, or as it begins. It still answers with a legal turn.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || platform::is_interrupted()
    }

    /// The time used on our own clock; `None` while pondering.
    pub(crate) fn spent(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Signals {
    fn default() -> Self {
        Self::new()
    }
}
