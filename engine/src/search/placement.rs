//! The later steps of a turn: placing men one at a time, on the few most promising squares.

use dilaram_eval::{Values, plain};
use dilaram_movegen::internal::{Bitboard, Board, Cpu, Rules, Selection, attacks};
use dilaram_movegen::{Kind, Piece, Square, Step};

use super::selectivity::Reduction;
use super::{Expect, Search, Window};
use crate::Bound;
use crate::history::History;
use crate::params::{PLACEMENT_PROOF_MEN, PLACEMENT_REDUCTION};
use crate::score::{INFINITE, MAX_EVAL, is_loss};
use crate::table::Entry;

/// What attacking a king counts for, beside the values of other men.
const KING_AS_PREY: i32 = 500;
/// The share of a man's value that an attack on it is worth, if its owner moves first.
const THREAT_DIVISOR: i32 = 6;
const HISTORY_DIVISOR: i32 = 32;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Finishes a turn. `depth` and `expect` are for the position after it; the window and the score are
    /// those of the side that is placing.
    #[inline(always)]
    pub(super) fn place(&mut self, board: &Board, depth: i32, mut window: Window, expect: Expect) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                if self.is_at_max_height() {
                    return self.evaluate(board);
                }
                let start = self.rank_placements(board);
                let men = board.waiting().len();
                let width = 1 + (depth + 1).max(0) * if expect == Expect::Pv { 4 } else { 1 } / men as i32;
                let own_expect = if expect == Expect::Pv { expect } else { expect.of_reply() };

                let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
                while let Some(step) = self.worker.steps.take_best(start) {
                    if tried >= width && !(is_loss(best_score) && men <= PLACEMENT_PROOF_MEN) {
                        // A placement that was skipped might escape, so this is no proved loss.
                        best_score = best_score.max(-MAX_EVAL);
                        break;
                    }
                    let mut next = *board;
                    self.make(&mut next, step);
                    let reduction =
                        (tried > 0).then_some(Reduction { plies: PLACEMENT_REDUCTION, surprise: INFINITE });
                    let score = self.search_step(&next, depth, reduction, window, own_expect);
                    self.unmake();
                    tried += 1;
                    if score > best_score && expect == Expect::Pv && (tried == 1 || score > window.alpha) {
                        self.extend_line(step);
                    }
                    best_score = best_score.max(score);
                    if score > window.alpha {
                        (window.alpha, best) = (score, Some(step));
                    }
                    if score >= window.beta || self.worker.is_stopped {
                        break;
                    }
                }
                self.worker.steps.truncate(start);

                if let Some(step) = best.filter(|_| depth > 0 && !self.worker.is_stopped) {
                    let bonus = History::bonus(depth, self.params());
                    self.worker.history.reward_placement(board, step, bonus);
                    self.store(
                        board,
                        Entry { step: best, score: best_score, depth, bound: Bound::Lower, was_pv: false },
                    );
                }
                best_score
            },
        )
    }

    /// Puts the placements on the step stack, and returns where they start.
    #[inline(always)]
    fn rank_placements(&mut self, board: &Board) -> usize {
        let hash_step = self.probe(board).and_then(|entry| entry.step);
        let start = self.worker.steps.len();
        self.generate(board, Selection::ALL);
        let (history, values) = (&self.worker.history, &self.worker.values);
        self.worker.steps.rank(
            start,
            #[inline(always)]
            |step| match Some(step) == hash_step {
                true => i32::MAX,
                false => promise::<R>(values, board, step) + history.placement(board, step) / HISTORY_DIVISOR,
            },
        );
        start
    }
}

/// A guess at what a placement is worth to the side that makes it. The other side moves next.
#[inline(always)]
fn promise<R: Rules>(values: &Values, board: &Board, step: Step) -> i32 {
    let (man, to) = (board.man(step.from()), step.to());
    let occupied = board.occupied() - board.waiting();
    let prey = (reach::<R>(man, to, occupied) & occupied & board.color(!man.color()))
        .into_iter()
        .map(|square| board.man(square).kind());
    let prey = prey.map(|kind| if kind == Kind::King { KING_AS_PREY } else { values.of_kind(kind) });
    let prey = prey.max().unwrap_or(0);
    let attackers: Bitboard = R::attackers(board, to, occupied) & occupied;
    let danger = if (attackers & board.color(!man.color())).any() { values.of(man) } else { 0 };

    if man.color() == board.side() {
        plain::placement::<R>(man, to) + prey / THREAT_DIVISOR - danger
    } else {
        -plain::placement::<R>(man, to) - prey / 2 + danger / THREAT_DIVISOR
    }
}

/// The squares that `man` would attack from `square`.
#[inline(always)]
pub(super) fn reach<R: Rules>(man: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match man.kind() {
        Kind::Pawn => attacks::pawn(man.color(), square),
        kind => R::attacks(kind, square, occupied),
    }
}
