//! Mop-up evaluation: it drives a bare king to the edge, in chess and co-chess. Self-play games are adjudicated
//! long before that, so the networks do not learn it.

use dilaram_movegen::internal::{Bitboard, Board, Rules};
use dilaram_movegen::{Color, Kind, Square};

use crate::handcrafted;

/// More than a network gives for most leads, so that the search does not avoid capturing the last piece.
const SURE_WIN: i32 = 2000;
const PER_STEP_FROM_CENTRE: i32 = 20;
const PER_STEP_BETWEEN_KINGS: i32 = 12;
/// A bishop and a knight mate only in a corner of the bishop's colour.
const PER_STEP_TO_RIGHT_CORNER: i32 = 50;

/// The worth to the side to move, if one king is bare and the other side has the pieces to mate it.
#[inline(always)]
pub fn score<R: Rules>(board: &Board) -> Option<i32> {
    let (us, them) = (board.color(board.side()), board.color(!board.side()));
    if R::IS_SHATRANJ_FAMILY || us.several() && them.several() {
        return None;
    }
    if us.several() {
        lead::<R>(board, board.side())
    } else {
        lead::<R>(board, !board.side()).map(|lead| -lead)
    }
}

#[inline(never)]
fn lead<R: Rules>(board: &Board, attacker: Color) -> Option<i32> {
    let (king, target) = (board.king(attacker), board.king(!attacker));
    let able = board.color(attacker) - board.overloaded();
    let (bishops, knights) = (able & board.kind(Kind::Bishop), able & board.kind(Kind::Knight));
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops - Bitboard::DARK).any());
    let mates_on_any_edge =
        (able & (board.kind(Kind::Rook) | board.kind(Kind::Queen))).any() || dark && light;
    if !able.has(king) || !(mates_on_any_edge || bishops.any() && knights.any()) {
        return None;
    }
    let cornered = if mates_on_any_edge {
        let from_centre = |line: u8| i32::from(line.max(7 - line)) - 4;
        PER_STEP_FROM_CENTRE * (from_centre(target.file()) + from_centre(target.rank()))
    } else {
        let file = if dark { target.file() } else { 7 - target.file() };
        PER_STEP_TO_RIGHT_CORNER * i32::from((file + target.rank()).abs_diff(7))
    };
    let worth = |square: Square| {
        let piece = board.piece_on(square);
        handcrafted::value::<R>(piece) + handcrafted::piece_square::<R>(piece, square)
    };
    let pieces: i32 = (board.color(attacker) - Bitboard::of(king)).into_iter().map(worth).sum();
    Some(SURE_WIN + pieces + cornered - PER_STEP_BETWEEN_KINGS * handcrafted::steps_between(king, target))
}
