//! Parses the marks that a user adds, written as squares: `e4`, `e2e4` or `e2-e4`.

use std::str::FromStr;

use dilaram_movegen::Square;
use dilaram_text::excerpt;

/// From one square to another.
#[derive(Clone, Copy)]
pub struct Arrow(pub(crate) Square, pub(crate) Square);

/// A piece's square and its partner's. The other two corners are the co-squares.
#[derive(Clone, Copy)]
pub struct Rectangle(pub(crate) Square, pub(crate) Square);

#[derive(Debug, thiserror::Error)]
pub enum MarkError {
    #[error("'{0}' is not two different squares, such as e2e4")]
    Malformed(String),
    #[error("'{0}' is not a square, such as e4")]
    NoSquare(String),
    #[error("{0} and {1} share a rank or a file, so they span no rectangle")]
    InLine(Square, Square),
}

/// Reads squares that are parted by commas or spaces.
pub fn read_squares(text: &str) -> Result<Vec<Square>, MarkError> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words
        .map(|word| {
            Square::parse(&word.to_ascii_lowercase()).ok_or_else(|| MarkError::NoSquare(excerpt(word)))
        })
        .collect()
}

fn two_squares(text: &str) -> Result<(Square, Square), MarkError> {
    let letters = text.trim().replacen('-', "", 1).to_ascii_lowercase();
    let squares = letters.split_at_checked(2).and_then(|(a, b)| Square::parse(a).zip(Square::parse(b)));
    squares.filter(|(a, b)| a != b).ok_or_else(|| MarkError::Malformed(excerpt(text)))
}

impl FromStr for Arrow {
    type Err = MarkError;

    fn from_str(text: &str) -> Result<Self, MarkError> {
        two_squares(text).map(|(from, to)| Self(from, to))
    }
}

impl FromStr for Rectangle {
    type Err = MarkError;

    fn from_str(text: &str) -> Result<Self, MarkError> {
        match two_squares(text)? {
            (a, b) if a.file() == b.file() || a.rank() == b.rank() => Err(MarkError::InLine(a, b)),
            (piece, partner) => Ok(Self(piece, partner)),
        }
    }
}
