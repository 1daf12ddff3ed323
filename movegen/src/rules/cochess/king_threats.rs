//! Conversion's check rule, the setting `king=check`: a threat to put the king on a co-square is check.
//!
//! The king is threatened if an enemy piece can move so that the king stands on one of its co-squares. That
//! move need not be legal itself.

use super::effect::MovesToVerify;
use super::pairs;
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::rules::fide;
use crate::{Color, Kind, Square, Step, attacks};

/// Whether an enemy move would put `color`'s king on a co-square.
#[inline(always)]
pub fn is_in_check(board: &Board, color: Color) -> bool {
    let mut reached = Bitboard::EMPTY;
    for_each_potential_checker(
        board,
        color,
        #[inline(always)]
        |_, reach, lines| reached |= reach & lines,
    );
    (reached - board.color(!color)).any()
}

/// The enemy moves that would put the king of the side to move on a co-square.
pub fn checking_moves(board: &Board) -> Vec<Step> {
    let (us, mut threats) = (board.side(), Vec::new());
    for_each_potential_checker(board, us, |from, reach, lines| {
        threats.extend(((reach & lines) - board.color(!us)).into_iter().map(|to| Step::new(from, to)));
    });
    threats
}

/// The moves that chess allows, but that may leave the mover's king under such a threat.
#[inline(always)]
pub fn moves_to_verify(board: &Board) -> MovesToVerify {
    let us = board.side();
    let (ours, theirs) = (board.color(us), board.color(!us));
    let mut movers = board.pieces(us, Kind::King);
    let (mut reached, mut evasions) = (Bitboard::EMPTY, Bitboard::FULL);
    for_each_potential_checker(
        board,
        us,
        #[inline(always)]
        |from, reach, lines| {
            reached |= reach & lines;
            // A threat is met by blocking its move, or by capturing one of the pair.
            for to in (reach & lines) - theirs {
                evasions &= attacks::between(from, to)
                    | theirs & pairs::pairing_pieces(board, board.piece_on(from).kind());
            }
            // Moving one of our pieces may open a slider's path to those lines.
            if !(board.kind(Kind::Knight) | board.kind(Kind::King)).has(from) {
                for blocker in reach & ours {
                    let behind = attacks::ray(from, blocker) - attacks::between(from, blocker);
                    movers |= Bitboard::of(blocker).when((behind & lines).any());
                }
            }
        },
    );
    // Capturing, converting or removing an enemy piece frees its square for a checker of its own side.
    let shields = reached & theirs;
    MovesToVerify {
        movers: movers | ours.when(reached != shields),
        targets: shields,
        victims: shields,
        kings_victims: Bitboard::EMPTY,
        futile_targets: !evasions,
    }
}

/// The pieces that may stand in the way of a threat to the king of the side to move.
#[inline(always)]
pub fn potential_blockers(board: &Board) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    for_each_potential_checker(
        board,
        board.side(),
        #[inline(always)]
        |_, reach, _| reached |= reach,
    );
    reached
}

/// The pieces that could take part in a threat to the king of the side to move, if they were the enemy's. They stand in
/// line with the king, or pair with an enemy piece that does.
#[inline(always)]
pub fn potential_accomplices(board: &Board) -> Bitboard {
    let aligned = attacks::rook_rays(board.king(board.side())) - board.kind(Kind::Pawn);
    let mut accomplices = aligned;
    for enemy in aligned & board.color(!board.side()) {
        accomplices |= pairs::pairing_pieces(board, board.piece_on(enemy).kind());
    }
    accomplices
}

/// Visits each enemy piece that would put `color`'s king on a co-square if it got to a line through that
/// king: the file if it has a partner on the king's rank, and the reverse. `visit` is given the piece's
/// square, the squares it attacks, and those lines.
#[inline(always)]
fn for_each_potential_checker(
    board: &Board,
    color: Color,
    mut visit: impl FnMut(Square, Bitboard, Bitboard),
) {
    let king = board.king(color);
    let cross = attacks::rook_rays(king);
    let (rank, file) = (cross & Bitboard::rank(king.rank()), cross & Bitboard::file(king.file()));
    let mut aligned = (cross & board.color(!color)) - board.kind(Kind::Pawn);
    while aligned.any() {
        let pairing_pieces =
            pairs::pairing_pieces(board, board.piece_on(aligned.first()).kind()) & board.color(!color);
        aligned -= pairing_pieces;
        for from in pairing_pieces {
            let partners = pairing_pieces - Bitboard::of(from);
            let lines = file.when((partners & rank).any()) | rank.when((partners & file).any());
            if lines.any() {
                visit(from, fide::attacks(board.piece_on(from).kind(), from, board.occupied()), lines);
            }
        }
    }
}
