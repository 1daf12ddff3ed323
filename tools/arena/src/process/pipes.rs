//! A thread for each of an engine's pipes, so that an engine that neither reads nor writes blocks nothing else.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

/// A longer line is a flood.
pub const MOST_LINE_BYTES: usize = 1 << 16;
/// With the length of a line, this bounds the memory that an engine can make us use.
const MOST_WAITING_LINES: usize = 1024;

/// One line of output, with its line break unless it was too long.
pub struct Line {
    pub bytes: Vec<u8>,
    pub arrived: Instant,
}

pub fn reader(pipe: ChildStdout) -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING_LINES);
    let mut pipe = BufReader::new(pipe);
    thread::Builder::new().spawn(move || {
        loop {
            let mut bytes = Vec::new();
            let read = pipe.by_ref().take(MOST_LINE_BYTES as u64).read_until(b'\n', &mut bytes);
            if !matches!(read, Ok(1..)) || sender.send(Line { bytes, arrived: Instant::now() }).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

/// A failed write goes unreported: the engine has then exited or will not answer, and the reader sees that.
pub fn writer(mut pipe: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::Builder::new()
        .spawn(move || receiver.iter().try_for_each(|text| pipe.write_all(text.as_bytes())))?;
    Ok(sender)
}
