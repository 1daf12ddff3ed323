//! The squares of the board.

use std::fmt;

use crate::Color;

/// One of the 64 squares, ordered a1, b1 ... h8.
///
/// ```
/// use dilaram_movegen::Square;
///
/// let square = Square::parse("e4").unwrap();
/// assert_eq!((square.file(), square.rank(), square.index()), (4, 3, 28));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self::at(file, rank)) } else { None }
    }

    /// The square that has this [`Square::index`].
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// Reads a name such as `e4`.
    pub fn parse(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    /// Every square in ascending order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 0 for a1 up to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check on every table.
        (self.0 & 63) as usize
    }

    /// 0 for the a-file up to 7 for the h-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for White's first rank up to 7 for Black's.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self(rank * 8 + file)
    }

    #[inline(always)]
    pub(crate) const fn from_low_bits(bits: u32) -> Self {
        Self(bits as u8 & 63)
    }

    #[inline(always)]
    pub(crate) const fn offset(self, by: i8) -> Self {
        Self(self.0.wrapping_add_signed(by) & 63)
    }

    /// The square as `color` sees it, with its own first rank at the bottom.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Self {
        Self(self.0 ^ (color as u8 * 56))
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
