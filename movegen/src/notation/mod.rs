//! FEN, lists of pieces, SAN and coordinate notation, and the helpers that they share.

mod coordinates;
mod error;
pub mod fen;
mod piece_list;
pub mod reasons;
mod san_reader;
mod san_writer;

pub use error::{FenError, MoveError};

use crate::{Color, Family, Kind, Position, Step, Turn, Variant};
use dilaram_text::excerpt;

/// The kind that a capital letter stands for. The shatranj family also has F for the ferz, and E or A for the
/// alfil.
#[inline]
fn kind_of(letter: char, variant: Variant) -> Option<Kind> {
    match letter {
        'F' if variant.family() == Family::Ancient => Some(Kind::Queen),
        'E' | 'A' if variant.family() == Family::Ancient => Some(Kind::Bishop),
        _ => Kind::ALL.into_iter().find(|kind| kind.letter() == letter),
    }
}

/// Picks the move that `text` means from the `fitting` moves, which match it apart from the promotion.
#[inline]
fn choose(
    text: &str,
    fitting: impl Iterator<Item = Step>,
    promotion: Option<Kind>,
) -> Result<Step, MoveError> {
    let mut fitting = fitting.filter(|step| promotion.is_none() || step.promotion() == promotion).peekable();
    let chosen = fitting.next().ok_or_else(|| MoveError::Illegal(excerpt(text)))?;
    if fitting.peek().is_none() {
        Ok(chosen)
    } else if fitting.all(|other| other.from() == chosen.from()) {
        Err(MoveError::MissingPromotion(excerpt(text)))
    } else {
        Err(MoveError::Ambiguous(excerpt(text)))
    }
}

/// The turn made of a move and its transports in any order. It may not be legal.
fn assemble(text: &str, first: Step, mut transports: Vec<Step>) -> Result<Turn, MoveError> {
    transports.sort_by_key(|step| step.from());
    transports.insert(0, first);
    Turn::new(&transports).ok_or_else(|| MoveError::Malformed(excerpt(text)))
}

impl Position {
    /// Reads a legal turn in coordinates or in SAN, for text that people type.
    pub fn parse_turn(&self, text: &str) -> Result<Turn, MoveError> {
        match self.parse_coordinates(text) {
            Err(MoveError::Malformed(_)) => self.parse_san(text),
            result => result,
        }
    }

    /// The move number to write before the next move. It is `7. ` for White. For Black it is `7... ` if a
    /// line `starts` here, and otherwise empty.
    pub fn turn_label(&self, starts: bool) -> String {
        match self.side_to_move() {
            Color::White => format!("{}. ", self.move_number()),
            Color::Black if starts => format!("{}... ", self.move_number()),
            Color::Black => String::new(),
        }
    }
}
