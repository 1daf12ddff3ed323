//! An engine as a process that takes and gives lines, and is not trusted to do either.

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
use self::pipes::{Line, MOST_LINE_BYTES};
use crate::ending::{Fault, excerpt};
use crate::{Player, Stop};

/// More output than this before one answer is a flood.
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 32 << 20;
/// How often a wait looks up to see if the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// What a protocol makes of a line, while it waits for an answer.
pub enum Heard<T> {
    Answer(T),
    /// A line of the protocol that is not the answer.
    Aside,
    Unknown,
}

/// A line to send at that time, unless the answer has come.
type Reminder = (Instant, &'static str);

/// Dropping it kills the engine and all that the engine started.
pub struct Process {
    child: Child,
    _group: Group,
    input: Sender<String>,
    output: Receiver<Line>,
    last_arrival: Instant,
    reminder: Option<Reminder>,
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
            reminder: None,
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

    /// Has the next wait send `line` after `delay`, if it has no answer by then.
    pub fn remind(&mut self, delay: Duration, line: &'static str) {
        self.reminder = Some((Instant::now() + delay, line));
    }

    /// Gives each line to `listen` until one is the answer. If the match is stopped, that reads as a hang.
    pub fn wait<T>(
        &mut self,
        patience: Duration,
        mut listen: impl FnMut(&str) -> Heard<T>,
    ) -> Result<T, Fault> {
        let deadline = Instant::now() + patience;
        let (mut lines, mut bytes) = (0, 0);
        let (mut rubbish, mut reminder) = (None, self.reminder.take());
        while let Some(line) = self.next_line(deadline, &mut reminder)? {
            lines += 1;
            bytes += line.len();
            if lines > MOST_LINES || bytes > MOST_BYTES || line.len() == MOST_LINE_BYTES {
                return Err(Fault::Flood);
            }
            let line = String::from_utf8_lossy(&line);
            self.log('<', &line);
            let line = line.trim();
            if line.is_empty() {
                continue;
            }
            rubbish = match listen(line) {
                Heard::Answer(answer) => return Ok(answer),
                Heard::Aside => None,
                Heard::Unknown => Some(excerpt(line)),
            };
        }
        Err(rubbish.map_or(Fault::Hang(patience), Fault::Rubbish))
    }

    /// When the last line that was listened to came out of the pipe.
    pub fn last_arrival(&self) -> Instant {
        self.last_arrival
    }

    /// Lets the engine end in its own way, if it is quick. Both protocols have this command.
    pub fn quit(&mut self) {
        self.send("quit");
        self.exit_status();
    }

    fn next_line(
        &mut self,
        deadline: Instant,
        reminder: &mut Option<Reminder>,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let mut has_exited = false;
        while !self.stop.is_requested() {
            let now = Instant::now();
            if let Some((_, line)) = reminder.take_if(|(due, _)| *due <= now) {
                self.send(line);
            }
            let left = deadline.saturating_duration_since(now);
            let until_reminder = reminder.map_or(GLANCE, |(due, _)| due - now);
            match self.output.recv_timeout(left.min(GLANCE).min(until_reminder)) {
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
