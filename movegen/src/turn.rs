//! Moves: a `Step` moves one piece, and a `Turn` is a whole move, with any Transchess transports.

use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use crate::{Kind, Piece, Square};

/// One piece going from one square to another: a move, or the placing of a transported piece.
///
/// Castling is the king's step. Displays in coordinates: `e2e3`, `a7a8q`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step(NonZeroU16);

impl Step {
    /// Always set, so that an `Option<Step>` fits in 16 bits.
    const PRESENT: u16 = 1 << 15;

    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Self {
        Self::from_bits(from.index() as u16 | (to.index() as u16) << 6 | Self::PRESENT).unwrap()
    }

    /// This step with a promotion: the moving pawn's, or that of the overloaded pawns it restores.
    #[inline(always)]
    pub const fn promoting(self, kind: Kind) -> Self {
        Self::from_bits(self.bits() & !(7 << 12) | (kind as u16) << 12).unwrap()
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.bits() as u32)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.bits() as u32 >> 6)
    }

    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        match self.bits() >> 12 & 7 {
            0 => None,
            kind => Some(Kind::from_index(kind as u8)),
        }
    }

    /// The step packed into 16 bits that are never all zero, as for a transposition table. The packing may
    /// change between releases.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Unpacks [`Step::bits`]. Zero gives `None`.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter().to_ascii_lowercase()))
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A whole move: one step, then in Transchess any transports, in ascending order of the squares
/// they leave. Displays in coordinates: `e2e3`, `g1f3,f1d5`.
///
/// ```
/// use dilaram_movegen::Turn;
///
/// let turn: Turn = "g1f3,f1d5".parse()?;
/// assert_eq!((turn.first().to().to_string(), turn.steps().len()), ("f3".into(), 2));
/// # Ok::<(), dilaram_movegen::MoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Turn(ArrayVec<Step, { Turn::MAX_STEPS }>);

impl Turn {
    /// A move and a transport of every piece but the kings.
    pub(crate) const MAX_STEPS: usize = 31;

    /// The turn made of `steps`, unless there are none or more than any turn has.
    /// Whether it is legal is judged when it is played.
    pub fn new(steps: &[Step]) -> Option<Self> {
        ArrayVec::try_from(steps).ok().filter(|steps| !steps.is_empty()).map(Self)
    }

    /// The null move, which annotators write to show a threat. Only
    /// [`Position::play_or_pass`](crate::Position::play_or_pass) accepts it.
    pub fn null() -> Self {
        Step::new(Square::at(0, 0), Square::at(0, 0)).into()
    }

    /// Whether this is [`Turn::null`].
    pub fn is_null(&self) -> bool {
        *self == Self::null()
    }

    /// The move itself, without its transports.
    pub fn first(&self) -> Step {
        self.0[0]
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }
}

impl From<Step> for Turn {
    fn from(step: Step) -> Self {
        Self(ArrayVec::from_iter([step]))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.first())?;
        self.0[1..].iter().try_for_each(|step| write!(f, ",{step}"))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a co-effect did to one piece. `to` differs from `from` only in a transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Affected {
    pub from: Square,
    pub before: Piece,
    pub to: Square,
    pub after: Piece,
    /// Whether the piece was taken off the board. `after` is then the same as `before`.
    pub is_removed: bool,
}
