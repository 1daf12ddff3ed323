//! Parses `key=value` words and lengths of time from the command line.

use std::time::Duration;

use anyhow::{Context, ensure};

/// One week. The limit keeps sums of times from overflowing.
pub const MAX_TIME: Duration = Duration::from_secs(604_800);
const MAX_SECONDS: f64 = MAX_TIME.as_secs_f64();

/// Hands each `key=value` word to `set`, and names the word in any error.
pub fn read<'a>(
    words: impl IntoIterator<Item = &'a String>,
    mut set: impl FnMut(&str, &str) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for word in words {
        let (key, value) = word.split_once('=').with_context(|| format!("'{word}' is not KEY=VALUE"))?;
        set(key, value).with_context(|| format!("'{}'", word.replace(char::is_control, "?")))?;
    }
    Ok(())
}

pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    positive_time(text.parse().context("it is not a number of seconds")?)
}

pub fn milliseconds(text: &str) -> anyhow::Result<Duration> {
    positive_time(text.parse::<f64>().context("it is not a number of milliseconds")? / 1000.0)
}

pub fn positive_time(seconds: f64) -> anyhow::Result<Duration> {
    ensure!(seconds >= 0.001, "a time must be at least a millisecond");
    time(seconds)
}

/// Rounds to the millisecond, the finest unit of either protocol.
pub fn time(seconds: f64) -> anyhow::Result<Duration> {
    ensure!((0.0..=MAX_SECONDS).contains(&seconds), "a time must be from 0 to {MAX_SECONDS} seconds");
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The shortest decimal number of seconds that [`time`] reads back.
pub fn in_seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
