//! Shows on standard error how far a problem has come: as a bar on a terminal, and as lines in a log.

use std::io::{self, Write};
use std::time::{Duration, Instant};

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
    pub fn new(name: String, may_draw: bool) -> Self {
        Self {
            name,
            bar: (!may_draw).then(ProgressBar::hidden),
            started: Instant::now(),
            next_line: LOG_INTERVALS[0],
        }
    }

    /// `parts` are those that are done and their total, if the work has parts.
    pub fn show(&mut self, text: &str, parts: Option<(usize, usize)>) {
        let bar = self.bar.get_or_insert_with(|| {
            let template = if parts.is_some() { "{bar:20} {wide_msg}" } else { "{wide_msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        let elapsed = self.started.elapsed();
        let text = format!("{text}, {} s", elapsed.as_secs());
        if !bar.is_hidden() {
            let (done, total) = parts.unwrap_or_default();
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(text);
        } else if elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(LOG_INTERVALS[1]);
            let _ = writeln!(io::stderr(), "{}: {text}", self.name);
        }
    }
}
