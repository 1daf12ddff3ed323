//! Finds the partners of a piece, and the co-squares that it makes with them.

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::{Kind, Square, Step, attacks};

/// The pieces of both colours whose kind pairs with `kind`.
#[inline(always)]
pub fn pairing_pieces(board: &Board, kind: Kind) -> Bitboard {
    match kind {
        Kind::Pawn => Bitboard::EMPTY,
        Kind::Queen | Kind::King => board.kind(Kind::Queen) | board.kind(Kind::King),
        kind => board.kind(kind),
    }
}

/// The partners of the `kind` on `square`, a piece of the side to move.
#[inline(always)]
pub fn partners(board: &Board, kind: Kind, square: Square, inert: Bitboard) -> Bitboard {
    ((pairing_pieces(board, kind) & board.color(board.side())) - inert - Bitboard::of(square))
        .when(!inert.has(square))
}

/// The other two corners of a rectangle: on the first square's file, then on the second's.
pub fn corners((a, b): (Square, Square)) -> [Square; 2] {
    [Square::at(a.file(), b.rank()), Square::at(b.file(), a.rank())]
}

/// The co-squares of the pieces that have just arrived on `moved`.
#[inline(always)]
pub fn co_squares(board: &Board, moved: Bitboard, inert: Bitboard) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for square in moved {
        squares |= co_squares_of(board, square, square, inert);
    }
    squares
}

/// The co-squares of a move that is still to be made, unless it castles or promotes.
#[inline(always)]
pub fn co_squares_after(board: &Board, step: Step) -> Bitboard {
    co_squares_of(board, step.from(), step.to(), board.overloaded())
}

/// The co-squares that the piece on `from` has on `to`.
#[inline(always)]
fn co_squares_of(board: &Board, from: Square, to: Square, inert: Bitboard) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for partner in partners(board, board.piece_on(from).kind(), from, inert) {
        squares |= attacks::co_squares(to, partner);
    }
    squares
}

/// The squares from which a piece with these `partners` would have one of `victims` on a co-square.
#[inline(always)]
pub fn acting_squares(partners: Bitboard, victims: Bitboard) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for partner in partners {
        // A victim on the partner's rank is hit from its own file, and the reverse.
        let lines = victims.files_through(partner.rank()) | victims.ranks_through(partner.file());
        squares |= lines - attacks::rook_rays(partner) - Bitboard::of(partner);
    }
    squares
}

/// The co-squares that a piece with this `partner` has on any of `targets`.
#[inline(always)]
pub fn corners_within_reach(partner: Square, targets: Bitboard) -> Bitboard {
    let (file, rank) = (Bitboard::file(partner.file()), Bitboard::rank(partner.rank()));
    let targets = targets - file - rank;
    targets.files() & rank | targets.ranks() & file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_within_reach_are_those_of_each_target() {
        for partner in Bitboard::FULL {
            for targets in
                Bitboard::FULL.into_iter().flat_map(|from| [Bitboard::of(from), attacks::knight(from)])
            {
                let each = targets.into_iter().map(|target| attacks::co_squares(target, partner));
                assert!(
                    corners_within_reach(partner, targets)
                        == each.fold(Bitboard::EMPTY, |all, more| all | more)
                );
            }
        }
    }
}
