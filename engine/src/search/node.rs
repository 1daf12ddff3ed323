//! The alpha-beta search of one node, up to the point where its moves must be tried.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Board, Cpu, Rules, Stalemate};

use super::{NodeType, Search, Threats, Window};
use crate::score::{self, is_decisive};
use crate::transposition::TtEntry;

/// This close to the half-move clock's limit there are no TT cut-offs, because an entry may have been stored
/// with more of the clock left.
const TT_CUTOFF_CLOCK_MARGIN: u16 = 10;

/// What is known about a node before its moves are tried.
pub struct Node<'a> {
    pub board: &'a Board,
    pub depth: i32,
    pub window: Window,
    pub node_type: NodeType,
    /// The move that a singular extension search leaves out.
    pub excluded: Option<Step>,
    pub tt_entry: Option<TtEntry>,
    /// The static evaluation. There is none in check.
    pub eval: Option<i32>,
    /// Whether the static evaluation is better than it was at this side's last move.
    pub is_improving: bool,
    pub threats: Threats,
}

impl Node<'_> {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }

    /// Whether the position is, or has been, on a principal variation.
    #[inline(always)]
    pub fn was_pv(&self) -> bool {
        self.is_pv() || self.tt_entry.is_some_and(|entry| entry.was_pv)
    }
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Searches a position that is not the end of the game, to a positive depth.
    #[inline(always)]
    pub(super) fn alpha_beta(
        &mut self,
        board: &Board,
        depth: i32,
        window: Window,
        node_type: NodeType,
        excluded: Option<Step>,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut node = Node {
                    board,
                    depth,
                    window,
                    node_type,
                    excluded,
                    tt_entry: None,
                    eval: None,
                    is_improving: false,
                    threats: Threats::NONE,
                };
                match self.before_move_loop(&mut node) {
                    Some(score) => score,
                    None => self.move_loop(&mut node),
                }
            },
        )
    }

    /// Fills in `node`, and returns its score if that can be had without trying its moves.
    #[inline(always)]
    fn before_move_loop(&mut self, node: &mut Node) -> Option<i32> {
        // Mate distance pruning. Where being stalemated wins, the side to move may have won already.
        let plies_to_win = i32::from(self.settings().stalemate != Stalemate::Win);
        node.window.alpha = node.window.alpha.max(-score::win_at(self.ply()));
        node.window.beta = node.window.beta.min(score::win_at(self.ply() + plies_to_win));
        if node.window.alpha >= node.window.beta {
            return Some(node.window.alpha);
        }

        if node.excluded.is_some() {
            node.eval = self.stack_entry().eval;
        } else {
            // Static evaluation. It comes first, so that it runs while the TT entry is being prefetched.
            if !self.stack_entry().in_check {
                node.eval = Some(self.evaluate(node.board));
            }

            // Transposition table cut-off.
            node.tt_entry = self.probe_tt(node.board);
            if let Some(entry) = node.tt_entry
                && !node.is_pv()
                && entry.depth >= node.depth
                && entry.is_cutoff_for(node.window.beta)
                && node.board.clock() < self.clock_limit.saturating_sub(TT_CUTOFF_CLOCK_MARGIN)
            {
                return Some(entry.score);
            }
        }
        self.stack_after(1).killer = None;
        self.stack_after(2).cutoff_count = 0;
        node.threats = Threats::of::<R>(node.board, &self.thread.evaluator);

        // Mate in one, for Transchess only.
        if node.excluded.is_none()
            && let Some(score) = self.mate_in_one(node.board, node.depth, node.is_pv())
        {
            return Some(score);
        }

        // The improving flag.
        let eval = node.eval?;
        let earlier = self.eval_before(2).or(self.eval_before(4));
        node.is_improving = earlier.is_none_or(|earlier| eval > earlier);
        if node.excluded.is_none() {
            self.update_history_from_eval(eval);
        }
        if node.is_pv() || node.excluded.is_some() || is_decisive(node.window.beta) {
            return None;
        }

        // Razoring, reverse futility pruning and null move pruning.
        let estimate = TtEntry::refine(node.tt_entry, eval);
        if estimate < node.window.beta {
            return self.razoring(node, estimate);
        }
        match self.reverse_futility_pruning(node, estimate) {
            Some(score) => Some(score),
            None => self.null_move_pruning(node, estimate),
        }
    }
}
