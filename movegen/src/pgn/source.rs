//! A buffer over a stream of bytes, which holds one game or one EPD line at a time.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::{Error, ErrorKind};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A read asks for twice what the last one gave, within these bounds. A file is then read in large pieces, and
/// a short text or a single line does not pay for clearing a large buffer.
const READ_BYTES: RangeInclusive<usize> = 1 << 10..=64 << 10;

pub struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    /// Where the window begins in the buffer. It ends where the buffer does.
    start: usize,
    last_read: usize,
    limit: usize,
    /// The line on which the window begins.
    line: u64,
    /// How many bytes came before the window.
    offset: u64,
    ended: bool,
    failure: Option<String>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, limit: usize) -> Self {
        let buffer = Vec::new();
        Self { input, buffer, start: 0, last_read: 0, limit, line: 1, offset: 0, ended: false, failure: None }
    }

    /// The byte at `index` in the window, which grows to reach it. A failure looks like the end of the
    /// input until [`Source::check`] is called.
    #[inline]
    pub fn get(&mut self, index: usize) -> Option<u8> {
        self.buffer.get(self.start + index).copied().or_else(|| self.grow_to(index))
    }

    #[cold]
    fn grow_to(&mut self, index: usize) -> Option<u8> {
        while index >= self.window().len() && !self.ended {
            self.grow();
        }
        self.window().get(index).copied()
    }

    fn grow(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let length = self.buffer.len();
        let wanted = (2 * self.last_read).clamp(*READ_BYTES.start(), *READ_BYTES.end());
        let room = wanted.min(self.limit + 1 - length);
        if room == 0 {
            self.failure = Some(format!("it is longer than the limit of {} KiB", self.limit >> 10));
        } else {
            self.buffer.resize(length + room, 0);
            self.last_read = 0;
            match self.input.read(&mut self.buffer[length..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.last_read = count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error.to_string()),
            }
            self.buffer.truncate(length + self.last_read);
        }
        self.ended |= self.failure.is_some();
    }

    #[inline]
    pub fn has(&mut self, index: usize, text: &str) -> bool {
        text.bytes().zip(index..).all(|(byte, index)| self.get(index) == Some(byte))
    }

    /// The first index from `index` on whose byte does not pass `test`.
    #[inline]
    pub fn skip(&mut self, index: usize, test: impl Fn(u8) -> bool) -> usize {
        self.search(index, |bytes| bytes.iter().position(|&byte| !test(byte)))
    }

    /// The first index from `index` on that `position` finds, or else the end of the input.
    #[inline]
    pub fn search(&mut self, mut index: usize, position: impl Fn(&[u8]) -> Option<usize>) -> usize {
        while self.get(index).is_some() {
            let rest = &self.buffer[self.start + index..];
            match position(rest) {
                Some(distance) => return index + distance,
                None => index += rest.len(),
            }
        }
        index
    }

    /// The first index among the `reach` bytes from `index` whose byte passes `test`. Looking ahead in this
    /// way never goes past the limit.
    pub fn find(&mut self, index: usize, reach: usize, test: impl Fn(u8) -> bool) -> Option<usize> {
        let ahead = index..(index + reach).min(self.limit);
        ahead.map_while(|index| Some((index, self.get(index)?))).find(|&(_, byte)| test(byte)).map(|it| it.0)
    }

    pub fn line_end(&mut self, index: usize) -> usize {
        self.search(index, |bytes| memchr::memchr2(b'\r', b'\n', bytes))
    }

    /// Reports a failure to read, once, and leaves nothing more to be read.
    pub fn check(&mut self) -> Result<(), Error> {
        let Some(cause) = self.failure.take() else { return Ok(()) };
        (self.buffer, self.start) = (Vec::new(), 0);
        Err(Error::new(ErrorKind::Unreadable, self.line, format!("{cause}; reading stops here")))
    }
}

impl<R> Source<R> {
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn line_at(&self, index: usize) -> u64 {
        self.line + line_breaks(&self.window()[..index]) as u64
    }

    /// The first `length` bytes as text.
    pub fn text(&self, length: usize) -> Result<&str, Error> {
        str::from_utf8(&self.window()[..length]).map_err(|error| {
            Error::new(ErrorKind::Encoding, self.line_at(error.valid_up_to()), "the text is not UTF-8")
        })
    }

    /// Drops the first `length` bytes, which must not end between a CR and its LF.
    pub fn advance(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.offset += length as u64;
        self.start += length;
    }
}

#[inline]
pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Counts LF, CRLF and a lone CR as one each.
pub fn line_breaks(text: &[u8]) -> usize {
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&index| text.get(index + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', text).count() + lone_returns.count()
}
