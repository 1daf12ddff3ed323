//! Writes lines to the host.

use std::fmt::Display;
use std::io::{self, Write};

use dilaram_text::printable;

/// The prefixes with which a protocol marks a message for the user.
pub struct MessagePrefixes {
    pub notice: &'static str,
    pub error: &'static str,
}

/// A write error is stored until [`Output::check`], so that callers need not handle it.
pub struct Output<'a> {
    writer: &'a mut dyn Write,
    failure: Option<io::Error>,
    pub prefixes: &'static MessagePrefixes,
}

impl<'a> Output<'a> {
    pub fn new(writer: &'a mut dyn Write, prefixes: &'static MessagePrefixes) -> Self {
        Self { writer, failure: None, prefixes }
    }

    pub fn send(&mut self, line: impl Display) {
        // A message may quote the host's input, so control characters must not start a new line.
        let mut line = printable(&line.to_string());
        line.truncate(line.trim_end().len());
        line.push('\n');
        if self.failure.is_none() {
            self.failure = self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush()).err();
        }
    }

    pub fn notice(&mut self, message: impl Display) {
        self.send(format!("{} {message}", self.prefixes.notice));
    }

    pub fn error(&mut self, message: impl Display) {
        self.send(format!("{} {message}", self.prefixes.error));
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// Joins the items with spaces.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
