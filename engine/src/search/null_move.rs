//! Null move pruning: a side that still reaches beta after passing will reach it with a real move too.

use dilaram_movegen::Kind;
use dilaram_movegen::internal::{Cpu, Rules};

use super::node::Node;
use super::{NodeType, Search};
use crate::history::PieceTo;
use crate::params::*;
use crate::score::is_decisive;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// `estimate` is the node's evaluation, which is at least beta.
    #[inline(always)]
    pub(super) fn null_move_pruning(&mut self, node: &mut Node, estimate: i32) -> Option<i32> {
        let (board, beta, params) = (node.board, node.window.beta, self.params());
        let pieces = board.color(board.side());
        let has_spare_moves = pieces.len() >= NULL_MIN_PIECES && (pieces - board.kind(Kind::Pawn)).several();
        if node.depth < NULL_MIN_DEPTH || self.stack_entry().after_null_move || !has_spare_moves {
            return None;
        }
        let for_lead = ((estimate - beta) * params.null_reduction_per_16_of_lead / 16)
            .min(NULL_MAX_LEAD_REDUCTION * ONE_PLY);
        let reduction = (params.null_reduction + node.depth * params.null_reduction_per_depth) / ONE_PLY
            + for_lead / ONE_PLY;

        let mut next = *board;
        next.pass();
        self.shared.tt.prefetch(next.key());
        let floor = self.thread.keys.hide();
        self.enter(PieceTo::NONE, true, false);
        self.stack_entry_mut().after_null_move = true;
        let score = self.search_child(&next, (node.depth - reduction).max(0), node.window, NodeType::All);
        self.thread.height -= 1;
        self.thread.keys.reveal(floor);

        // Where zugzwang is likely, verify: do not cut off, but search this node's moves at half the depth.
        if score >= beta
            && node.depth >= NULL_VERIFICATION_MIN_DEPTH
            && pieces.len() <= NULL_VERIFICATION_PIECES
        {
            node.depth /= 2;
            return None;
        }
        // A win that needed a null move is not proved.
        (score >= beta).then_some(if is_decisive(score) { beta } else { score })
    }
}
