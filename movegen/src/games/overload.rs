//! O/R Chess: co-squares overload enemy pieces and restore friendly ones.

use super::chess::{CO_CHESS, CO_SQUARES, PAIRS};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rules::cochess::{CoChess, Effect};
use crate::rules::{Info, fide};
use crate::{Kind, Piece, Step};

pub type Definition = CoChess<Overload>;

pub struct Overload;

impl Effect for Overload {
    const INFO: &'static Info = &Info {
        name: "overload",
        xboard_name: "overload",
        title: "O/R Chess",
        summary: &[
            PAIRS,
            CO_SQUARES,
            "An enemy piece on a co-square, even the king, is overloaded: it still moves, but it cannot \
             capture, check or pair.",
            "A friendly overloaded piece on a co-square is restored.",
        ],
        has_overloaded_pieces: true,
        ..CO_CHESS
    };

    #[inline(always)]
    fn victims(board: &Board) -> Bitboard {
        // Enemies that are not overloaded, and friends that are.
        board.color(!board.side()) ^ board.overloaded()
    }

    #[inline(always)]
    fn apply(board: &mut Board, victims: Bitboard, step: Step, observer: &mut impl Observer) {
        let (us, promoting) = (board.side(), Self::promoting_victims(board));
        for square in victims {
            let piece = board.piece_on(square);
            let after = match step.promotion() {
                _ if piece.color() != us => piece.overloaded(),
                Some(kind) if promoting.has(square) => Piece::new(us, kind),
                _ => Piece::new(us, piece.kind()),
            };
            board.affect(square, after, square, observer);
        }
    }

    #[inline(always)]
    fn promoting_victims(board: &Board) -> Bitboard {
        board.pieces(board.side(), Kind::Pawn) & Bitboard::END_RANKS
    }

    /// A lone king mates a lone overloaded king.
    #[inline(always)]
    fn is_dead(board: &Board) -> bool {
        fide::lacks_mating_pieces(board) && (board.kind(Kind::King) & board.overloaded()).len() != 1
    }
}
