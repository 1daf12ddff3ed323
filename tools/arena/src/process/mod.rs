//! Runs an engine process and exchanges lines with it, with limits on its time and its output.

mod group;
mod pipes;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use self::group::Group;
use self::pipes::{Line, MAX_LINE_BYTES};
use crate::ending::{Fault, excerpt};
use crate::{Player, Stop};

/// More output than this before one answer is a flood.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 32 << 20;
/// How often a wait checks whether the match has been stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// How a protocol classifies a line while it waits for an answer.
pub enum Parsed<T> {
    Answer(T),
    /// A line of the protocol that is not the answer.
    Other,
    /// A line that is not part of the protocol.
    Unknown,
}

/// A line to send at that time, unless the answer has come.
type DelayedLine = (Instant, &'static str);

/// Dropping it kills the engine and all that the engine started.
pub struct Process {
    child: Child,
    _group: Group,
    input: Sender<String>,
    output: Receiver<Line>,
    last_arrival: Instant,
    delayed: Option<DelayedLine>,
    log: Option<(File, PathBuf)>,
    stop: Stop,
}

impl Process {
    pub fn start(player: &Player, stop: &Stop) -> anyhow::Result<Self> {
        let log = player.log.as_ref().map(|path| {
            let file = File::options().create(true).append(true).open(path);
            file.with_context(|| format!("cannot open {}", path.display()))
        });
        let log = log.transpose()?;
        let errors = log.as_ref().map(File::try_clone).transpose()?.map_or_else(Stdio::null, Stdio::from);
        let mut command = Command::new(player.executable()?);
        command.args(&player.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        if let Some(directory) = &player.directory {
            anyhow::ensure!(directory.is_dir(), "{} is no directory", directory.display());
            command.current_dir(directory);
        }
        let (group, mut child) = Group::spawn(&mut command)
            .with_context(|| format!("cannot run '{}'", player.command.display()))?;
        Ok(Self {
            input: pipes::writer(child.stdin.take().expect("it is piped"))?,
            output: pipes::reader(child.stdout.take().expect("it is piped"))?,
            child,
            _group: group,
            last_arrival: Instant::now(),
            delayed: None,
            log: log.zip(player.log.clone()),
            stop: stop.clone(),
        })
    }

    /// Sends one or more lines, adding the last line break.
    pub fn send(&self, lines: impl Into<String>) {
        let lines = lines.into() + "\n";
        self.log('>', &lines);
        let _ = self.input.send(lines);
    }

    /// Makes the next [`Process::wait`] send `line` after `delay`, if no answer has come by then.
    pub fn send_after(&mut self, delay: Duration, line: &'static str) {
        self.delayed = Some((Instant::now() + delay, line));
    }

    /// Passes each line to `parse` until one is the answer. Returns [`Fault::Hang`] also if the match is
    /// stopped.
    pub fn wait<T>(
        &mut self,
        time_limit: Duration,
        mut parse: impl FnMut(&str) -> Parsed<T>,
    ) -> Result<T, Fault> {
        let deadline = Instant::now() + time_limit;
        let (mut lines, mut bytes) = (0, 0);
        let (mut rubbish, mut delayed) = (None, self.delayed.take());
        while let Some(line) = self.next_line(deadline, &mut delayed)? {
            lines += 1;
            bytes += line.len();
            if lines > MAX_LINES || bytes > MAX_BYTES || line.len() == MAX_LINE_BYTES {
                return Err(Fault::Flood);
            }
            let line = String::from_utf8_lossy(&line);
            self.log('<', &line);
            let line = line.trim();
            if line.is_empty() {
                continue;
            }
            rubbish = match parse(line) {
                Parsed::Answer(answer) => return Ok(answer),
                Parsed::Other => None,
                Parsed::Unknown => Some(excerpt(line)),
            };
        }
        Err(rubbish.map_or(Fault::Hang(time_limit), Fault::Rubbish))
    }

    /// When the latest line was read from the pipe.
    pub fn last_arrival(&self) -> Instant {
        self.last_arrival
    }

    /// Sends `quit`, which both protocols have, and waits briefly for the engine to exit.
    pub fn quit(&mut self) {
        self.send("quit");
        self.exit_status();
    }

    fn next_line(
        &mut self,
        deadline: Instant,
        delayed: &mut Option<DelayedLine>,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let mut has_exited = false;
        while !self.stop.is_requested() {
            let now = Instant::now();
            if let Some((_, line)) = delayed.take_if(|(due, _)| *due <= now) {
                self.send(line);
            }
            let left = deadline.saturating_duration_since(now);
            let until_due = delayed.map_or(POLL_INTERVAL, |(due, _)| due - now);
            match self.output.recv_timeout(left.min(POLL_INTERVAL).min(until_due)) {
                Ok(line) => {
                    self.last_arrival = line.arrived;
                    return Ok((line.arrived <= deadline).then_some(line.bytes));
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => break,
                // A child of a dead engine may hold the pipe open.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
                }
                Err(_) => return Err(Fault::Crash(self.exit_status())),
            }
        }
        Ok(None)
    }

    fn exit_status(&mut self) -> String {
        let deadline = Instant::now() + TIME_TO_EXIT;
        while Instant::now() < deadline {
            if let Ok(Some(status)) = self.child.try_wait() {
                return status.to_string();
            }
            thread::sleep(Duration::from_millis(2));
        }
        "it closed its output".to_owned()
    }

    fn log(&self, direction: char, lines: &str) {
        let id = self.child.id();
        self.with_log(|mut file| {
            lines.lines().try_for_each(|line| file.write_all(format!("{id} {direction} {line}\n").as_bytes()))
        });
    }

    /// Stops the match if `write` fails.
    fn with_log(&self, write: impl FnOnce(&File) -> io::Result<()>) {
        if let Some((file, path)) = &self.log
            && let Err(error) = write(file)
        {
            self.stop.fail(format!("cannot write to the log {}: {error}", path.display()));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        // NFS reports a full disk only on a sync. A terminal or a pipe cannot be synced.
        self.with_log(|file| if file.metadata()?.is_file() { file.sync_data() } else { Ok(()) });
    }
}
