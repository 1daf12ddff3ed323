//! The pawn moves that all games share.

use super::Sink;
use super::checks_and_pins::ChecksAndPins;
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::{Square, attacks};

/// Pawns of the side to move, and what each may do besides its single step.
#[derive(Clone, Copy)]
pub struct Pawns {
    pub all: Bitboard,
    pub capturing: Bitboard,
    pub double_stepping: Bitboard,
}

impl Pawns {
    /// Where the pawn on `from` could go if its king were safe, en passant aside.
    #[inline(always)]
    pub fn reach(self, board: &Board, from: Square) -> Bitboard {
        let (us, empty) = (board.side(), !board.occupied());
        let single = Bitboard::of(from).shifted(us.forward()) & empty;
        let double = single.shifted(us.forward()).when(self.double_stepping.has(from)) & empty;
        let captures = attacks::pawn(us, from).when(self.capturing.has(from)) & board.color(!us);
        single | double | captures
    }

    /// Generates the moves to `targets` without promoting: the unpinned pawns all at once.
    #[inline(always)]
    pub fn generate(
        self,
        board: &Board,
        checks_and_pins: &ChecksAndPins,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) {
        let (forward, empty) = (board.side().forward(), !board.occupied());
        let free = self.all - checks_and_pins.pinned;
        let allowed = targets & checks_and_pins.evasions;

        let (capturing, prey) = (free & self.capturing, allowed & board.color(!board.side()));
        sink.pawns((capturing - Bitboard::A_FILE).shifted(forward - 1) & prey, forward - 1);
        sink.pawns((capturing - Bitboard::H_FILE).shifted(forward + 1) & prey, forward + 1);
        sink.pawns(free.shifted(forward) & empty & allowed, forward);
        let halfway = (free & self.double_stepping).shifted(forward) & empty;
        sink.pawns(halfway.shifted(forward) & empty & allowed, 2 * forward);

        for from in self.all & checks_and_pins.pinned {
            sink.piece_moves(from, self.reach(board, from) & checks_and_pins.allowed(from) & targets);
        }
    }
}
