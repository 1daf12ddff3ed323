use std::fmt::Display;
use std::io::{self, Write};

use dilaram_text::printable;

/// How a protocol begins a line that is meant for a person.
pub struct Dialect {
    pub notice: &'static str,
    pub error: &'static str,
}

/// Lines to the host. A failure to write is kept for [`Output::check`], so that nothing else need handle it.
pub struct Output<'a> {
    writer: &'a mut dyn Write,
    failure: Option<io::Error>,
    pub dialect: &'static Dialect,
}

impl<'a> Output<'a> {
    pub fn new(writer: &'a mut dyn Write, dialect: &'static Dialect) -> Self {
        Self { writer, failure: None, dialect }
    }

    pub fn say(&mut self, line: impl Display) {
        // A message may quote the host's input, which must not be able to begin a line of its own.
        let mut line = printable(&line.to_string());
        line.truncate(line.trim_end().len());
        line.push('\n');
        if self.failure.is_none() {
            self.failure = self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush()).err();
        }
    }

    pub fn notice(&mut self, message: impl Display) {
        self.say(format!("{} {message}", self.dialect.notice));
    }

    pub fn error(&mut self, message: impl Display) {
        self.say(format!("{} {message}", self.dialect.error));
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// The items with a space between each two.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
