//! Chaturanga: promotion by file, no baring rule, and a leap that a check removes.

use super::shatranj::PIECES;
use super::shatranj_leap::{LEAP, ShatranjLeap};
use crate::board::Board;
use crate::rules::Info;
use crate::rules::shatranj_family::{FamilyMember, ShatranjFamily};
use crate::{Kind, Square};

pub type Definition = ShatranjFamily<Chaturanga>;

pub struct Chaturanga;

impl FamilyMember for Chaturanga {
    const INFO: &'static Info = &Info {
        name: "chaturanga",
        xboard_name: "chaturanga",
        title: "Chaturanga",
        summary: &[
            PIECES,
            LEAP,
            "A king that is checked loses its leap for good. There is no castling and no double step.",
            "A pawn promotes to the piece that began on the square it reaches, if its side has fewer of them \
             than at the start. Otherwise it waits.",
            "Mate and stalemate win. A bare king plays on, and so do two while either has its leap.",
        ],
        baring_loses: false,
        ..*ShatranjLeap::INFO
    };

    const CHECK_TAKES_LEAP: bool = true;

    #[inline(always)]
    fn promotion(board: &Board, square: Square) -> Option<Kind> {
        let (kind, at_start) = match square.file() {
            0 | 7 => (Kind::Rook, 2),
            1 | 6 => (Kind::Knight, 2),
            2 | 5 => (Kind::Bishop, 2),
            3 => (Kind::Queen, 1),
            _ => return None,
        };
        (board.pieces(board.side(), kind).len() < at_start).then_some(kind)
    }
}
