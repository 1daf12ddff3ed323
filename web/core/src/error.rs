//! The error of a request that was not carried out.

use std::fmt::Display;

/// Why a request was not carried out, in words for the user. Any error becomes one.
#[derive(Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub cause: String,
}

#[derive(Clone, Copy, Debug)]
pub enum ErrorKind {
    NoSuchRoute,
    Malformed,
    TooLarge,
    /// It was understood, and cannot be done.
    Impossible,
    /// It may be tried again later.
    Busy,
}

impl Error {
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string() }
    }
}

impl<E: Display> From<E> for Error {
    fn from(cause: E) -> Self {
        Self::new(ErrorKind::Impossible, cause)
    }
}
