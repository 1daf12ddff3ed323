//! What a long job shows on standard error: a progress bar, and what it had saved when it is interrupted.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use dilaram_arena::Stop;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A shell's exit status for a program that a signal ended is this plus the signal's number.
const SIGNAL_STATUS_BASE: i32 = 128;

/// A bar that is drawn only on a terminal. Set its message to say what is counted.
pub fn bar(length: u64) -> ProgressBar {
    let time_left = |state: &ProgressState, out: &mut dyn fmt::Write| {
        // There is no estimate until something has been done.
        if !state.eta().is_zero() {
            let _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    let style = ProgressStyle::with_template("{prefix}{wide_bar} {pos}/{len} {msg}{time_left}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid").with_key("time_left", time_left))
}

/// Ends a job on Ctrl-C or SIGTERM, and says what it has saved. The job's files must survive a kill at any
/// moment, since it is not given time to finish anything.
pub struct Interruption {
    saved: Arc<Mutex<String>>,
}

impl Interruption {
    /// `saved` is the sentence to print until [`Interruption::set_saved`] gives another.
    pub fn watch(bar: &ProgressBar, saved: String) -> io::Result<Self> {
        let (stop, bar, saved) = (Stop::on_signals()?, bar.clone(), Arc::new(Mutex::new(saved)));
        let interruption = Self { saved: saved.clone() };
        thread::Builder::new().spawn(move || {
            loop {
                if let Some(signal) = stop.signal() {
                    bar.finish_and_clear();
                    bar.set_draw_target(ProgressDrawTarget::hidden());
                    let saved = saved.lock().unwrap_or_else(PoisonError::into_inner);
                    let _ = writeln!(io::stderr(), "Interrupted. {saved} Run the same command to resume.");
                    process::exit(SIGNAL_STATUS_BASE + i32::from(signal));
                }
                thread::sleep(SIGNAL_POLL_INTERVAL);
            }
        })?;
        Ok(interruption)
    }

    pub fn set_saved(&self, saved: String) {
        *self.saved.lock().unwrap_or_else(PoisonError::into_inner) = saved;
    }
}
