//! The 16 symmetries of a position: rotations, reflections and the exchange of colours.

use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Color, Piece, Square};

/// A rotation or reflection of the board, with or without an exchange of colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);

    const MIRROR_FILES: u8 = 1;
    const MIRROR_RANKS: u8 = 2;
    const TRANSPOSE: u8 = 4;
    /// Also mirrors the ranks, so that pawns still go forward.
    const SWAP_COLORS: u8 = 8;

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    pub fn suits_pawns(self, may_mirror: bool) -> bool {
        self.0 & !Self::SWAP_COLORS <= Self::MIRROR_FILES * u8::from(may_mirror)
    }

    #[inline]
    pub fn swaps_colors(self) -> bool {
        self.0 & Self::SWAP_COLORS != 0
    }

    #[inline]
    pub fn color(self, color: Color) -> Color {
        if self.swaps_colors() { !color } else { color }
    }

    #[inline]
    pub fn square(self, square: Square) -> Square {
        let mut index = square.index();
        if self.0 & Self::MIRROR_FILES != 0 {
            index ^= 7;
        }
        if (self.0 & Self::MIRROR_RANKS != 0) != self.swaps_colors() {
            index ^= 56;
        }
        if self.0 & Self::TRANSPOSE != 0 {
            index = (index >> 3 | index << 3) & 63;
        }
        Bitboard(1 << index).first()
    }

    /// The image of a board's pieces, leaps and side to move.
    pub fn board(self, board: &Board) -> Board {
        let leaps = Color::ALL.map(|color| board.has_leap(self.color(color)));
        let mut image = Board::without_pieces(board.variant(), self.color(board.side()), leaps);
        for square in board.occupied() {
            let old = board.piece_on(square);
            let piece = Piece::new(self.color(old.color()), old.kind());
            image
                .add_piece(if old.is_overloaded() { piece.overloaded() } else { piece }, self.square(square));
        }
        image
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        // The images of a1 and b1 fix those of all squares.
        let undoes = |other: &Self| {
            other.swaps_colors() == self.swaps_colors()
                && Square::all().take(2).all(|square| other.square(self.square(square)) == square)
        };
        Self::all().find(undoes).expect("symmetries form a group")
    }
}
