//! A node's move loop, the principal variation search (PVS) of each move, and what is stored afterwards.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Board, Cpu, Rules, Wanted};

use super::late_move_reductions::Reduction;
use super::move_picker::PickedMove;
use super::node::Node;
use super::singular_extensions::Singularity;
use super::{NodeType, Search, Window};
use crate::Bound;
use crate::params::*;
use crate::score::{INFINITE, is_decisive, is_loss};
use crate::thread_data::QuietMove;
use crate::transposition::TtEntry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn move_loop(&mut self, node: &mut Node) -> i32 {
        let board = node.board;
        let tt_step = self.if_legal(board, node.tt_entry.and_then(|entry| entry.step), Wanted::All);
        let mut extension = 0;
        if let Some(step) = tt_step {
            // Singular extension and multi-cut.
            match self.singular_extension(node, step) {
                Singularity::Extension(plies) => extension = plies,
                Singularity::MultiCut(score) => return score,
            }
        } else if node.depth >= self.params().iir_min_depth
            && node.node_type != NodeType::All
            && node.excluded.is_none()
        {
            // Internal iterative reduction.
            node.depth -= 1;
        }

        let mut picker = self.move_picker(tt_step);
        let mut failed_low = ArrayVec::<PickedMove, 32>::new();
        let (mut best_score, mut best, mut move_count) = (-INFINITE, None, 0);
        while let Some(picked) = self.next_move(board, &node.threats, &mut picker) {
            if Some(picked.step) == node.excluded {
                continue;
            }
            move_count += 1;
            self.shared.tt.prefetch(board.likely_key_after(picked.step));
            let candidate = self.candidate(node, picked, move_count);

            // Pruning of moves. None is skipped until one is known not to lose, so a reported loss is real.
            let futility_value = self.futility_value(node, candidate);
            if !is_loss(best_score)
                && self.prunes_move(node, &mut picker, candidate, futility_value.is_some())
            {
                best_score = best_score.max(futility_value.unwrap_or(best_score));
                continue;
            }

            let mut next = *board;
            let butterfly = self.history_context(&node.threats).butterfly(board.side(), picked.step);
            self.make(&mut next, picked.step);
            self.stack_entry_mut().quiet_move =
                (!picked.is_noisy).then_some(QuietMove { butterfly, is_late: move_count > LATE_MOVE_COUNT });
            let depth = node.depth - 1 + std::mem::take(&mut extension);
            let reduction = (move_count > 1).then(|| {
                Reduction::new(self.late_move_reduction(node, candidate), depth, best_score, self.params())
            });
            let score = self.principal_variation_search(&next, depth, reduction, node.window, node.node_type);
            self.unmake();
            if self.thread.is_stopped {
                self.release(picker);
                return 0;
            }

            best_score = best_score.max(score);
            if score > node.window.alpha {
                (node.window.alpha, best) = (score, Some(picked));
                if node.is_pv() {
                    self.update_pv(picked.step);
                }
                // Beta cut-off.
                if score >= node.window.beta {
                    self.update_histories(node, picked, &failed_low);
                    break;
                }
            } else {
                let _ = failed_low.try_push(picked);
            }
        }
        self.release(picker);

        if best.is_none() && node.excluded.is_none() {
            self.reward_last_move(node, best_score);
        }
        best_score = self.blend_fail_high(node, best_score);
        match node.excluded {
            Some(_) => best_score.max(node.window.alpha - self.params().double_extension_margin - 1),
            None if move_count == 0 => self.no_moves_score(board),
            None => self.store_result(node, best, best_score),
        }
    }

    /// Searches the position after a move. `reduction` is `None` for a node's first move.
    #[inline(always)]
    pub(super) fn principal_variation_search(
        &mut self,
        next: &Board,
        mut depth: i32,
        reduction: Option<Reduction>,
        window: Window,
        node_type: NodeType,
    ) -> i32 {
        let (null_window, is_pv) = (Window::null(window.alpha), node_type == NodeType::Pv);

        // 1. A reduced search with a null window, for a late move.
        if let Some(Reduction { plies, deeper_threshold }) = reduction
            && plies > 0
            && depth > 1
        {
            let score = self.search_child(next, (depth - plies).max(1), null_window, NodeType::Cut);
            if score <= window.alpha || self.thread.is_stopped {
                return score;
            }
            depth += i32::from(score > deeper_threshold);
        }

        // 2. A full-depth search with a null window, for every move but the first of a PV node.
        if reduction.is_some() || !is_pv {
            let score = self.search_child(next, depth, null_window, node_type.child());
            if reduction.is_some_and(|reduction| reduction.plies > 0) {
                self.update_history_after_re_search(depth, score > window.alpha);
            }
            if score <= window.alpha || !is_pv || self.thread.is_stopped {
                return score;
            }
        }

        // 3. A full-depth search with the full window, at a PV node.
        self.search_child(next, depth, window, NodeType::Pv)
    }

    /// Fail-high score blending: the shallower the search, the further its score is drawn back towards beta.
    #[inline(always)]
    fn blend_fail_high(&self, node: &Node, score: i32) -> i32 {
        let (beta, score_weight, beta_weight) =
            (node.window.beta, node.depth * 16, self.params().fail_high_blend_weight);
        if beta_weight == 0 || score <= beta || is_decisive(score) || is_decisive(beta) {
            return score;
        }
        (score * score_weight + beta * beta_weight) / (score_weight + beta_weight)
    }

    /// Stores a node's result in the transposition table and the correction history. Returns `score`.
    #[inline(always)]
    fn store_result(&mut self, node: &Node, best: Option<PickedMove>, score: i32) -> i32 {
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let step = best.map(|picked| picked.step);
        // Extensions can take a line past any depth that is asked for.
        let depth = node.depth.min(TtEntry::TABLEBASE_DEPTH - 1);
        let entry = TtEntry { step, score, depth, bound, was_pv: node.was_pv() };
        self.store_tt(node.board, entry);
        if let Some(eval) = node.eval
            && entry.is_cutoff_for(eval)
            && best.is_none_or(|picked| !picked.is_noisy)
        {
            let last = self.stack_entry().piece_to;
            self.shared.corrections.update(node.board, last, score - eval, node.depth, self.params());
        }
        score
    }
}
