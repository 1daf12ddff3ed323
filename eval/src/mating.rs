//! Mating a bare king with the pieces of chess. Self-play ends long before, so no network learns the way.

use dilaram_movegen::internal::{Bitboard, Board, Rules};
use dilaram_movegen::{Color, Family, Kind, Square};

use crate::plain;

/// More than a network gives for most leads, so that the last piece is not left alive for its sake.
const SURE_WIN: i32 = 2000;
const PER_STEP_FROM_CENTRE: i32 = 20;
const PER_STEP_BETWEEN_KINGS: i32 = 12;
/// A bishop and a knight mate only in a corner of the bishop's colour.
const PER_STEP_TO_RIGHT_CORNER: i32 = 50;

/// The worth to the side to move, if one king is bare and the other side has the pieces to mate it.
#[inline(always)]
pub fn score<R: Rules>(board: &Board) -> Option<i32> {
    let (us, them) = (board.color(board.side()), board.color(!board.side()));
    if R::INFO.family == Family::Ancient || us.several() && them.several() {
        return None;
    }
    if us.several() {
        lead::<R>(board, board.side())
    } else {
        lead::<R>(board, !board.side()).map(|lead| -lead)
    }
}

#[inline(never)]
fn lead<R: Rules>(board: &Board, hunter: Color) -> Option<i32> {
    let (king, prey) = (board.king(hunter), board.king(!hunter));
    let able = board.color(hunter) - board.overloaded();
    let (bishops, knights) = (able & board.kind(Kind::Bishop), able & board.kind(Kind::Knight));
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops - Bitboard::DARK).any());
    let mates_on_any_edge =
        (able & (board.kind(Kind::Rook) | board.kind(Kind::Queen))).any() || dark && light;
    if !able.has(king) || !(mates_on_any_edge || bishops.any() && knights.any()) {
        return None;
    }
    let cornered = if mates_on_any_edge {
        let from_centre = |line: u8| i32::from(line.max(7 - line)) - 4;
        PER_STEP_FROM_CENTRE * (from_centre(prey.file()) + from_centre(prey.rank()))
    } else {
        let file = if dark { prey.file() } else { 7 - prey.file() };
        PER_STEP_TO_RIGHT_CORNER * i32::from((file + prey.rank()).abs_diff(7))
    };
    let worth = |square: Square| {
        let piece = board.piece_on(square);
        plain::value::<R>(piece) + plain::placement::<R>(piece, square)
    };
    let pieces: i32 = (board.color(hunter) - Bitboard::of(king)).into_iter().map(worth).sum();
    Some(SURE_WIN + pieces + cornered - PER_STEP_BETWEEN_KINGS * plain::steps_between(king, prey))
}
