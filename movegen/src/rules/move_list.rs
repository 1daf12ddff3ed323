//! Move lists and counters, and the selection of noisy or quiet moves for staged generation.

use arrayvec::ArrayVec;

use crate::bitboard::Bitboard;
use crate::{Square, Step};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Steps that gain material: captures, promotions, restorations, and converting, overloading or removing an enemy.
    Noisy,
    /// All the others.
    Quiet,
}

#[derive(Clone, Copy)]
pub struct Selection {
    pub wanted: Wanted,
    /// Only the pieces on these squares move.
    pub origins: Bitboard,
}

impl Selection {
    pub const ALL: Self = Self { wanted: Wanted::All, origins: Bitboard::FULL };
    pub const NOISY: Self = Self { wanted: Wanted::Noisy, ..Self::ALL };
    pub const QUIET: Self = Self { wanted: Wanted::Quiet, ..Self::ALL };

    /// The wanted targets of a piece whose noisy moves are those to `noisy`.
    #[inline(always)]
    pub(crate) fn targets(self, noisy: Bitboard) -> Bitboard {
        noisy.when(self.admits(true)) | (!noisy).when(self.admits(false))
    }

    #[inline(always)]
    pub(crate) fn admits(self, noisy: bool) -> bool {
        self.wanted != if noisy { Wanted::Quiet } else { Wanted::Noisy }
    }
}

impl From<Bitboard> for Selection {
    /// Every step of the pieces on `origins`.
    #[inline(always)]
    fn from(origins: Bitboard) -> Self {
        Self { origins, ..Self::ALL }
    }
}

/// Receives generated moves, a whole bitboard of targets at a time where it can.
pub trait Sink {
    fn step(&mut self, step: Step);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.step(Step::new(from, to));
        }
    }

    /// Pawns that each add `offset` to their square's index to reach one of `targets`.
    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, offset: i8) {
        for to in targets {
            self.step(Step::new(to.offset(-offset), to));
        }
    }
}

/// Sized for composed positions, with 31 pieces of one colour or four promotions to most moves.
pub type StepList = ArrayVec<Step, 1024>;

impl Sink for StepList {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.push(step);
    }
}

pub struct Counter(pub u32);

impl Sink for Counter {
    #[inline(always)]
    fn step(&mut self, _step: Step) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _from: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _offset: i8) {
        self.0 += targets.len();
    }
}
