//! Correction history: how far searches have differed from the static evaluation in similar positions. All threads
//! share it.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Kind};

use crate::history::{PieceTo, with_gravity};
use crate::params::{CORRECTION_LIMIT, CORRECTION_MAX_BONUS, Params};
use crate::platform::wide_product;

const SLOTS: usize = 4096;

/// Four tables, keyed by the pawns, White's other pieces, Black's other pieces and the last move, and then by the
/// side to move.
pub struct CorrectionHistory([[[AtomicI16; 2]; SLOTS]; 4]);

impl CorrectionHistory {
    pub fn new() -> Box<Self> {
        Box::new(Self([const { [const { [const { AtomicI16::new(0) }; _] }; _] }; _]))
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn correction(&self, board: &Board, last: PieceTo, params: &Params) -> i32 {
        let mut total = 0;
        for (table, slot) in self.0.iter().zip(slots(board, last)) {
            total += i32::from(table[slot][board.side() as usize].load(Relaxed));
        }
        Params::weighted(total, params.correction_weight)
    }

    #[inline(always)]
    pub fn update(&self, board: &Board, last: PieceTo, error: i32, depth: i32, params: &Params) {
        // Mate scores would overflow the product.
        let size = (error * depth).clamp(i16::MIN.into(), i16::MAX.into());
        let bonus = Params::weighted(size, params.correction_bonus_weight);
        let bonus = bonus.clamp(-CORRECTION_MAX_BONUS, CORRECTION_MAX_BONUS);
        for (table, slot) in self.0.iter().zip(slots(board, last)) {
            // A race loses one update, which costs less than a locked instruction would.
            let average = &table[slot][board.side() as usize];
            average.store(with_gravity(average.load(Relaxed), bonus, CORRECTION_LIMIT), Relaxed);
        }
    }
}

#[inline(always)]
fn slots(board: &Board, last: PieceTo) -> [usize; 4] {
    let slot = |squares: u64| {
        let product = wide_product(squares, 0x9e37_79b9_7f4a_7c15);
        (product as u64 ^ (product >> 64) as u64) as usize % SLOTS
    };
    let pawns = board.kind(Kind::Pawn);
    [
        slot(pawns.0.wrapping_add(board.pieces(Color::White, Kind::Pawn).0.rotate_left(29))),
        slot((board.color(Color::White) - pawns).0),
        slot((board.color(Color::Black) - pawns).0),
        last.index(),
    ]
}
