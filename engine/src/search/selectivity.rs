//! Which moves to skip, and how deeply to search the others.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Board, Cpu, Rules};
use once_cell::sync::Lazy;

use super::node::Node;
use super::picker::{Pick, Picker};
use super::{Expect, Search, Window, corners, exchange};
use crate::Bound;
use crate::params::*;
use crate::score::{INFINITE, is_decisive};

/// The products of two logarithms, in 1024ths.
static LOG_PRODUCTS: Lazy<[[i16; 64]; 64]> = Lazy::new(|| {
    let ln = |n: usize| (n.max(1) as f64).ln();
    std::array::from_fn(|depth| std::array::from_fn(|tried| (1024.0 * ln(depth) * ln(tried)) as i16))
});

/// In parts of a [`PLY`].
#[inline(always)]
pub fn late_move_reduction(depth: i32, tried: i32, params: &Params) -> i32 {
    let lateness = LOG_PRODUCTS[depth.clamp(0, 63) as usize][tried.clamp(0, 63) as usize];
    params.reduction_base + Params::weighted(lateness.into(), params.reduction_growth)
}

/// What a search of the other moves says about the hash move.
pub enum Singularity {
    Extend(i32),
    /// They reach beta even without it.
    Cut(i32),
}

/// How a move after the first is searched.
#[derive(Clone, Copy)]
pub struct Reduction {
    pub plies: i32,
    /// If the reduced search scores above this, the next one goes a ply deeper than usual.
    pub surprise: i32,
}

impl Reduction {
    #[inline(always)]
    pub fn new(plies: i32, depth: i32, best_score: i32, params: &Params) -> Self {
        let margin = params.deeper_search_margin + DEEPER_SEARCH_PER_DEPTH * depth;
        Self { plies, surprise: if is_decisive(best_score) { INFINITE } else { best_score + margin } }
    }
}

/// What is expected of a move before it is made.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Counting this one.
    tried: i32,
    /// Its history, quiet or noisy.
    merit: i32,
    /// In parts of a [`PLY`].
    reduction: i32,
    /// The most that a quiet move is likely to score, if that is too little to matter.
    pub vain_hope: Option<i32>,
}

impl Outlook {
    #[inline(always)]
    fn likely_depth(self, node: &Node) -> i32 {
        (node.depth - self.reduction / PLY).max(0)
    }

    #[inline(always)]
    fn hope_if_vain(self, node: &Node, params: &Params) -> Option<i32> {
        let likely_depth = self.likely_depth(node);
        let hope = node.eval?
            + params.futility_base
            + params.futility_margin * likely_depth
            + Params::weighted(self.merit, params.futility_per_1024_of_history);
        let is_vain = likely_depth <= FUTILITY_MAX_DEPTH && hope <= node.window.alpha;
        (is_vain && !is_decisive(node.window.alpha) && !is_decisive(hope)).then_some(hope)
    }
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn outlook(&self, node: &Node, pick: Pick, tried: i32) -> Outlook {
        let (history, params) = (&self.worker.history, self.params());
        let (merit, weight) = if pick.is_noisy {
            (history.noisy(node.board, pick.step), params.reduction_per_1024_of_noisy_history)
        } else {
            let context = self.context(&node.threats);
            (history.quiet(node.board, context, pick.step), params.reduction_per_1024_of_history)
        };
        let reduction = late_move_reduction(node.depth, tried, params) + Params::weighted(merit, weight);
        let outlook = Outlook { tried, merit, reduction, vain_hope: None };
        if pick.is_noisy {
            outlook
        } else {
            Outlook { vain_hope: outlook.hope_if_vain(node, params), ..outlook }
        }
    }

    /// Singular extension: a hash move that no other comes near is searched more deeply.
    #[inline(always)]
    pub(super) fn singularity(&mut self, node: &Node, step: Step) -> Singularity {
        let Some(entry) = node.entry.filter(|entry| {
            node.depth >= self.params().singular_min_depth
                && entry.depth >= node.depth - SINGULAR_DEPTH_SLACK
                && entry.bound != Bound::Upper
                && !is_decisive(entry.score)
                && self.ply() < 2 * self.root_depth
        }) else {
            return Singularity::Extend(0);
        };
        let bar = entry.score - self.params().singular_margin * node.depth / 16;
        let expect = if node.expect == Expect::Cut { Expect::Cut } else { Expect::All };
        let others = self.node(node.board, (node.depth - 1) / 2, Window::above(bar - 1), expect, Some(step));
        if others < bar {
            Singularity::Extend(
                1 + i32::from(!node.is_pv() && others < bar - self.params().double_extension_margin),
            )
        } else if bar >= node.window.beta && !is_decisive(bar) {
            Singularity::Cut(bar)
        } else {
            Singularity::Extend(-i32::from(entry.score >= node.window.beta || node.expect == Expect::Cut))
        }
    }

    /// Whether a late move is too unlikely to matter. It may rule out the remaining quiet moves too.
    #[inline(always)]
    pub(super) fn skips(&self, node: &Node, picker: &mut Picker, pick: Pick, outlook: Outlook) -> bool {
        self.is_futile(node, picker, pick, outlook)
            && !(node.depth >= self.params().checks_kept_min_depth
                && Self::gives_check(node.board, pick.step))
    }

    #[inline(always)]
    fn is_futile(&self, node: &Node, picker: &mut Picker, pick: Pick, outlook: Outlook) -> bool {
        let (board, depth, params) = (node.board, node.depth, self.params());
        let Outlook { tried, merit, .. } = outlook;
        let mut affordable = params.noisy_exchange_margin * depth;
        if !pick.is_noisy {
            let sixteenths = params.late_move_base
                + params.late_move_growth * depth * depth
                + Params::weighted(merit, params.late_move_per_1024_of_history);
            let allowed = (sixteenths / 16).max(1);
            let is_late = tried > allowed >> u32::from(!node.is_improving);
            if is_late || outlook.vain_hope.is_some() {
                picker.skips_quiet = is_late || depth < params.checks_kept_min_depth;
                return true;
            }
            if depth <= HISTORY_PRUNING_MAX_DEPTH && merit < -params.history_pruning_margin * depth {
                return true;
            }
            affordable = params.quiet_exchange_margin * outlook.likely_depth(node).pow(2);
            let exposure = node.threats.exposure::<R>(self.values(), board, pick.step);
            if Params::weighted(exposure, params.exposure_pruning_weight) > affordable {
                return true;
            }
        }
        !pick.is_sound
            // Its placements may give check, or guard the piece.
            && corners::transported::<R>(board, pick.step).is_empty()
            && !Self::is_near_baring(board)
            && !exchange::wins_at_least::<R>(self.values(), board, pick.step, -affordable)
    }

    #[inline(never)]
    fn gives_check(board: &Board, step: Step) -> bool {
        let mut next = *board;
        R::play(&mut next, step, &mut ());
        R::in_check(&next, !board.side())
    }

    /// Late move reduction, for a move that has been made.
    #[inline(always)]
    pub(super) fn reduced_plies(&self, node: &Node, pick: Pick, outlook: Outlook) -> i32 {
        let params = self.params();
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let parts = outlook.reduction - params.reduction_off_pv
            + when(!node.was_pv(), params.reduction_off_pv)
            + when(node.expect == Expect::Cut, params.reduction_at_cut_node)
            + when(!node.is_improving, params.reduction_when_worsening)
            + when(self.frame().in_check, params.reduction_for_check)
            + when(self.frame().cutoffs > MANY_CUTOFFS, params.reduction_after_cutoffs)
            + when(pick.is_noisy, params.reduction_for_noisy);
        parts / PLY
    }
}
