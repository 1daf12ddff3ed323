//! Decides whether the engine accepts a draw.

use dilaram_analysis::BestPlay;
use dilaram_movegen::{Color, Position};

use crate::score::ScoredLine;

/// The most that the engine may expect, in thousandths of a point, and still accept: early in a game, and later.
const WORSE: u32 = 400;
const LEVEL: u32 = 530;
/// The game is no longer early from this move on, or with this few pieces.
const LATE_MOVE: u32 = 30;
const FEW_PIECES: usize = 12;

/// It plays on in a level position while most of the game is still to come.
pub fn accepts_draw(position: &Position, line: &ScoredLine, engine: Color) -> bool {
    let is_late = position.move_number() >= LATE_MOVE || position.pieces().count() <= FEW_PIECES;
    line.expectation(engine) <= if is_late { LEVEL } else { WORSE }
}
