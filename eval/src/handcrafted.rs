//! The handcrafted evaluation, which `EvalFile=plain` selects: material, piece-square terms and mobility. It plays
//! the games that a first network learns from.

use dilaram_movegen::internal::{Bitboard, Board, Rights, Rules, attacks};
use dilaram_movegen::{Color, Family, Kind, Piece, Square};

/// By [`Kind`].
const SHATRANJ_VALUES: [i32; 6] = [100, 400, 130, 650, 190, 0];
const CHESS_VALUES: [i32; 6] = [100, 320, 335, 510, 960, 0];
/// For each step towards the centre, by [`Kind`]. The king's counts only as the board empties.
const SHATRANJ_CENTRALITY: [i32; 6] = [0, 8, 6, 0, 9, 9];
const CHESS_CENTRALITY: [i32; 6] = [0, 8, 3, 0, 1, 10];
/// By the pawn's rank.
const SHATRANJ_ADVANCE: [i32; 8] = [0, 0, 5, 12, 22, 36, 55, 0];
const CHESS_ADVANCE: [i32; 8] = [0, 0, 2, 8, 20, 48, 100, 0];
/// By the pawn's file.
const PAWN_FILES: [i32; 8] = [-14, -4, 2, 10, 10, 2, -4, -14];

/// What an overloaded piece keeps of its value: it may be restored, and it still blocks.
const OVERLOADED_PERCENT: i32 = 55;
const OVERLOADED_KING: i32 = -60;
const UNSPENT_LEAP: i32 = 20;
const TEMPO: i32 = 8;
const PER_FREE_SQUARE: i32 = 3;
const PER_DEFENDED_PAWN: i32 = 4;
/// For each rank that the king has advanced on a full board.
const EXPOSED_KING: i32 = 12;
/// With this many enemy pieces or fewer, the side that is ahead hunts them with its king.
const CHASED_PIECES: u32 = 3;
const PER_STEP_TO_TARGET: i32 = 8;
/// A lead counts this much more, in percent, on an empty board, so that the side ahead exchanges.
const EMPTY_BOARD_LEAD_PERCENT: i32 = 40;

#[inline(always)]
fn by_family<R: Rules, T>(shatranj: T, chess: T) -> T {
    if R::IS_SHATRANJ_FAMILY { shatranj } else { chess }
}

/// A piece's worth to its owner, wherever it stands.
#[inline(always)]
pub(crate) fn value_in(family: Family, piece: Piece) -> i32 {
    let whole =
        if family == Family::Ancient { &SHATRANJ_VALUES } else { &CHESS_VALUES }[piece.kind() as usize];
    match piece.kind() {
        _ if !piece.is_overloaded() => whole,
        Kind::King => OVERLOADED_KING,
        _ => whole * OVERLOADED_PERCENT / 100,
    }
}

#[inline(always)]
pub(crate) fn value<R: Rules>(piece: Piece) -> i32 {
    value_in(by_family::<R, _>(Family::Ancient, Family::Chess), piece)
}

/// What standing on `square` adds to a piece's worth.
#[inline(always)]
pub fn piece_square<R: Rules>(piece: Piece, square: Square) -> i32 {
    let (file, rank) = (square.file(), square.seen_by(piece.color()).rank());
    if piece.kind() == Kind::Pawn {
        return by_family::<R, _>(&SHATRANJ_ADVANCE, &CHESS_ADVANCE)[usize::from(rank)]
            + PAWN_FILES[usize::from(file)];
    }
    let centrality = i32::from(file.min(7 - file) + rank.min(7 - rank)) - 3;
    centrality * by_family::<R, _>(&SHATRANJ_CENTRALITY, &CHESS_CENTRALITY)[piece.kind() as usize]
}

/// What the kings' leaps are worth to the side to move, for want of a network that sees them.
#[inline(always)]
pub(crate) fn leaps<R: Rules>(board: &Board) -> i32 {
    let has_leap = |color| i32::from(R::settings(board).rights() == Rights::Leap && board.has_leap(color));
    UNSPENT_LEAP * (has_leap(board.side()) - has_leap(!board.side()))
}

#[inline(always)]
pub(crate) fn score<R: Rules>(board: &Board) -> i32 {
    let (mut lead, mut position) = (0, TEMPO);
    let emptiness = 32 - board.occupied().len() as i32;
    for (color, sign) in [(board.side(), 1), (!board.side(), -1)] {
        let (material, squares) = side::<R>(board, color, emptiness);
        lead += sign * material;
        position += sign * squares;
    }
    let attacker = if lead > 0 { board.side() } else { !board.side() };
    lead + lead * emptiness * EMPTY_BOARD_LEAD_PERCENT / 3200
        + position
        + lead.signum() * king_proximity(board, attacker)
}

/// One side's material, and the worth of where it stands.
#[inline(always)]
fn side<R: Rules>(board: &Board, color: Color, emptiness: i32) -> (i32, i32) {
    let pawn_attacks = |color| attacks::pawns(color, board.pieces(color, Kind::Pawn) - board.overloaded());
    let free = !(board.color(color) | pawn_attacks(!color));
    let king = board.king(color);
    let mut material = value::<R>(board.piece_on(king));
    let mut squares = (piece_square::<R>(board.piece_on(king), king) * (2 * emptiness - 24)
        - EXPOSED_KING * i32::from(king.seen_by(color).rank()) * (20 - emptiness).max(0))
        / 24
        + PER_DEFENDED_PAWN * (pawn_attacks(color) & board.pieces(color, Kind::Pawn)).len() as i32;
    for square in board.pieces(color, Kind::Pawn) {
        material += value::<R>(board.piece_on(square));
        squares += piece_square::<R>(Piece::new(color, Kind::Pawn), square);
    }
    for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        for square in board.pieces(color, kind) {
            material += value::<R>(board.piece_on(square));
            squares += piece_square::<R>(Piece::new(color, kind), square)
                + PER_FREE_SQUARE * (R::attacks(kind, square, board.occupied()) & free).len() as i32;
        }
    }
    (material, squares)
}

/// Draws the king towards the last enemy pieces, or towards the bare king.
#[inline(always)]
fn king_proximity(board: &Board, attacker: Color) -> i32 {
    let pieces: Bitboard = board.color(!attacker) - board.kind(Kind::King);
    if pieces.len() > CHASED_PIECES {
        return 0;
    }
    let king = board.king(attacker);
    let target = if pieces.any() { pieces } else { board.color(!attacker) };
    PER_STEP_TO_TARGET * (7 - target.into_iter().map(|square| steps_between(king, square)).min().unwrap_or(0))
}

/// The Manhattan distance.
#[inline(always)]
pub(crate) fn steps_between(one: Square, other: Square) -> i32 {
    (one.file().abs_diff(other.file()) + one.rank().abs_diff(other.rank())).into()
}
