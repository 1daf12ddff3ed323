//! Shows on standard error how far a composed problem has come: as a bar on a terminal, and as lines in a log.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use dilaram_analysis::composed::{Progress, Solution};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A log gets its first line after this long, and later ones at intervals that double up to the second.
const LOG_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

pub struct Status {
    name: String,
    bar: Option<ProgressBar>,
    started: Instant,
    next_line: Duration,
}

impl Status {
    pub fn new(name: String) -> Self {
        Self { name, bar: None, started: Instant::now(), next_line: LOG_INTERVALS[0] }
    }

    pub fn show(&mut self, progress: Progress) {
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is valid");
            ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        let elapsed = self.started.elapsed();
        let text = format!("{}, {} s", Solution::describe(progress), elapsed.as_secs());
        if !bar.is_hidden() {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            bar.set_message(text);
        } else if elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(LOG_INTERVALS[1]);
            let _ = writeln!(io::stderr(), "{}: {text}", self.name);
        }
    }
}
