//! What the pieces are worth, for ordering moves and playing out exchanges.

use dilaram_movegen::{Color, Kind, Piece, Variant};

use crate::handcrafted;

/// In the evaluation's units, by [`Piece::index`].
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct PieceValues([i16; Piece::INDICES]);

impl PieceValues {
    /// White's pieces from the pawn to the king, then the same overloaded.
    pub fn listed() -> [Piece; 12] {
        std::array::from_fn(|index| {
            let piece = Piece::new(Color::White, Kind::ALL[index % 6]);
            if index < 6 { piece } else { piece.overloaded() }
        })
    }

    pub fn handcrafted(game: Variant) -> Self {
        Self::from_list(Self::listed().map(|piece| handcrafted::value_in(game.family(), piece) as i16))
    }

    /// In the order of [`PieceValues::listed`].
    pub fn from_list(list: [i16; 12]) -> Self {
        let mut values = [0; Piece::INDICES];
        for (white, value) in Self::listed().into_iter().zip(list) {
            let black = Piece::new(Color::Black, white.kind());
            values[white.index()] = value;
            values[if white.is_overloaded() { black.overloaded() } else { black }.index()] = value;
        }
        Self(values)
    }

    pub fn to_list(&self) -> [i16; 12] {
        Self::listed().map(|piece| self.0[piece.index()])
    }

    #[inline(always)]
    pub fn of(&self, piece: Piece) -> i32 {
        self.0[piece.index()].into()
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> i32 {
        self.0[kind as usize].into()
    }
}
