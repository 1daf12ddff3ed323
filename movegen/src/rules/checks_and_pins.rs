//! Check evasion masks and pins, which let the generator produce only legal moves.

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::{Square, attacks};

/// The limits that checks and pins put on the pieces other than the king.
#[derive(Clone, Copy)]
pub struct ChecksAndPins {
    pub king: Square,
    /// The squares that answer every check; all squares if there is none.
    pub evasions: Bitboard,
    /// Pieces of either colour that stand alone between the king and an enemy slider.
    pub pinned: Bitboard,
}

impl ChecksAndPins {
    /// `leapers` are the enemy leapers that give check. `snipers` are the enemy sliders that would give check
    /// on an empty board.
    #[inline(always)]
    pub fn new(board: &Board, king: Square, leapers: Bitboard, snipers: Bitboard) -> Self {
        let mut evasions = if leapers.any() { leapers.when(!leapers.several()) } else { Bitboard::FULL };
        let mut pinned = Bitboard::EMPTY;
        for sniper in snipers {
            let line = attacks::between(king, sniper);
            let blockers = line & board.occupied();
            if blockers.is_empty() {
                evasions &= line | Bitboard::of(sniper);
            }
            pinned |= blockers.when(!blockers.several());
        }
        Self { king, evasions, pinned }
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.evasions != Bitboard::FULL
    }

    /// Where the piece on `from` may go without leaving the king attacked.
    #[inline(always)]
    pub fn allowed(&self, from: Square) -> Bitboard {
        if self.pinned.has(from) { self.evasions & attacks::ray(self.king, from) } else { self.evasions }
    }
}
