//! The progress bar of long jobs. It is drawn on standard error, and only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// Its message says what is counted.
pub fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix}{wide_bar} {pos}/{len} {msg}, {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
