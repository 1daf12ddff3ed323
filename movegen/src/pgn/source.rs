//! A buffer over a stream of bytes, which holds one game or one EPD line at a time.

use std::io::{self, Read};

use super::{Error, ErrorKind};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Source<R> {
    input: R,
    window: Vec<u8>,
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
        Self { input, window: Vec::new(), limit, line: 1, offset: 0, ended: false, failure: None }
    }

    /// The byte at `index` in the window, which grows to reach it. A failure looks like the end of the
    /// input until [`Source::check`] is called.
    #[inline]
    pub fn get(&mut self, index: usize) -> Option<u8> {
        while index >= self.window.len() && !self.ended {
            self.grow();
        }
        self.window.get(index).copied()
    }

    fn grow(&mut self) {
        let mut chunk = [0; 4096];
        let room = (self.limit + 1 - self.window.len()).min(chunk.len());
        if room == 0 {
            self.failure = Some(format!("it is longer than the limit of {} KiB", self.limit >> 10));
        } else {
            match self.input.read(&mut chunk[..room]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.window.extend_from_slice(&chunk[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
        self.ended |= self.failure.is_some();
    }

    pub fn has(&mut self, index: usize, text: &str) -> bool {
        text.bytes().zip(index..).all(|(byte, index)| self.get(index) == Some(byte))
    }

    /// The first index from `index` on whose byte does not pass `test`.
    pub fn skip(&mut self, mut index: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.get(index).is_some_and(&test) {
            index += 1;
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
        self.skip(index, |byte| !is_line_break(byte))
    }

    /// Reports a failure to read, once, and leaves nothing more to be read.
    pub fn check(&mut self) -> Result<(), Error> {
        let Some(cause) = self.failure.take() else { return Ok(()) };
        self.window = Vec::new();
        Err(Error::new(ErrorKind::Unreadable, self.line, format!("{cause}; reading stops here")))
    }
}

impl<R> Source<R> {
    pub fn window(&self) -> &[u8] {
        &self.window
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn line_at(&self, index: usize) -> u64 {
        self.line + line_breaks(&self.window[..index]) as u64
    }

    /// The first `length` bytes as text.
    pub fn text(&self, length: usize) -> Result<&str, Error> {
        str::from_utf8(&self.window[..length]).map_err(|error| {
            Error::new(ErrorKind::Encoding, self.line_at(error.valid_up_to()), "the text is not UTF-8")
        })
    }

    /// Drops the first `length` bytes, which must not end between a CR and its LF.
    pub fn advance(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.offset += length as u64;
        self.window.drain(..length);
    }
}

pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Counts LF, CRLF and a lone CR as one each.
pub fn line_breaks(text: &[u8]) -> usize {
    let ends_line = |index: usize| match text[index] {
        b'\r' => text.get(index + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    (0..text.len()).filter(|&index| ends_line(index)).count()
}
