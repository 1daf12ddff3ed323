//! Tablebase probes within the tree. One that has to read a block costs as much as a hundred nodes.

use dilaram_movegen::internal::{Board, Cpu, Rules};

use super::{NodeType, Search};
use crate::transposition::TtEntry;
use crate::{Bound, tablebase};

/// Tables of more pieces than this overflow the cache of blocks, so the quiescence search does not probe them.
const CHEAP_TABLE_PIECES: u32 = 4;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// A PV node always reads the table itself, so that what is reported is exact.
    #[inline(always)]
    pub(super) fn probe_tablebase(&mut self, board: &Board, depth: i32, node_type: NodeType) -> Option<i32> {
        if !self.shared.tablebase.may_contain(board) || self.thread.keys.is_repetition(board.key()) {
            return None;
        }
        if node_type != NodeType::Pv {
            if let Some(entry) = self.probe_tt(board).filter(|entry| entry.depth == TtEntry::TABLEBASE_DEPTH)
            {
                return Some(entry.score);
            }
            if depth <= 0 && board.occupied().len() > CHEAP_TABLE_PIECES {
                return None;
            }
        }
        self.thread.count_probe();
        let score = tablebase::score_of(self.shared.tablebase.verdict(board)?, self.ply());
        // The key leaves out the half-move clock, and a draw at a higher clock may be a win at a lower one.
        if board.clock() == 0 {
            let depth = TtEntry::TABLEBASE_DEPTH;
            self.store_tt(board, TtEntry { step: None, score, depth, bound: Bound::Exact, was_pv: false });
        }
        Some(score)
    }
}
