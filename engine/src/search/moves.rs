//! A node's move loop: which moves to skip, how deeply to search the others, and what to learn from it.

use arrayvec::ArrayVec;
use dilaram_movegen::Step;
use dilaram_movegen::internal::{Board, Cpu, Rules, Wanted};
use once_cell::sync::Lazy;

use super::node::Node;
use super::picker::{Pick, Picker};
use super::{Expect, Search, Window, exchange};
use crate::Bound;
use crate::history::History;
use crate::params::*;
use crate::score::{INFINITE, is_decisive, is_loss};
use crate::table::Entry;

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
enum Singularity {
    Extend(i32),
    /// They reach beta even without it.
    Cut(i32),
}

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
        while let Some(pick) = self.pick(board, &mut picker) {
            if Some(pick.step) == node.excluded {
                continue;
            }
            tried += 1;
            self.shared.table.prefetch(board.likely_key_after(pick.step));
            let merit =
                if pick.is_noisy { 0 } else { self.worker.history.quiet(board, self.context(), pick.step) };
            let reduction = late_move_reduction(node.depth, tried, self.params())
                + Params::weighted(merit, self.params().reduction_per_1024_of_history);
            // Until one move is known not to lose, none is skipped: a reported loss is a real one.
            if !is_loss(best_score)
                && self.is_futile(node, &mut picker, pick, tried, merit, reduction)
                && !(node.depth >= CHECKS_KEPT_MIN_DEPTH && Self::gives_check(board, pick.step))
            {
                continue;
            }

            let mut next = *board;
            self.make(&mut next, pick.step);
            let depth = node.depth - 1 + std::mem::take(&mut extension);
            let reduction = (tried > 1).then(|| self.reduced_plies(node, pick, reduction));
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

        match node.excluded {
            Some(_) => best_score.max(node.window.alpha - self.params().double_extension_margin - 1),
            None if tried == 0 => self.stuck_score(board),
            None => self.record(node, best, best_score),
        }
    }

    /// Searches the position after a step: the first of a node (`reduction` is `None`) in full, the others
    /// with a null window and less depth, and again in full only if they surprise.
    #[inline(always)]
    pub(super) fn search_step(
        &mut self,
        next: &Board,
        depth: i32,
        reduction: Option<i32>,
        window: Window,
        expect: Expect,
    ) -> i32 {
        let scout = Window::above(window.alpha);
        let (mut now_depth, mut now_window, mut now_expect) = match reduction {
            None if expect == Expect::Pv => (depth, window, Expect::Pv),
            Some(plies) if plies > 0 && depth > 1 => ((depth - plies).max(1), scout, Expect::Cut),
            _ => (depth, scout, expect.of_reply()),
        };
        loop {
            let score = self.descend(next, now_depth, now_window, now_expect);
            if score <= window.alpha || now_expect == Expect::Pv || self.worker.is_stopped {
                return score;
            } else if now_depth < depth {
                (now_depth, now_expect) = (depth, expect.of_reply());
            } else if expect == Expect::Pv {
                (now_window, now_expect) = (window, Expect::Pv);
            } else {
                return score;
            }
        }
    }

    /// Singular extension: a hash move that no other comes near is searched more deeply.
    #[inline(always)]
    fn singularity(&mut self, node: &Node, step: Step) -> Singularity {
        let Some(entry) = node.entry.filter(|entry| {
            node.depth >= SINGULAR_MIN_DEPTH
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
    fn is_futile(
        &self,
        node: &Node,
        picker: &mut Picker,
        pick: Pick,
        tried: i32,
        merit: i32,
        reduction: i32,
    ) -> bool {
        let (board, depth, params) = (node.board, node.depth, self.params());
        let mut affordable = params.noisy_exchange_margin * depth;
        if !pick.is_noisy {
            let likely_depth = (depth - reduction / PLY).max(0);
            let allowed = (params.late_move_base + params.late_move_growth * depth * depth) / 16;
            let is_late = tried > allowed >> u32::from(!node.is_improving);
            let is_hopeless = likely_depth <= FUTILITY_MAX_DEPTH
                && node.eval.is_some_and(|eval| {
                    eval + params.futility_base + params.futility_margin * likely_depth <= node.window.alpha
                })
                && !is_decisive(node.window.alpha);
            if is_late || is_hopeless {
                picker.skips_quiet = is_late || depth < CHECKS_KEPT_MIN_DEPTH;
                return true;
            }
            if depth <= HISTORY_PRUNING_MAX_DEPTH && merit < -params.history_pruning_margin * depth {
                return true;
            }
            affordable = params.quiet_exchange_margin * likely_depth * likely_depth;
        }
        !pick.is_sound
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
    fn reduced_plies(&self, node: &Node, pick: Pick, reduction: i32) -> i32 {
        let params = self.params();
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let parts = reduction - params.reduction_off_pv
            + when(!node.was_pv(), params.reduction_off_pv)
            + when(node.expect == Expect::Cut, params.reduction_at_cut_node)
            + when(!node.is_improving, params.reduction_when_worsening)
            + when(self.frame().in_check, params.reduction_for_check)
            + when(pick.is_noisy, params.reduction_for_noisy);
        parts / PLY
    }

    /// Credits the move that caused a cut-off, at the expense of those tried before it.
    #[inline(always)]
    fn reward(&mut self, node: &Node, best: Pick, failures: &[Pick]) {
        let (board, context, bonus) = (node.board, self.context(), History::bonus(node.depth, self.params()));
        if !best.is_noisy {
            self.frame_mut().killer = Some(best.step);
        }
        let history = &mut self.worker.history;
        for (pick, bonus) in failures.iter().map(|&pick| (pick, -bonus)).chain([(best, bonus)]) {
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
            self.worker.history.correct(node.board, score - eval, node.depth, &self.worker.params);
        }
        score
    }
}
