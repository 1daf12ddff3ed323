//! Late move reductions (LMR): a move that comes late in the ordering is first searched less deeply.

use dilaram_movegen::internal::{Cpu, Rules};
use once_cell::sync::Lazy;

use super::move_picker::PickedMove;
use super::node::Node;
use super::{NodeType, Search};
use crate::params::*;
use crate::score::{INFINITE, is_decisive};

/// `ln(depth) * ln(move count)`, in 1024ths.
static LOG_PRODUCTS: Lazy<[[i16; 64]; 64]> = Lazy::new(|| {
    let ln = |n: usize| (n.max(1) as f64).ln();
    std::array::from_fn(|depth| std::array::from_fn(|count| (1024.0 * ln(depth) * ln(count)) as i16))
});

/// The reduction for depth and move count alone, in 1024ths of a ply (see [`ONE_PLY`]).
#[inline(always)]
pub fn base_reduction(depth: i32, move_count: i32, params: &Params) -> i32 {
    let product = LOG_PRODUCTS[depth.clamp(0, 63) as usize][move_count.clamp(0, 63) as usize];
    params.lmr_base + Params::weighted(product.into(), params.lmr_growth)
}

/// How a move after a node's first is searched.
#[derive(Clone, Copy)]
pub struct Reduction {
    pub plies: i32,
    /// If the reduced search scores above this, the re-search goes a ply deeper than usual.
    pub deeper_threshold: i32,
}

impl Reduction {
    #[inline(always)]
    pub fn new(plies: i32, depth: i32, best_score: i32, params: &Params) -> Self {
        let margin = params.lmr_deeper_margin + DEEPER_SEARCH_PER_DEPTH * depth;
        Self { plies, deeper_threshold: if is_decisive(best_score) { INFINITE } else { best_score + margin } }
    }
}

/// A move that has not been made yet, with what pruning and reductions need to know of it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub picked: PickedMove,
    /// Its place in the ordering, from 1.
    pub move_count: i32,
    /// Its quiet or noisy history score.
    pub history: i32,
    /// The base reduction, adjusted by the history, in parts of [`ONE_PLY`].
    reduction: i32,
}

impl Candidate {
    /// The depth that the move is likely to be searched to.
    #[inline(always)]
    pub fn lmr_depth(self, node: &Node) -> i32 {
        (node.depth - self.reduction / ONE_PLY).max(0)
    }
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, picked: PickedMove, move_count: i32) -> Candidate {
        let (histories, params) = (&self.thread.history, self.params());
        let (history, weight) = if picked.is_noisy {
            (histories.noisy(node.board, picked.step), params.lmr_per_1024_of_noisy_history)
        } else {
            let context = self.history_context(&node.threats);
            (histories.quiet(node.board, context, picked.step), params.lmr_per_1024_of_history)
        };
        let reduction = base_reduction(node.depth, move_count, params) + Params::weighted(history, weight);
        Candidate { picked, move_count, history, reduction }
    }

    /// The whole reduction in plies. The move has been made, so the present stack entry is the child's.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, node: &Node, candidate: Candidate) -> i32 {
        let (params, child) = (self.params(), self.stack_entry());
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let parts = candidate.reduction - when(node.was_pv(), params.lmr_less_on_pv)
            + when(node.node_type == NodeType::Cut, params.lmr_at_cut_node)
            + when(!node.is_improving, params.lmr_not_improving)
            + when(child.in_check, params.lmr_for_check)
            + when(child.cutoff_count > MANY_CUTOFFS, params.lmr_after_cutoffs)
            + when(candidate.picked.is_noisy, params.lmr_for_noisy);
        parts / ONE_PLY
    }
}
