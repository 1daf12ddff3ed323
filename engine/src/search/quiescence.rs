//! Quiescence search: beyond the main search, only noisy moves are tried until the position is quiet.
//!
//! A move is *noisy* if it gains material, by a capture, a promotion or an effect.

use dilaram_movegen::internal::{Board, Cpu, Rules, Wanted};

use super::move_picker::PickedMove;
use super::{NodeType, Search, Threats, Window, see};
use crate::Bound;
use crate::params::*;
use crate::score::{INFINITE, MAX_EVAL, is_loss};
use crate::transposition::TtEntry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// `depth` is 0 at the first such node and falls from there.
    #[inline(always)]
    pub(super) fn quiescence(&mut self, board: &Board, depth: i32, window: Window, is_pv: bool) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let eval = if self.stack_entry().in_check { None } else { Some(self.evaluate(board)) };
                let entry = self.probe_tt(board);
                if let Some(entry) =
                    entry.filter(|entry| !is_pv && entry.depth >= 0 && entry.is_cutoff_for(window.beta))
                {
                    return entry.score;
                }

                // Stand pat, unless the side is in check or stalemated.
                let mut stand_pat = -INFINITE;
                if let Some(eval) = eval {
                    if board.color(board.side()).len() <= FEW_PIECES && !self.can_move(board) {
                        return self.no_moves_score(board);
                    }
                    stand_pat = TtEntry::refine(entry, eval);
                    if stand_pat >= window.beta {
                        return stand_pat;
                    }
                }
                self.try_noisy_moves(board, depth, window, is_pv, entry, stand_pat)
            },
        )
    }

    /// `stand_pat` is the score of making no move. In check it is minus infinity.
    #[inline(always)]
    fn try_noisy_moves(
        &mut self,
        board: &Board,
        depth: i32,
        mut window: Window,
        is_pv: bool,
        entry: Option<TtEntry>,
        stand_pat: i32,
    ) -> i32 {
        let wanted = if self.stack_entry().in_check { Wanted::All } else { Wanted::Noisy };
        let tt_step = self.if_legal(board, entry.and_then(|entry| entry.step), wanted);
        let threats = if wanted == Wanted::All {
            Threats::of::<R>(board, &self.thread.evaluator)
        } else {
            Threats::NONE
        };
        let mut picker = self.move_picker(tt_step);
        let (mut best_score, mut best) = (stand_pat, None);
        window.alpha = window.alpha.max(stand_pat);
        loop {
            // In check, every move is tried until one is known not to lose.
            let is_safe = !is_loss(best_score);
            (picker.skips_quiet, picker.skips_bad_noisy) = (is_safe, is_safe);
            let Some(picked) = self.next_move(board, &threats, &mut picker) else { break };
            self.shared.tt.prefetch(board.likely_key_after(picked.step));
            if is_safe && !self.is_worth_trying(board, picked, depth) {
                continue;
            }
            // Delta pruning.
            if wanted == Wanted::Noisy && !Self::is_near_baring(board) {
                let futility_value = stand_pat
                    + see::gain::<R>(self.values(), board, picked.step)
                    + self.params().quiescence_futility_margin;
                if futility_value <= window.alpha {
                    best_score = best_score.max(futility_value.min(MAX_EVAL));
                    continue;
                }
            }
            let mut next = *board;
            self.make(&mut next, picked.step);
            let score =
                self.search_child(&next, depth - 1, window, if is_pv { NodeType::Pv } else { NodeType::All });
            self.unmake();
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(picked.step));
                if is_pv {
                    self.update_pv(picked.step);
                }
            }
            if score >= window.beta || self.thread.is_stopped {
                break;
            }
        }
        self.release(picker);

        if best_score == -INFINITE {
            return self.no_moves_score(board);
        }
        if !self.thread.is_stopped {
            let bound = if best_score >= window.beta { Bound::Lower } else { Bound::Upper };
            let was_pv = entry.is_some_and(|entry| entry.was_pv);
            self.store_tt(board, TtEntry { step: best, score: best_score, depth: 0, bound, was_pv });
        }
        best_score
    }

    /// The further from the main search, the fewer kinds of move are tried.
    #[inline(always)]
    fn is_worth_trying(&self, board: &Board, picked: PickedMove, depth: i32) -> bool {
        let is_mere_effect = board.piece_at(picked.step.to()).is_none() && picked.step.promotion().is_none();
        picked.passed_see
            && (depth > -QUIESCENCE_EFFECT_PLIES || !is_mere_effect)
            && (depth > -QUIESCENCE_CAPTURE_PLIES || self.stack_entry().piece_to.is_on(picked.step.to()))
    }
}
