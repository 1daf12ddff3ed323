//! Perft: counts the sequences of legal moves, to test the move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::Position;
use crate::board::Board;
use crate::cpu::{Cpu, Job};
use crate::internal::PositionExt;
use crate::rules::{Counter, Rules, Selection, StepList};

/// A bound on the recursion, far beyond any depth that can be counted.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// Counts the sequences of `depth` legal turns. `None` if `stop` was raised or `depth` is over the limit.
pub fn perft(position: &Position, depth: u32, stop: &AtomicBool) -> Option<u64> {
    let count = match depth {
        0 => 1,
        1..=MAX_PERFT_DEPTH => Perft { board: position.board(), depth, stop }.dispatch(position.variant()),
        _ => return None,
    };
    (!stop.load(Ordering::Relaxed)).then_some(count)
}

struct Perft<'a> {
    board: &'a Board,
    depth: u32,
    stop: &'a AtomicBool,
}

impl Job for Perft<'_> {
    type Output = u64;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> u64 {
        count::<R, C>(cpu, self.board, self.depth, self.stop)
    }
}

#[inline(always)]
fn count<R: Rules, C: Cpu>(cpu: C, board: &Board, depth: u32, stop: &AtomicBool) -> u64 {
    cpu.run(
        #[inline(always)]
        move || {
            if stop.load(Ordering::Relaxed) {
                return 0;
            }
            let mut steps = StepList::new();
            R::generate(board, Selection::ALL, &mut steps);
            if depth == 1 && R::IS_MULTI_STEP && ends_turn(board) {
                return steps.len() as u64;
            }
            let mut total = 0;
            for &step in &steps {
                let mut next = *board;
                R::play(&mut next, step, &mut ());
                total += match depth - u32::from(!R::is_mid_turn(&next)) {
                    0 => 1,
                    1 if !R::IS_MULTI_STEP || ends_turn(&next) => {
                        let mut counter = Counter(0);
                        R::generate(&next, Selection::ALL, &mut counter);
                        u64::from(counter.0)
                    }
                    depth => count::<R, C>(cpu, &next, depth, stop),
                };
            }
            total
        },
    )
}

/// Whether every step from here is the last of its turn.
#[inline(always)]
fn ends_turn(board: &Board) -> bool {
    board.waiting().len() == 1
}
