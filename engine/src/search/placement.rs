//! The later steps of a turn: placing pieces one at a time, on the few most promising squares.

use dilaram_movegen::internal::{Board, Cpu, Rules, Selection};

use super::promise::promise;
use super::selectivity::Reduction;
use super::{Expect, Search, Window};
use crate::Bound;
use crate::history::History;
use crate::params::{PLACEMENT_PROOF_PIECES, Params};
use crate::score::{INFINITE, MAX_EVAL, is_loss};
use crate::table::Entry;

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
                let pieces = board.waiting().len();
                let width = 1 + self.further_placements(depth, expect) / pieces as i32;
                // A proof can outlast the search, and the first iteration must leave a safe turn to play.
                let seeks_proof = pieces <= PLACEMENT_PROOF_PIECES && self.root_depth > 1;
                let own_expect = if expect == Expect::Pv { expect } else { expect.of_reply() };

                let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
                while let Some(step) = self.worker.steps.take_best(start) {
                    if tried >= width && !(is_loss(best_score) && seeks_proof) {
                        // A placement that was skipped might escape, so this is no proved loss.
                        best_score = best_score.max(-MAX_EVAL);
                        break;
                    }
                    let mut next = *board;
                    self.make(&mut next, step);
                    let reduction = (tried > 0).then_some(Reduction {
                        plies: self.params().placement_reduction,
                        surprise: INFINITE,
                    });
                    let score = self.search_step(&next, depth, reduction, window, own_expect);
                    self.unmake();
                    tried += 1;
                    if score > best_score && expect == Expect::Pv && (tried == 1 || score > window.alpha) {
                        self.extend_line(step);
                    }
                    best_score = best_score.max(score);
                    if score > window.alpha {
                        (window.alpha, best) = (score, Some(step));
                    } else if depth > 0 {
                        let (bonus, weight) =
                            (History::bonus(depth, self.params()), self.params().placement_malus_weight);
                        self.worker.history.reward_placement(board, step, -Params::weighted(bonus, weight));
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

    /// How many are tried after the first, if one piece waits.
    #[inline(always)]
    fn further_placements(&self, depth: i32, expect: Expect) -> i32 {
        let params = self.params();
        let sixteenths =
            (params.placement_width_base + params.placement_width_growth * depth) * i32::from(depth >= 0);
        sixteenths * if expect == Expect::Pv { params.placement_pv_multiple } else { 1 } / 16
    }

    /// Puts the placements on the step stack, and returns where they start.
    #[inline(always)]
    fn rank_placements(&mut self, board: &Board) -> usize {
        let hash_step = self.probe(board).and_then(|entry| entry.step);
        let start = self.worker.steps.len();
        self.generate(board, Selection::ALL);
        let (history, values, params) = (&self.worker.history, &self.worker.values, &self.worker.params);
        self.worker.steps.rank(
            start,
            #[inline(always)]
            |step| match Some(step) == hash_step {
                true => i32::MAX,
                false => {
                    promise::<R>(values, params, board, step)
                        + Params::weighted(history.placement(board, step), params.placement_history_weight)
                }
            },
        );
        start
    }
}
