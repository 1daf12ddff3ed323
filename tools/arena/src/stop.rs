//! The flag that stops a match, on a signal or on an error.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// Tells every thread of a match to give up the game that it is playing.
#[derive(Clone, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    failure: Arc<OnceLock<String>>,
}

impl Stop {
    /// Creates a flag that SIGINT (Ctrl-C) and SIGTERM also set.
    pub fn on_signals() -> io::Result<Self> {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, stop.signal.clone(), signal as usize)?;
        }
        Ok(stop)
    }

    /// The number of the signal that came, if one did.
    pub fn signal(&self) -> Option<u8> {
        Some(self.signal.load(Ordering::Relaxed) as u8).filter(|&signal| signal != 0)
    }

    pub(crate) fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Stops the match for an error that is not an engine's fault, so that no engine forfeits.
    pub(crate) fn fail(&self, cause: String) {
        let _ = self.failure.set(cause);
        self.request();
    }

    /// Fails with the first cause given to [`Stop::fail`].
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(anyhow::anyhow!("{cause}")))
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.signal().is_some()
    }
}
