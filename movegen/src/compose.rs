//! Boards built piece by piece, unchecked, for code that walks through every position of an ending.

use crate::board::Board;
use crate::rights::RightSet;
use crate::{Color, Piece, Square};

impl Board {
    /// A board with no pieces. `leaps` says whether White's king, and Black's, will have its leap.
    #[inline]
    pub fn without_pieces(side: Color, leaps: [bool; 2]) -> Self {
        let mut board = Self::EMPTY;
        let holders = Color::ALL.into_iter().filter(|&color| leaps[color as usize]);
        board.set_rights(holders.map(RightSet::leap).fold(RightSet::NONE, RightSet::with));
        if side == Color::Black {
            board.pass();
        }
        board
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn add_piece(&mut self, piece: Piece, square: Square) {
        self.put(piece, square, &mut ());
    }

    /// Whether either side may still castle or leap.
    #[inline(always)]
    pub fn has_rights(&self) -> bool {
        self.rights() != RightSet::NONE
    }
}
