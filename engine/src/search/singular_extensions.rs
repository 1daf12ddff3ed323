//! Singular extensions: a TT move that no other move comes near is searched more deeply.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Cpu, Rules};

use super::node::Node;
use super::{NodeType, Search, Window};
use crate::Bound;
use crate::params::*;
use crate::score::is_decisive;

/// What a search of the other moves says about the TT move.
pub enum Singularity {
    /// In plies: 2 is a double extension, and -1 a negative one.
    Extension(i32),
    /// The other moves reach beta without it, so the node fails high with this score.
    MultiCut(i32),
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn singular_extension(&mut self, node: &Node, tt_step: Step) -> Singularity {
        let Some(entry) = node.tt_entry.filter(|entry| {
            node.depth >= self.params().singular_min_depth
                && entry.depth >= node.depth - SINGULAR_TT_DEPTH_MARGIN
                && entry.bound != Bound::Upper
                && !is_decisive(entry.score)
                && self.ply() < 2 * self.root_depth
        }) else {
            return Singularity::Extension(0);
        };
        let singular_beta = entry.score - self.params().singular_margin * node.depth / 16;
        let is_cut_node = node.node_type == NodeType::Cut;
        let node_type = if is_cut_node { NodeType::Cut } else { NodeType::All };
        let window = Window::null(singular_beta - 1);
        let others = self.alpha_beta(node.board, (node.depth - 1) / 2, window, node_type, Some(tt_step));
        if others < singular_beta {
            let is_double = !node.is_pv() && others < singular_beta - self.params().double_extension_margin;
            Singularity::Extension(1 + i32::from(is_double))
        } else if singular_beta >= node.window.beta && !is_decisive(singular_beta) {
            Singularity::MultiCut(singular_beta)
        } else {
            Singularity::Extension(-i32::from(entry.score >= node.window.beta || is_cut_node))
        }
    }
}
