//! Castling rights, and the king's right to leap.

use crate::{Color, Square};

/// The side of the board that a king castles towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    /// The king's, then the queen's.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];
}

/// Castling or leap rights. No game has both, so they share their bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RightSet(u8);

impl RightSet {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn castling(color: Color, wing: Wing) -> Self {
        Self(1 << (2 * color as u8 + wing as u8))
    }

    #[inline(always)]
    pub const fn leap(color: Color) -> Self {
        Self::castling(color, Wing::King)
    }

    /// The castling rights that are lost when the piece on `square` moves, is captured or is converted.
    #[inline(always)]
    pub fn resting_on(square: Square) -> Self {
        static RESTING_ON: [u8; 64] = {
            let mut rights = [0; 64];
            (rights[0], rights[4], rights[7]) = (0b0010, 0b0011, 0b0001);
            (rights[56], rights[60], rights[63]) = (0b1000, 0b1100, 0b0100);
            rights
        };
        Self(RESTING_ON[square.index()])
    }

    #[inline(always)]
    pub const fn has(self, right: Self) -> bool {
        self.0 & right.0 != 0
    }

    #[inline(always)]
    pub const fn with(self, rights: Self) -> Self {
        Self(self.0 | rights.0)
    }

    #[inline(always)]
    pub const fn without(self, rights: Self) -> Self {
        Self(self.0 & !rights.0)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }
}
