//! When the history heuristic learns: from a cut-off, a fail low, a re-search and a change in the evaluation.

use dilaram_movegen::internal::{Cpu, Rules};

use super::move_picker::PickedMove;
use super::node::Node;
use super::{NodeType, Search};
use crate::history::History;
use crate::params::*;
use crate::thread_data::StackEntry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Gives a history bonus to the move that caused a cut-off, and a malus to those tried before it.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, best: PickedMove, failed_low: &[PickedMove]) {
        let (board, context) = (node.board, self.history_context(&node.threats));
        let is_unexpected = node.eval.is_some_and(|eval| eval < node.window.beta);
        let bonus = History::bonus(node.depth + i32::from(is_unexpected), self.params());
        let malus = Params::weighted(bonus, self.params().history_malus_weight).min(HISTORY_LIMIT);
        self.stack_entry_mut().cutoff_count = self.stack_entry().cutoff_count.saturating_add(1);
        if !best.is_noisy {
            self.stack_entry_mut().killer = Some(best.step);
        }
        let history = &mut self.thread.history;
        for (picked, bonus) in failed_low.iter().map(|&picked| (picked, -malus)).chain([(best, bonus)]) {
            if picked.is_noisy {
                history.update_noisy(board, picked.step, bonus);
            } else if !best.is_noisy {
                history.update_quiet(board, context, picked.step, bonus);
            }
        }
    }

    /// A node that fails low with `score` shows that the quiet move which led to it was good. That move gets a bonus
    /// for each way in which this is a surprise.
    #[inline(always)]
    pub(super) fn reward_last_move(&mut self, node: &Node, score: i32) {
        let StackEntry { piece_to, quiet_move: Some(quiet_move), .. } = *self.stack_entry() else { return };
        let surprises = i32::from(quiet_move.is_late)
            + i32::from(node.depth >= DEEP_FAIL_LOW_DEPTH)
            + i32::from(node.node_type != NodeType::All)
            + i32::from(node.eval.is_some_and(|eval| score <= eval - FAIL_LOW_SURPRISE_MARGIN))
            + i32::from(
                self.eval_before(1).is_some_and(|theirs| score <= -theirs - FAIL_LOW_SURPRISE_MARGIN),
            );
        let (params, earlier) = (self.params(), self.stack_before(1).piece_to);
        let bonus =
            Params::weighted(History::bonus(node.depth, params) * surprises, params.history_surprise_weight);
        self.thread.history.update_butterfly(quiet_move.butterfly, bonus);
        self.thread.history.update_continuation(earlier, piece_to, bonus);
    }

    /// Gives a bonus or a malus to the quiet move just made, by whether its reduced search was borne out.
    #[inline(always)]
    pub(super) fn update_history_after_re_search(&mut self, depth: i32, is_borne_out: bool) {
        let StackEntry { piece_to, quiet_move: Some(_), .. } = *self.stack_entry() else { return };
        let size =
            Params::weighted(History::bonus(depth, self.params()), self.params().history_re_search_weight);
        for earlier in [self.stack_before(1).piece_to, self.stack_before(2).piece_to] {
            self.thread.history.update_continuation(
                earlier,
                piece_to,
                if is_borne_out { size } else { -size },
            );
        }
    }

    /// Rates the quiet move that led here by what it did to the static evaluation, which is now `eval`.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, eval: i32) {
        if let Some(quiet_move) = self.stack_entry().quiet_move
            && let Some(theirs) = self.eval_before(1)
        {
            let bonus = Params::weighted(-eval - theirs, self.params().history_eval_weight);
            let bonus = bonus.clamp(-HISTORY_MAX_EVAL_BONUS, HISTORY_MAX_EVAL_BONUS);
            self.thread.history.update_butterfly(quiet_move.butterfly, bonus);
        }
    }
}
