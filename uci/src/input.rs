//! Reads the host's input as lines, and queues those that must wait for a search.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};
use dilaram_text::split_word;

const MAX_LINE_BYTES: usize = 1 << 20;
/// With fewer, a script that sends many lines at once makes the two threads wake each other for every one.
const LINES_READ_AHEAD: usize = 32;

/// A line that is not blank.
#[derive(Clone)]
pub struct Line {
    /// The first word, in lower case.
    pub command: String,
    pub text: String,
    /// Whether the line was too long, in which case only its first word is kept.
    is_truncated: bool,
}

impl Line {
    pub fn new(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let command = split_word(text).0.to_ascii_lowercase();
        (!text.is_empty()).then(|| Self { command, text: text.to_owned(), is_truncated: false })
    }

    fn truncated(beginning: &str) -> Self {
        let text = split_word(beginning).0.to_owned();
        Self { command: text.to_ascii_lowercase(), text, is_truncated: true }
    }

    /// All that follows the first word, unless the line was too long.
    pub fn arguments(&self) -> Result<&str, String> {
        if self.is_truncated {
            return Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes"));
        }
        Ok(split_word(&self.text).1)
    }
}

/// Reads lines on a new thread. The channel closes when the input ends.
pub fn read_in_background(input: impl Read + Send + 'static) -> io::Result<Receiver<io::Result<Line>>> {
    let (sender, receiver) = bounded(LINES_READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        if let Err(error) = send_lines(BufReader::new(input), &sender) {
            let _ = sender.send(Err(error));
        }
    })?;
    Ok(receiver)
}

fn send_lines(mut input: impl BufRead, sender: &Sender<io::Result<Line>>) -> io::Result<()> {
    loop {
        let mut bytes = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        let is_truncated = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes);
        let send = |line| sender.send(Ok(line)).is_ok();
        let is_delivered = if is_truncated {
            send(Line::truncated(&text))
        } else {
            text.split('\r').filter_map(Line::new).all(send)
        };
        if !is_delivered {
            return Ok(());
        }
        if is_truncated {
            input.skip_until(b'\n')?;
        }
    }
}

/// Lines that have been read but not yet handled.
#[derive(Default)]
pub struct LineQueue(VecDeque<Line>);

impl LineQueue {
    const MAX_LINES: usize = 1024;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// While the queue is full, further input stays in the pipe.
    pub fn has_room(&self) -> bool {
        let bytes: usize = self.0.iter().map(|line| line.text.len()).sum();
        self.0.len() < Self::MAX_LINES && bytes < 4 * MAX_LINE_BYTES
    }

    pub fn has(&self, is_wanted: impl Fn(&Line) -> bool) -> bool {
        self.0.iter().any(is_wanted)
    }

    pub fn push(&mut self, line: Line) {
        self.0.push_back(line);
    }

    pub fn pop_if(&mut self, is_ready: impl FnOnce(&Line) -> bool) -> Option<Line> {
        if is_ready(self.0.front()?) { self.0.pop_front() } else { None }
    }

    /// Removes the first matching line, wherever it is in the queue.
    pub fn take(&mut self, is_wanted: impl Fn(&Line) -> bool) -> Option<Line> {
        self.0.remove(self.0.iter().position(is_wanted)?)
    }
}
