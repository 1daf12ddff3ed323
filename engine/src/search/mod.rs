//! The tree search, compiled for each game and instruction set.
//!
//! This file walks the tree: it makes and unmakes steps and judges finished games.

mod corners;
mod exchange;
mod mate_hunt;
mod moves;
mod node;
mod picker;
mod placement;
mod promise;
mod quiescence;
mod root;
mod selectivity;
mod threats;

use std::marker::PhantomData;

use dilaram_eval::{Values, faded};
use dilaram_movegen::internal::{Board, Cpu, Rules, Selection};
use dilaram_movegen::{Outcome, Step};
pub use root::{RootMove, RootSearch};

use self::threats::Threats;
use crate::history::{Arrival, Context};
use crate::params::{FEW_PIECES, MAX_HEIGHT, Params};
use crate::score::{self, DRAW, MAX_EVAL, WIN};
use crate::table::Entry;
use crate::worker::{Frame, Shared, Worker};
use crate::{Bound, endings};

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    /// Find an exact score: it is on the principal variation.
    Pv,
    /// Reach beta.
    Cut,
    /// Fail to.
    All,
}

impl Expect {
    /// What is expected of a reply that is searched with a null window.
    #[inline(always)]
    fn of_reply(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether a score exceeds `alpha`.
    #[inline(always)]
    fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

struct Search<'a, R, C> {
    cpu: C,
    worker: &'a mut Worker,
    shared: &'a Shared<'a>,
    root_depth: i32,
    /// A host may play on in a game that is over by our rules. The rule that ended it is then set aside.
    clock_limit: u16,
    judges_material: bool,
    rules: PhantomData<R>,
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    fn params(&self) -> &Params {
        &self.worker.params
    }

    #[inline(always)]
    fn values(&self) -> &Values {
        &self.worker.values
    }

    /// The frame `back` steps before the present one. Before the root there are blank ones.
    #[inline(always)]
    fn frame_before(&self, back: u8) -> &Frame {
        &self.worker.frames[usize::from(self.worker.height.wrapping_sub(back))]
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        self.frame_before(0)
    }

    #[inline(always)]
    fn frame_mut(&mut self) -> &mut Frame {
        &mut self.worker.frames[usize::from(self.worker.height)]
    }

    /// The frame `steps` further on, as the last node at that height left it.
    #[inline(always)]
    fn frame_after(&mut self, steps: u8) -> &mut Frame {
        &mut self.worker.frames[usize::from(self.worker.height.wrapping_add(steps))]
    }

    #[inline(always)]
    fn ply(&self) -> i32 {
        if R::INFO.multi_step { self.frame().ply } else { self.worker.height.into() }
    }

    #[inline(always)]
    fn context(&self, threats: &Threats) -> Context {
        Context { earlier: [self.frame().arrival, self.frame_before(1).arrival], attacked: threats.by_any }
    }

    /// The evaluation `plies` whole turns ago, if there was one.
    #[inline(always)]
    fn eval_before(&self, plies: u8) -> Option<i32> {
        if !R::INFO.multi_step {
            return self.frame_before(plies).eval;
        }
        let ply = self.ply() - i32::from(plies);
        let line = self.worker.frames[..self.worker.height.into()].iter().rev();
        line.take_while(|frame| frame.ply >= ply).filter(|frame| frame.ply == ply).last()?.eval
    }

    #[inline(always)]
    fn is_at_max_height(&self) -> bool {
        usize::from(self.worker.height) >= MAX_HEIGHT - 1
    }

    /// Plays `step` on `next`, a copy of the present board, and goes there.
    #[inline(always)]
    fn make(&mut self, next: &mut Board, step: Step) {
        let arrival = Arrival::of(next, step);
        self.worker.path.push(next.key());
        R::play(next, step, self.worker.evaluator.push());
        self.shared.table.prefetch(next.key());
        let ends_turn = !R::is_mid_turn(next);
        self.enter(arrival, ends_turn, ends_turn && R::in_check(next, next.side()));
        self.worker.count_node(self.shared);
    }

    #[inline(always)]
    fn enter(&mut self, arrival: Arrival, ends_turn: bool, in_check: bool) {
        let ply = self.ply() + i32::from(ends_turn);
        self.worker.height += 1;
        let frame = self.frame_mut();
        *frame = Frame { arrival, ply, in_check, follows_pass: false, eval: None, ..*frame };
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.worker.height -= 1;
        self.worker.evaluator.pop();
        self.worker.path.pop();
    }

    /// Searches the position after a step. The window and the score are those of the side that made it.
    #[inline(always)]
    fn descend(&mut self, next: &Board, depth: i32, window: Window, expect: Expect) -> i32 {
        if expect == Expect::Pv {
            self.worker.lines[usize::from(self.worker.height)].clear();
            self.worker.highest_ply = self.worker.highest_ply.max(self.ply());
        }
        if R::is_mid_turn(next) {
            self.place(next, depth, window, expect)
        } else if let Some(score) = self.verdict(next) {
            -score
        } else if depth <= 0 {
            let is_pv = expect == Expect::Pv;
            -match self.mate_in_one(next, depth, is_pv) {
                Some(score) => score,
                None => self.quiesce(next, depth, window.negated(), is_pv),
            }
        } else {
            -self.node(next, depth, window.negated(), expect, None)
        }
    }

    /// Makes `step`, then the best line after it, the best line from here.
    #[inline(always)]
    fn extend_line(&mut self, step: Step) {
        let (line, rest) =
            self.worker.lines[self.worker.height.into()..].split_first_mut().expect("in range");
        line.clear();
        line.push(step);
        line.try_extend_from_slice(&rest[0]).expect("a line is no longer than the greatest height");
    }

    /// The score, if it is known without searching.
    #[inline(always)]
    fn verdict(&mut self, board: &Board) -> Option<i32> {
        let is_ordinary = board.color(board.side()).len().min(board.color(!board.side()).len()) > 2
            && board.clock() < self.clock_limit
            && !self.is_at_max_height();
        if !is_ordinary && let Some(score) = self.rare_verdict(board) {
            return Some(score);
        }
        self.worker.path.is_repetition(board.key()).then_some(DRAW)
    }

    #[inline(never)]
    fn rare_verdict(&mut self, board: &Board) -> Option<i32> {
        if self.judges_material {
            if let Some(outcome) = R::material_outcome(board) {
                return Some(self.score_of(board, outcome));
            }
            // A bare king that has not lost is about to take the last piece. It must not stand pat.
            if R::INFO.baring_loses && !board.color(board.side()).several() {
                return Some(DRAW);
            }
        }
        if board.clock() >= self.clock_limit {
            return Some(if self.can_move(board) { DRAW } else { self.stuck_score(board) });
        }
        // Tables have at most five pieces, so none of their positions is an ordinary one.
        if self.shared.endings.may_have(board) && !self.worker.path.is_repetition(board.key()) {
            self.worker.count_probe();
            if let Some(verdict) = self.shared.endings.verdict(board) {
                return Some(endings::score_of(verdict, self.ply()));
            }
        }
        self.is_at_max_height().then_some(DRAW)
    }

    #[inline(always)]
    fn score_of(&self, board: &Board, outcome: Outcome) -> i32 {
        let win = score::win_at(self.ply());
        outcome.winner.map_or(DRAW, |winner| if winner == board.side() { win } else { -win })
    }

    /// The score of having no legal move.
    #[inline(always)]
    fn stuck_score(&self, board: &Board) -> i32 {
        self.score_of(board, R::stuck_outcome(board, self.frame().in_check))
    }

    #[inline(always)]
    fn can_move(&mut self, board: &Board) -> bool {
        let start = self.worker.steps.len();
        self.generate(board, Selection::ALL);
        let can_move = self.worker.steps.len() > start;
        self.worker.steps.truncate(start);
        can_move
    }

    /// Whether a capture or two could bare a king, so that pieces are worth more than their material.
    #[inline(always)]
    fn is_near_baring(board: &Board) -> bool {
        R::INFO.baring_loses && board.color(!board.side()).len() <= FEW_PIECES
    }

    /// Evaluates the position and notes the result in its frame.
    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> i32 {
        let raw = self.worker.evaluator.score::<R>(board).clamp(-MAX_EVAL, MAX_EVAL);
        let eval = faded(raw + self.params().initiative_bonus, board.clock(), R::INFO.clock_limit)
            + self.shared.corrections.of(board, self.frame().arrival, self.params());
        *self.frame_mut().eval.insert(eval.clamp(-MAX_EVAL, MAX_EVAL))
    }

    /// The table's entry, with its score counted from the root.
    #[inline(always)]
    fn probe(&self, board: &Board) -> Option<Entry> {
        let mut entry = self.shared.table.probe(board.key())?;
        if score::is_decisive(entry.score) {
            // The win may have been found with more time on the clock than there is here.
            let plies = WIN - entry.score.abs();
            let is_in_time = plies + i32::from(board.clock()) <= self.clock_limit.into();
            entry.score = score::shifted(entry.score, -self.ply());
            if !is_in_time {
                // Only the step is still of use, so leave a bound that says nothing.
                entry = Entry { score: -MAX_EVAL, bound: Bound::Lower, depth: -1, ..entry };
            }
        }
        Some(entry)
    }

    #[inline(always)]
    fn store(&self, board: &Board, entry: Entry) {
        self.shared
            .table
            .store(board.key(), Entry { score: score::shifted(entry.score, self.ply()), ..entry });
    }
}
