//! Null moves, with which annotators show a threat. The page holds one as any other turn.

use dilaram_movegen::{Color, MoveError, Position, Square, Step, Turn};

use crate::refusal::Refusal;

/// In coordinates and in SAN alike.
pub const TEXT: &str = "--";

/// As the PGN reader gives it.
pub fn turn() -> Turn {
    let corner = Square::new(0, 0).expect("a1 is on the board");
    Step::new(corner, corner).into()
}

/// The same men with the other side to move.
pub fn pass(position: &Position) -> Result<Position, Refusal> {
    if position.in_check() {
        return Err(MoveError::NullInCheck.into());
    }
    let (fen, is_black) = (position.fen(), position.side_to_move() == Color::Black);
    let number = position.move_number().saturating_add(is_black.into()).to_string();
    let mut fields: Vec<_> = fen.split(' ').collect();
    (fields[1], fields[3], fields[5]) = (if is_black { "w" } else { "b" }, "-", &number);
    Ok(Position::from_fen(position.variant(), &fields.join(" "))?)
}
