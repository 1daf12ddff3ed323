//! A thread for each of an engine's pipes, so that a stuck engine cannot block the referee.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

/// A longer line is a flood.
pub const MAX_LINE_BYTES: usize = 1 << 16;
/// Together with [`MAX_LINE_BYTES`], this bounds the memory that an engine's output can take.
const MAX_QUEUED_LINES: usize = 1024;

/// One line of output, with its line break unless it was too long.
pub struct Line {
    pub bytes: Vec<u8>,
    pub arrived: Instant,
}

pub fn reader(pipe: ChildStdout) -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED_LINES);
    let mut pipe = BufReader::new(pipe);
    thread::Builder::new().spawn(move || {
        loop {
            let mut bytes = Vec::new();
            let read = pipe.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes);
            if !matches!(read, Ok(1..)) || sender.send(Line { bytes, arrived: Instant::now() }).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

/// Write errors are ignored. The engine has then exited or will not answer, and the reader reports that.
pub fn writer(mut pipe: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::Builder::new()
        .spawn(move || receiver.iter().try_for_each(|text| pipe.write_all(text.as_bytes())))?;
    Ok(sender)
}
