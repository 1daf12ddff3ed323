use super::chess::{CO_CHESS, CO_SQUARES, PAIRS};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::rules::Info;
use crate::rules::cochess::{CoChess, Effect, MovesToVerify};
use crate::{Affected, Kind, Step};

pub type Definition = CoChess<Removal>;

pub struct Removal;

impl Effect for Removal {
    const INFO: &'static Info = &Info {
        name: "removal",
        xboard_name: "removal",
        title: "Removal Chess",
        summary: &[PAIRS, CO_SQUARES, "An enemy piece on a co-square, but never the king, is removed."],
        ..CO_CHESS
    };

    fn victims(board: &Board) -> Bitboard {
        board.color(!board.side()) - board.kind(Kind::King)
    }

    fn apply(board: &mut Board, victims: Bitboard, _step: Step, observer: &mut impl Observer) {
        for square in victims {
            let piece = board.take(square, observer);
            // This is what names the piece in SAN and marks its square on the browser's board.
            observer.affected(Affected { from: square, before: piece, to: square, after: piece });
            board.revoke(RightSet::resting_on(square));
        }
    }

    /// Removing a piece can open a line to the mover's own king.
    fn moves_to_verify(board: &Board) -> MovesToVerify {
        MovesToVerify { victims: Self::victims(board), ..MovesToVerify::default() }
    }
}
