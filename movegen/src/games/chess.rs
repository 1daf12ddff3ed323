//! FIDE chess, defined as co-chess with no effect.

use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rules::cochess::{CoChess, Effect};
use crate::rules::{Info, Rights, fide};
use crate::{Family, Kind, Step};

/// With no victims, the compiler removes all of co-chess from this type's code.
pub type Definition = CoChess<Chess>;

pub struct Chess;

/// The defaults of a co-chess game.
pub const CO_CHESS: Info = Info { family: Family::CoChess, ..*Chess::INFO };

pub const PAIRS: &str = "As chess, but knights, bishops, rooks and queens each pair with their own kind, and the \
                         king with its queens.";
pub const CO_SQUARES: &str =
    "A piece that has moved spans a rectangle with each partner. The other two corners are its co-squares.";

impl Effect for Chess {
    const INFO: &'static Info = &Info {
        name: "chess",
        xboard_name: "normal",
        title: "Chess",
        summary: &[
            "Chess by the FIDE Laws.",
            "A third repetition, or fifty moves without a capture or a pawn's move, draws without a claim.",
        ],
        notice: None,
        family: Family::Chess,
        arrays: &[("standard", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")],
        rights: Rights::Castling,
        clock_limit: 100,
        stalemate_loses: false,
        baring_loses: false,
        most_pieces_of_a_color: 16,
        has_overloaded_pieces: false,
        pawns_return: false,
        multi_step: false,
    };

    #[inline(always)]
    fn victims(_board: &Board) -> Bitboard {
        Bitboard::EMPTY
    }

    fn apply(_board: &mut Board, _victims: Bitboard, _step: Step, _observer: &mut impl Observer) {}

    /// Bishops that all stand on one colour draw only in chess. In co-chess they pair, and can act on squares
    /// of the other colour.
    #[inline(always)]
    fn is_dead(board: &Board) -> bool {
        let bishops = board.kind(Kind::Bishop);
        let are_alike = (bishops & Bitboard::DARK).is_empty() || (bishops - Bitboard::DARK).is_empty();
        fide::lacks_mating_pieces(board) || board.occupied() == bishops | board.kind(Kind::King) && are_alike
    }
}
