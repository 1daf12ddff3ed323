//! Counts a side's moves, and estimates the work of refuting them all.

use dilaram_movegen::internal::{Bitboard, Board, Sink};
use dilaram_movegen::{Square, Step};

/// Most defences change nothing, and fail to the same threat. A flight of the king or a capture seldom does, so each
/// counts as this many more.
const FLIGHT_WEIGHT: u32 = 16;
const CAPTURE_WEIGHT: u32 = 6;

pub struct Mobility {
    king: Square,
    occupied: Bitboard,
    pub steps: u32,
    flights: u32,
    captures: u32,
}

impl Mobility {
    /// Ready to receive the moves of `board`.
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        Self { king: board.king(board.side()), occupied: board.occupied(), steps: 0, flights: 0, captures: 0 }
    }

    /// The first proof number of a node in which the defender has these moves.
    #[inline(always)]
    pub fn resistance(&self) -> u32 {
        self.steps + FLIGHT_WEIGHT * self.flights + CAPTURE_WEIGHT * self.captures
    }

    #[inline(always)]
    fn add(&mut self, targets: Bitboard) {
        self.steps += targets.len();
        self.captures += (targets & self.occupied).len();
    }
}

impl Sink for Mobility {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.piece_moves(step.from(), Bitboard::of(step.to()));
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        self.add(targets);
        if from == self.king {
            self.flights += targets.len();
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _offset: i8) {
        self.add(targets);
    }
}
