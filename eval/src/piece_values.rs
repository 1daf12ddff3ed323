//! What the pieces are worth, for ordering moves and playing out exchanges.

use dilaram_movegen::{Color, Kind, Piece, Variant};

use crate::handcrafted;

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct PieceValues {
    /// In the evaluation's units, by [`Piece::index`].
    values: [i16; Piece::INDICES],
    ascending: [Kind; 6],
}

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
        let mut ascending = Kind::ALL;
        ascending.sort_by_key(|&kind| (kind == Kind::King, values[kind as usize]));
        Self { values, ascending }
    }

    pub fn to_list(&self) -> [i16; 12] {
        Self::listed().map(|piece| self.values[piece.index()])
    }

    /// The kinds from the least valuable to the most, and then the king.
    #[inline(always)]
    pub fn ascending(&self) -> [Kind; 6] {
        self.ascending
    }

    #[inline(always)]
    pub fn of(&self, piece: Piece) -> i32 {
        self.values[piece.index()].into()
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> i32 {
        self.values[kind as usize].into()
    }
}
