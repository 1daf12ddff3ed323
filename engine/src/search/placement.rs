//! The search of a Transchess turn's placements. Pieces are placed one at a time, and only the best few squares are
//! tried for each.

use dilaram_movegen::internal::{Board, Cpu, Rules, Selection};

use super::late_move_reductions::Reduction;
use super::placement_ordering::PlacementOrdering;
use super::{NodeType, Search, Window};
use crate::Bound;
use crate::history::History;
use crate::params::{PLACEMENT_PROOF_PIECES, Params};
use crate::score::{INFINITE, MAX_EVAL, is_loss};
use crate::transposition::TtEntry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Finishes a turn. `depth` and `node_type` are for the position after it; the window and the score are
    /// those of the side that is placing.
    #[inline(always)]
    pub(super) fn search_placements(
        &mut self,
        board: &Board,
        depth: i32,
        mut window: Window,
        node_type: NodeType,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                if self.is_at_max_height() {
                    return self.evaluate(board);
                }
                let start = self.score_placements(board);
                let pieces = board.waiting().len();
                let width = 1 + self.further_placements(depth, node_type) / pieces as i32;
                // Trying every placement can take longer than the whole search, so the first iteration never does.
                let seeks_proof = pieces <= PLACEMENT_PROOF_PIECES && self.root_depth > 1;
                let own_type = if node_type == NodeType::Pv { node_type } else { node_type.child() };

                let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
                while let Some(step) = self.thread.move_stack.take_best(start) {
                    if tried >= width && !(is_loss(best_score) && seeks_proof) {
                        // A placement that was skipped might escape, so this is no proved loss.
                        best_score = best_score.max(-MAX_EVAL);
                        break;
                    }
                    let mut next = *board;
                    self.make(&mut next, step);
                    let reduction = (tried > 0).then_some(Reduction {
                        plies: self.params().placement_reduction,
                        deeper_threshold: INFINITE,
                    });
                    let score = self.principal_variation_search(&next, depth, reduction, window, own_type);
                    self.unmake();
                    tried += 1;
                    if score > best_score && node_type == NodeType::Pv && (tried == 1 || score > window.alpha)
                    {
                        self.update_pv(step);
                    }
                    best_score = best_score.max(score);
                    if score > window.alpha {
                        (window.alpha, best) = (score, Some(step));
                    } else if depth > 0 {
                        let (bonus, weight) =
                            (History::bonus(depth, self.params()), self.params().placement_malus_weight);
                        self.thread.history.update_placement(board, step, -Params::weighted(bonus, weight));
                    }
                    if score >= window.beta || self.thread.is_stopped {
                        break;
                    }
                }
                self.thread.move_stack.truncate(start);

                if let Some(step) = best.filter(|_| depth > 0 && !self.thread.is_stopped) {
                    let bonus = History::bonus(depth, self.params());
                    self.thread.history.update_placement(board, step, bonus);
                    self.store_tt(
                        board,
                        TtEntry { step: best, score: best_score, depth, bound: Bound::Lower, was_pv: false },
                    );
                }
                best_score
            },
        )
    }

    /// How many more placements are tried after the first, when one piece is waiting to be placed.
    #[inline(always)]
    fn further_placements(&self, depth: i32, node_type: NodeType) -> i32 {
        let params = self.params();
        let sixteenths =
            (params.placement_width_base + params.placement_width_growth * depth) * i32::from(depth >= 0);
        sixteenths * if node_type == NodeType::Pv { params.placement_pv_multiple } else { 1 } / 16
    }

    /// Puts the placements on the move stack, and returns where they start.
    #[inline(always)]
    fn score_placements(&mut self, board: &Board) -> usize {
        let tt_step = self.probe_tt(board).and_then(|entry| entry.step);
        let start = self.thread.move_stack.len();
        self.generate(board, Selection::ALL);
        let (history, values, params) = (&self.thread.history, &self.thread.values, &self.thread.params);
        let ordering = PlacementOrdering::of::<R>(board, self.thread.evaluator.preview(board));
        self.thread.move_stack.score(
            start,
            #[inline(always)]
            |step| match Some(step) == tt_step {
                true => i32::MAX,
                false => {
                    ordering.score::<R>(values, params, step)
                        + Params::weighted(history.placement(board, step), params.placement_history_weight)
                }
            },
        );
        start
    }
}
