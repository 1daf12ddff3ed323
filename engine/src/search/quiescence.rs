//! Beyond the search's depth: noisy moves only, until the position is still enough to evaluate.

use dilaram_movegen::internal::{Board, Cpu, Rules, Wanted};

use super::picker::Pick;
use super::{Expect, Search, Threats, Window, exchange};
use crate::Bound;
use crate::params::*;
use crate::score::{INFINITE, MAX_EVAL, is_decisive, is_loss};
use crate::table::Entry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// `depth` is 0 at the first such node and falls from there.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, board: &Board, depth: i32, window: Window, is_pv: bool) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let eval = if self.frame().in_check { None } else { Some(self.evaluate(board)) };
                let entry = self.probe(board);
                if let Some(entry) =
                    entry.filter(|entry| !is_pv && entry.depth >= 0 && entry.settles(window.beta))
                {
                    return entry.score;
                }
                let mut standing = -INFINITE;
                if let Some(eval) = eval {
                    if board.color(board.side()).len() <= FEW_PIECES && !self.can_move(board) {
                        return self.stuck_score(board);
                    }
                    let known = entry.filter(|entry| entry.settles(eval) && !is_decisive(entry.score));
                    standing = known.map_or(eval, |entry| entry.score);
                    if standing >= window.beta {
                        return standing;
                    }
                }
                self.try_noisy_moves(board, depth, window, is_pv, entry, standing)
            },
        )
    }

    /// `standing` is the score of making no move, which in check is no option.
    #[inline(always)]
    fn try_noisy_moves(
        &mut self,
        board: &Board,
        depth: i32,
        mut window: Window,
        is_pv: bool,
        entry: Option<Entry>,
        standing: i32,
    ) -> i32 {
        let wanted = if self.frame().in_check { Wanted::All } else { Wanted::Noisy };
        let hash_step = self.verified(board, entry.and_then(|entry| entry.step), wanted);
        let threats = if wanted == Wanted::All { Threats::of::<R>(board) } else { Threats::NONE };
        let mut picker = self.picker(hash_step);
        let (mut best_score, mut best) = (standing, None);
        window.alpha = window.alpha.max(standing);
        loop {
            // In check, every move is tried until one is known not to lose.
            let is_safe = !is_loss(best_score);
            (picker.skips_quiet, picker.skips_bad_noisy) = (is_safe, is_safe);
            let Some(pick) = self.pick(board, &threats, &mut picker) else { break };
            self.shared.table.prefetch(board.likely_key_after(pick.step));
            if is_safe && !self.is_worth_trying(board, pick, depth) {
                continue;
            }
            if wanted == Wanted::Noisy && !Self::is_near_baring(board) {
                let hope = standing
                    + exchange::gain::<R>(self.values(), board, pick.step)
                    + self.params().quiescence_futility_margin;
                if hope <= window.alpha {
                    best_score = best_score.max(hope.min(MAX_EVAL));
                    continue;
                }
            }
            let mut next = *board;
            self.make(&mut next, pick.step);
            let score = self.descend(&next, depth - 1, window, if is_pv { Expect::Pv } else { Expect::All });
            self.unmake();
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(pick.step));
                if is_pv {
                    self.extend_line(pick.step);
                }
            }
            if score >= window.beta || self.worker.is_stopped {
                break;
            }
        }
        self.finish(picker);

        if best_score == -INFINITE {
            return self.stuck_score(board);
        }
        if !self.worker.is_stopped {
            let bound = if best_score >= window.beta { Bound::Lower } else { Bound::Upper };
            let was_pv = entry.is_some_and(|entry| entry.was_pv);
            self.store(board, Entry { step: best, score: best_score, depth: 0, bound, was_pv });
        }
        best_score
    }

    /// The further from the main search, the fewer kinds of move are tried.
    #[inline(always)]
    fn is_worth_trying(&self, board: &Board, pick: Pick, depth: i32) -> bool {
        let is_mere_effect = board.piece_at(pick.step.to()).is_none() && pick.step.promotion().is_none();
        pick.is_sound
            && (depth > -QUIESCENCE_EFFECT_PLIES || !is_mere_effect)
            && (depth > -QUIESCENCE_CAPTURE_PLIES || self.frame().arrival.is_on(pick.step.to()))
    }
}
