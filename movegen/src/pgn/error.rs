//! The errors of reading PGN and EPD.

use std::fmt;

/// A game or an EPD line that could not be read.
///
/// Displays as `game 2, line 17, Black's move 3: illegal move 'Qa4'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) game: Option<u64>,
    pub(crate) line: u64,
    pub(crate) turn: Option<String>,
    pub(crate) cause: String,
    pub(crate) text: Vec<u8>,
}

/// What sort of fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text breaks the format or the rules of its game. Reading goes on after it.
    Invalid,
    /// The text is not UTF-8. Reading goes on after it.
    Encoding,
    /// The input failed or went past the limit on length. The rest of it is not read.
    Unreadable,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, line: u64, cause: impl ToString) -> Self {
        Self { kind, game: None, line, turn: None, cause: cause.to_string(), text: Vec::new() }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The whole game or EPD line, byte for byte. Empty if the input was [`ErrorKind::Unreadable`].
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(game) = self.game {
            write!(f, "game {game}, ")?;
        }
        write!(f, "line {}", self.line)?;
        if let Some(turn) = &self.turn {
            write!(f, ", {turn}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Error {}
