//! Forward pruning by margins: of a whole node (reverse futility pruning, razoring), and of single moves (late move
//! pruning, futility pruning, history pruning, SEE pruning).

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Board, Cpu, Rules, Stalemate};

use super::late_move_reductions::Candidate;
use super::move_picker::{MovePicker, PickedMove};
use super::node::Node;
use super::{Search, co_squares, see};
use crate::params::*;
use crate::score::is_decisive;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Near the leaves, a side that is far above beta is taken to stay there.
    #[inline(always)]
    pub(super) fn reverse_futility_pruning(&self, node: &Node, estimate: i32) -> Option<i32> {
        let (board, beta, params) = (node.board, node.window.beta, self.params());
        let is_opponent_worsening = params.reverse_futility_opponent_worsening_margin > 0
            && self
                .eval_before(1)
                .zip(node.eval)
                .is_some_and(|(theirs, ours)| theirs + ours > OPPONENT_WORSENING_MARGIN);
        let margin = params.reverse_futility_margin * (node.depth - i32::from(node.is_improving))
            - params.reverse_futility_opponent_worsening_margin * i32::from(is_opponent_worsening)
            + params.reverse_futility_threat_margin
                * i32::from(node.threats.has_threatened_piece::<R>(board))
            + Params::weighted(
                node.threats.threatened_by_effect::<R>(self.values(), board),
                params.reverse_futility_effect_weight,
            );
        let may_be_stalemated =
            self.settings().stalemate == Stalemate::Loss && board.color(board.side()).len() <= FEW_PIECES;
        let lead = estimate - beta;
        (node.depth <= REVERSE_FUTILITY_MAX_DEPTH && lead >= margin && !may_be_stalemated)
            .then_some(beta + lead / 2)
    }

    /// Near the leaves, a side that is far below alpha gets only a quiescence search.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node, estimate: i32) -> Option<i32> {
        let alpha = node.window.alpha;
        if node.depth > RAZOR_MAX_DEPTH
            || estimate + self.params().razor_margin * node.depth * node.depth > alpha
        {
            return None;
        }
        Some(self.quiescence(node.board, 0, node.window, false)).filter(|&score| score <= alpha)
    }

    /// The most that a quiet move is likely to score, if that is no more than alpha.
    #[inline(always)]
    pub(super) fn futility_value(&self, node: &Node, candidate: Candidate) -> Option<i32> {
        let (params, lmr_depth) = (self.params(), candidate.lmr_depth(node));
        let value = node.eval.filter(|_| !candidate.picked.is_noisy)?
            + params.futility_base
            + params.futility_margin * lmr_depth
            + Params::weighted(candidate.history, params.futility_per_1024_of_history);
        let is_futile = lmr_depth <= FUTILITY_MAX_DEPTH && value <= node.window.alpha;
        (is_futile && !is_decisive(node.window.alpha) && !is_decisive(value)).then_some(value)
    }

    /// Whether to skip a move. This may also tell `picker` to skip the remaining quiet moves.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        picker: &mut MovePicker,
        candidate: Candidate,
        is_futile: bool,
    ) -> bool {
        self.fails_a_margin(node, picker, candidate, is_futile)
            && !(node.depth >= self.params().unpruned_check_min_depth
                && Self::gives_check(node.board, candidate.picked.step))
    }

    #[inline(always)]
    fn fails_a_margin(
        &self,
        node: &Node,
        picker: &mut MovePicker,
        candidate: Candidate,
        is_futile: bool,
    ) -> bool {
        let (board, depth, params) = (node.board, node.depth, self.params());
        let Candidate { picked: PickedMove { step, is_noisy, passed_see }, move_count, history, .. } =
            candidate;
        let mut see_margin = params.noisy_see_margin * depth;
        if !is_noisy {
            // Late move pruning and futility pruning.
            let sixteenths = params.lmp_base
                + params.lmp_growth * depth * depth
                + Params::weighted(history, params.lmp_per_1024_of_history);
            let is_late = move_count > (sixteenths / 16).max(1) >> u32::from(!node.is_improving);
            if is_late || is_futile {
                picker.skips_quiet = is_late || depth < params.unpruned_check_min_depth;
                return true;
            }

            // History pruning.
            if depth <= HISTORY_PRUNING_MAX_DEPTH && history < -params.history_pruning_margin * depth {
                return true;
            }

            // In co-chess, a piece that moves to where an effect can reach it counts as partly lost.
            see_margin = params.quiet_see_margin * candidate.lmr_depth(node).pow(2);
            let exposure = node.threats.exposure::<R>(self.values(), board, step);
            if Params::weighted(exposure, params.exposure_pruning_weight) > see_margin {
                return true;
            }
        }

        // SEE pruning. A transported piece may land with check or guard the mover, so transports are exempt.
        !passed_see
            && co_squares::transported::<R>(board, step).is_empty()
            && !Self::is_near_baring(board)
            && !see::see_ge::<R>(self.values(), board, step, -see_margin)
    }

    #[inline(never)]
    fn gives_check(board: &Board, step: Step) -> bool {
        let mut next = *board;
        R::play(&mut next, step, &mut ());
        R::in_check(&next, !board.side())
    }
}
