//! Bitboards: sets of squares, one bit for each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use crate::{Color, Square};

/// A set of squares. `a - b` is the set difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(!0);
    pub const END_RANKS: Self = Self(0xff00_0000_0000_00ff);
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);
    pub const A_FILE: Self = Self(0x0101_0101_0101_0101);
    pub const H_FILE: Self = Self::file(7);

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(Self::A_FILE.0 << file)
    }

    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// A rank counted from `color`'s side.
    #[inline(always)]
    pub const fn rank_of(color: Color, rank: u8) -> Self {
        Self::rank(rank ^ (7 * color as u8))
    }

    /// This set if `condition` holds, else the empty one.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn has(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The lowest square, or a1 for the empty set.
    #[inline(always)]
    pub const fn first(self) -> Square {
        Square::from_low_bits(self.0.trailing_zeros())
    }

    /// Adds `by` to every square's index. The caller keeps squares from crossing an edge.
    #[inline(always)]
    pub const fn shifted(self, by: i8) -> Self {
        Self(self.0.rotate_left(by as u32))
    }

    /// The whole files through those squares of the set that are on `rank`.
    #[inline(always)]
    pub const fn files_through(self, rank: u8) -> Self {
        Self((self.0 >> (8 * rank) & 0xff) * Self::A_FILE.0)
    }

    /// The whole ranks through those squares of the set that are on `file`.
    #[inline(always)]
    pub const fn ranks_through(self, file: u8) -> Self {
        Self((self.0 >> file & Self::A_FILE.0) * 0xff)
    }

    /// The whole files that have a square of the set.
    #[inline(always)]
    pub const fn files(self) -> Self {
        let halves = self.0 | self.0 >> 32;
        let quarters = halves | halves >> 16;
        Self(quarters | quarters >> 8).files_through(0)
    }

    /// The whole ranks that have a square of the set.
    #[inline(always)]
    pub const fn ranks(self) -> Self {
        let halves = self.0 | self.0 >> 4;
        let quarters = halves | halves >> 2;
        Self(quarters | quarters >> 1).ranks_through(0)
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $op for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }

        impl $assign for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a ^ (a & b));

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a [`Bitboard`] in ascending order.
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Bitboard(self.0).first();
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self.0)
    }
}
