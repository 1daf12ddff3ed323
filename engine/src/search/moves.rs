//! A node's move loop: searching each move in turn, and what to learn from it.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Board, Cpu, Rules, Wanted};

use super::node::Node;
use super::picker::Pick;
use super::selectivity::{Reduction, Singularity};
use super::{Expect, Search, Window};
use crate::Bound;
use crate::history::History;
use crate::params::*;
use crate::score::{INFINITE, is_decisive, is_loss};
use crate::table::Entry;

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn try_moves(&mut self, node: &mut Node) -> i32 {
        let board = node.board;
        let hash_step = self.verified(board, node.entry.and_then(|entry| entry.step), Wanted::All);
        let mut extension = 0;
        match hash_step {
            Some(step) => match self.singularity(node, step) {
                Singularity::Extend(plies) => extension = plies,
                Singularity::Cut(score) => return score,
            },
            None if node.depth >= UNGUIDED_MIN_DEPTH
                && node.expect != Expect::All
                && node.excluded.is_none() =>
            {
                node.depth -= 1;
            }
            None => {}
        }

        let mut picker = self.picker(hash_step);
        let mut failures = ArrayVec::<Pick, 32>::new();
        let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
        while let Some(pick) = self.pick(board, &node.threats, &mut picker) {
            if Some(pick.step) == node.excluded {
                continue;
            }
            tried += 1;
            self.shared.table.prefetch(board.likely_key_after(pick.step));
            let outlook = self.outlook(node, pick, tried);
            // Until one move is known not to lose, none is skipped: a reported loss is a real one.
            if !is_loss(best_score) && self.skips(node, &mut picker, pick, outlook) {
                best_score = best_score.max(outlook.vain_hope.unwrap_or(best_score));
                continue;
            }

            let mut next = *board;
            self.make(&mut next, pick.step);
            let depth = node.depth - 1 + std::mem::take(&mut extension);
            let reduction = (tried > 1).then(|| {
                Reduction::new(self.reduced_plies(node, pick, outlook), depth, best_score, self.params())
            });
            let score = self.search_step(&next, depth, reduction, node.window, node.expect);
            self.unmake();
            if self.worker.is_stopped {
                self.finish(picker);
                return 0;
            }

            best_score = best_score.max(score);
            if score > node.window.alpha {
                (node.window.alpha, best) = (score, Some(pick));
                if node.is_pv() {
                    self.extend_line(pick.step);
                }
                if score >= node.window.beta {
                    self.reward(node, pick, &failures);
                    break;
                }
            } else {
                let _ = failures.try_push(pick);
            }
        }
        self.finish(picker);

        best_score = self.doubted(node, best_score);
        match node.excluded {
            Some(_) => best_score.max(node.window.alpha - self.params().double_extension_margin - 1),
            None if tried == 0 => self.stuck_score(board),
            None => self.record(node, best, best_score),
        }
    }

    /// The shallower the search, the less of its lead over beta is believed.
    #[inline(always)]
    fn doubted(&self, node: &Node, score: i32) -> i32 {
        let (beta, trust, doubt) = (node.window.beta, node.depth * 16, self.params().cutoff_doubt);
        if doubt == 0 || score <= beta || is_decisive(score) || is_decisive(beta) {
            return score;
        }
        (score * trust + beta * doubt) / (trust + doubt)
    }

    /// Searches the position after a step: the first of a node (`reduction` is `None`) in full, the others
    /// with a null window and less depth, and again in full only if they surprise.
    #[inline(always)]
    pub(super) fn search_step(
        &mut self,
        next: &Board,
        mut depth: i32,
        reduction: Option<Reduction>,
        window: Window,
        expect: Expect,
    ) -> i32 {
        let scout = Window::above(window.alpha);
        let (mut now_depth, mut now_window, mut now_expect) = match reduction {
            None if expect == Expect::Pv => (depth, window, Expect::Pv),
            Some(Reduction { plies, .. }) if plies > 0 && depth > 1 => {
                ((depth - plies).max(1), scout, Expect::Cut)
            }
            _ => (depth, scout, expect.of_reply()),
        };
        loop {
            let score = self.descend(next, now_depth, now_window, now_expect);
            if score <= window.alpha || now_expect == Expect::Pv || self.worker.is_stopped {
                return score;
            } else if now_depth < depth {
                depth += i32::from(reduction.is_some_and(|reduction| score > reduction.surprise));
                (now_depth, now_expect) = (depth, expect.of_reply());
            } else if expect == Expect::Pv {
                (now_window, now_expect) = (window, Expect::Pv);
            } else {
                return score;
            }
        }
    }

    /// Credits the move that caused a cut-off, at the expense of those tried before it.
    #[inline(always)]
    fn reward(&mut self, node: &Node, best: Pick, failures: &[Pick]) {
        let (board, context) = (node.board, self.context(&node.threats));
        let is_unforeseen = node.eval.is_some_and(|eval| eval < node.window.beta);
        let bonus = History::bonus(node.depth + i32::from(is_unforeseen), self.params());
        let malus = Params::weighted(bonus, self.params().history_malus_weight).min(HISTORY_LIMIT);
        self.frame_mut().cutoffs = self.frame().cutoffs.saturating_add(1);
        if !best.is_noisy {
            self.frame_mut().killer = Some(best.step);
        }
        let history = &mut self.worker.history;
        for (pick, bonus) in failures.iter().map(|&pick| (pick, -malus)).chain([(best, bonus)]) {
            if pick.is_noisy {
                history.reward_noisy(board, pick.step, bonus);
            } else if !best.is_noisy {
                history.reward_quiet(board, context, pick.step, bonus);
            }
        }
    }

    /// Stores a node's result, and corrects the evaluation by it. Returns `score`.
    #[inline(always)]
    fn record(&mut self, node: &Node, best: Option<Pick>, score: i32) -> i32 {
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let entry = Entry {
            step: best.map(|pick| pick.step),
            score,
            depth: node.depth,
            bound,
            was_pv: node.was_pv(),
        };
        self.store(node.board, entry);
        if let Some(eval) = node.eval
            && entry.settles(eval)
            && best.is_none_or(|pick| !pick.is_noisy)
        {
            let last = self.frame().arrival;
            self.shared.corrections.learn(node.board, last, score - eval, node.depth, self.params());
        }
        score
    }
}
