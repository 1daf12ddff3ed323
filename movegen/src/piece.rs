//! Colours, kinds of piece, and pieces.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{Neg, Not};

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// `white` or `black`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }

    /// Converts a score from this side's point of view to White's, or back.
    pub fn for_white<T: Neg<Output = T>>(self, score: T) -> T {
        if self == Self::White { score } else { -score }
    }

    /// What a pawn's step adds to its square's index.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A kind of piece. In the shatranj family `Bishop` is the alfil and `Queen` the ferz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    /// Every kind, from the pawn to the king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    /// The capital letter that FEN and SAN use.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Self {
        match index {
            0 => Self::Pawn,
            1 => Self::Knight,
            2 => Self::Bishop,
            3 => Self::Rook,
            4 => Self::Queen,
            _ => Self::King,
        }
    }
}

/// A piece: its colour, its kind and whether it is overloaded. Displays as in FEN.
///
/// ```
/// use dilaram_movegen::{Color, Kind, Piece};
///
/// let rook = Piece::new(Color::Black, Kind::Rook);
/// assert_eq!([rook.to_string(), rook.overloaded().to_string()], ["r", "r~"]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    const KIND: u8 = 7;
    const BLACK: u8 = 8;
    const OVERLOADED: u8 = 16;
    /// Always set, so that an `Option<Piece>` fits in a byte.
    const PRESENT: u8 = 128;

    /// The number of values that [`Piece::index`] can take.
    pub const INDICES: usize = 32;

    /// A piece that is not overloaded.
    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        Self::from_bits(kind as u8 | (color as u8 * Self::BLACK))
    }

    #[inline(always)]
    const fn from_bits(bits: u8) -> Self {
        Self(NonZeroU8::new(bits | Self::PRESENT).unwrap())
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::from_index(self.0.get() & Self::KIND)
    }

    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & Self::BLACK == 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub const fn is_overloaded(self) -> bool {
        self.0.get() & Self::OVERLOADED != 0
    }

    /// This piece without the power to capture, as in O/R Chess.
    #[inline(always)]
    pub const fn overloaded(self) -> Self {
        Self::from_bits(self.0.get() | Self::OVERLOADED)
    }

    /// An index into arrays: the kind, plus 8 if black, plus 16 if overloaded.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::INDICES
    }
}

impl Piece {
    /// The piece as a FEN has it.
    #[inline]
    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        let letter = match self.color() {
            Color::White => self.kind().letter(),
            Color::Black => self.kind().letter().to_ascii_lowercase(),
        };
        [letter].into_iter().chain(self.is_overloaded().then_some('~'))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letters().try_for_each(|letter| fmt::Write::write_char(f, letter))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
