//! Conversion Chess: enemy pieces on co-squares change colour.

use super::chess::{CO_CHESS, CO_SQUARES, PAIRS};
use super::conversion_check;
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::rules::Info;
use crate::rules::cochess::{CoChess, Effect, MovesToVerify};
use crate::{Color, Kind, Piece, Step};

pub type Definition = CoChess<Conversion>;

pub struct Conversion;

impl Effect for Conversion {
    const INFO: &'static Info = &Info {
        name: "conversion",
        xboard_name: "conversion",
        title: "Conversion Chess",
        summary: &[
            PAIRS,
            CO_SQUARES,
            "An enemy piece on a co-square changes colour.",
            "A threat to convert the king is check.",
        ],
        most_pieces_of_a_color: 31,
        pawns_return: true,
        ..CO_CHESS
    };

    #[inline(always)]
    fn victims(board: &Board) -> Bitboard {
        board.color(!board.side()) - board.kind(Kind::King)
    }

    #[inline(always)]
    fn apply(board: &mut Board, victims: Bitboard, _step: Step, observer: &mut impl Observer) {
        for square in victims {
            board.affect(square, Piece::new(board.side(), board.piece_on(square).kind()), square, observer);
            board.revoke(RightSet::resting_on(square));
        }
    }

    #[inline(always)]
    fn is_threatened(board: &Board, color: Color) -> bool {
        conversion_check::is_in_check(board, color)
    }

    fn threats(board: &Board) -> Vec<Step> {
        conversion_check::checking_moves(board)
    }

    #[inline(always)]
    fn moves_to_verify(board: &Board) -> MovesToVerify {
        conversion_check::moves_to_verify(board)
    }
}
