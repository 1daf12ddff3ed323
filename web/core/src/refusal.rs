use std::fmt::Display;

/// Why a request was not carried out, in words for the user. Any error becomes one.
#[derive(Debug)]
pub struct Refusal {
    pub fault: Fault,
    pub cause: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NoSuchRoute,
    Malformed,
    TooLarge,
    /// It was understood, and cannot be done.
    Impossible,
    /// It may be tried again later.
    Busy,
}

impl Refusal {
    pub fn new(fault: Fault, cause: impl Display) -> Self {
        Self { fault, cause: cause.to_string() }
    }
}

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self::new(Fault::Impossible, cause)
    }
}
