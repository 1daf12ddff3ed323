//! The alpha-beta search, which is compiled once for each game and instruction set.
//!
//! This file walks the tree: it makes and unmakes moves, and scores the end of the game. To follow the search of a
//! node, read `node.rs` and then `move_loop.rs`.
//!
//! A move is a [`Step`]. In Transchess one side may make several steps in a row, so a node's *height* counts the
//! steps from the root, and its *ply* counts whole turns.

mod co_squares;
mod history_updates;
mod late_move_reductions;
mod mate_in_one;
mod move_loop;
mod move_picker;
mod node;
mod null_move;
mod placement;
mod placement_ordering;
mod pruning;
mod quiescence;
mod root;
mod see;
mod singular_extensions;
mod tablebase_probe;
mod threats;

use std::marker::PhantomData;

use dilaram_eval::{PieceValues, scale_by_halfmove_clock};
use dilaram_movegen::internal::{Board, Cpu, Rules, Selection, Settings};
use dilaram_movegen::{Outcome, Step};
pub use root::{RootMove, RootSearch};

use self::threats::Threats;
use crate::Bound;
use crate::history::{HistoryContext, PieceTo};
use crate::params::{FEW_PIECES, MAX_HEIGHT, Params};
use crate::score::{self, DRAW, MAX_EVAL, WIN};
use crate::thread_data::{Shared, StackEntry, ThreadData};
use crate::transposition::TtEntry;

/// The expected type of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeType {
    /// It is on the principal variation, and needs an exact score.
    Pv,
    /// It is expected to fail high.
    Cut,
    /// It is expected to fail low.
    All,
}

impl NodeType {
    /// The type of a child that is searched with a null window.
    #[inline(always)]
    fn child(self) -> Self {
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
    /// A null window, which asks only whether a score exceeds `alpha`.
    #[inline(always)]
    fn null(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

struct Search<'a, R, C> {
    cpu: C,
    thread: &'a mut ThreadData,
    shared: &'a Shared<'a>,
    settings: &'static Settings,
    root_depth: i32,
    /// A GUI may play on in a game that is over by our rules. This field and the next then switch off the
    /// rule that ended it: the half-move clock, or baring and insufficient material.
    clock_limit: u16,
    ends_by_material: bool,
    rules: PhantomData<R>,
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// The game's rule settings, which are constants in a preset.
    #[inline(always)]
    fn settings(&self) -> &'static Settings {
        R::PRESET.unwrap_or(self.settings)
    }

    #[inline(always)]
    fn params(&self) -> &Params {
        &self.thread.params
    }

    #[inline(always)]
    fn values(&self) -> &PieceValues {
        &self.thread.values
    }

    /// The search stack's entry `back` steps before the present one. Those before the root are blank.
    #[inline(always)]
    fn stack_before(&self, back: u8) -> &StackEntry {
        &self.thread.stack[usize::from(self.thread.height.wrapping_sub(back))]
    }

    #[inline(always)]
    fn stack_entry(&self) -> &StackEntry {
        self.stack_before(0)
    }

    #[inline(always)]
    fn stack_entry_mut(&mut self) -> &mut StackEntry {
        &mut self.thread.stack[usize::from(self.thread.height)]
    }

    /// The entry `steps` further on, as the last node at that height left it.
    #[inline(always)]
    fn stack_after(&mut self, steps: u8) -> &mut StackEntry {
        &mut self.thread.stack[usize::from(self.thread.height.wrapping_add(steps))]
    }

    #[inline(always)]
    fn ply(&self) -> i32 {
        if R::IS_MULTI_STEP { self.stack_entry().ply } else { self.thread.height.into() }
    }

    #[inline(always)]
    fn history_context(&self, threats: &Threats) -> HistoryContext {
        HistoryContext {
            earlier: [self.stack_entry().piece_to, self.stack_before(1).piece_to],
            attacked: threats.by_any,
        }
    }

    /// The evaluation `plies` whole turns ago, if there was one.
    #[inline(always)]
    fn eval_before(&self, plies: u8) -> Option<i32> {
        if !R::IS_MULTI_STEP {
            return self.stack_before(plies).eval;
        }
        let ply = self.ply() - i32::from(plies);
        let line = self.thread.stack[..self.thread.height.into()].iter().rev();
        line.take_while(|entry| entry.ply >= ply).filter(|entry| entry.ply == ply).last()?.eval
    }

    #[inline(always)]
    fn is_at_max_height(&self) -> bool {
        usize::from(self.thread.height) >= MAX_HEIGHT - 1
    }

    /// Copy-make: plays `step` on `next`, a copy of the present board, and goes down to it.
    #[inline(always)]
    fn make(&mut self, next: &mut Board, step: Step) {
        let piece_to = PieceTo::of(next, step);
        self.thread.keys.push(next.key());
        R::play(next, step, self.thread.evaluator.push());
        self.shared.tt.prefetch(next.key());
        let ends_turn = !R::is_mid_turn(next);
        self.enter(piece_to, ends_turn, ends_turn && R::in_check(next, next.side()));
        self.thread.count_node(self.shared);
    }

    #[inline(always)]
    fn enter(&mut self, piece_to: PieceTo, ends_turn: bool, in_check: bool) {
        let ply = self.ply() + i32::from(ends_turn);
        self.thread.height += 1;
        let entry = self.stack_entry_mut();
        *entry = StackEntry {
            piece_to,
            ply,
            in_check,
            after_null_move: false,
            quiet_move: None,
            eval: None,
            ..*entry
        };
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.thread.height -= 1;
        self.thread.evaluator.pop();
        self.thread.keys.pop();
    }

    /// Searches the position after a step. The window and the score are those of the side that made it.
    #[inline(always)]
    fn search_child(&mut self, next: &Board, depth: i32, window: Window, node_type: NodeType) -> i32 {
        if node_type == NodeType::Pv {
            self.thread.pv[usize::from(self.thread.height)].clear();
            self.thread.selective_depth = self.thread.selective_depth.max(self.ply());
        }
        if R::is_mid_turn(next) {
            self.search_placements(next, depth, window, node_type)
        } else if let Some(score) = self.terminal_score(next, depth, node_type) {
            -score
        } else if depth <= 0 {
            let is_pv = node_type == NodeType::Pv;
            -match self.mate_in_one(next, depth, is_pv) {
                Some(score) => score,
                None => self.quiescence(next, depth, window.negated(), is_pv),
            }
        } else {
            -self.alpha_beta(next, depth, window.negated(), node_type, None)
        }
    }

    /// Sets this node's principal variation to `step` and the variation after it.
    #[inline(always)]
    fn update_pv(&mut self, step: Step) {
        let (line, rest) = self.thread.pv[self.thread.height.into()..].split_first_mut().expect("in range");
        line.clear();
        line.push(step);
        line.try_extend_from_slice(&rest[0]).expect("a line is no longer than the greatest height");
    }

    /// The score of a finished game, a repetition or a tablebase position.
    #[inline(always)]
    fn terminal_score(&mut self, board: &Board, depth: i32, node_type: NodeType) -> Option<i32> {
        let is_ordinary = board.color(board.side()).len().min(board.color(!board.side()).len()) > 2
            && board.clock() < self.clock_limit
            && !self.is_at_max_height();
        if !is_ordinary && let Some(score) = self.rare_terminal_score(board, depth, node_type) {
            return Some(score);
        }
        self.thread.keys.is_repetition(board.key()).then_some(DRAW)
    }

    #[inline(never)]
    fn rare_terminal_score(&mut self, board: &Board, depth: i32, node_type: NodeType) -> Option<i32> {
        if self.ends_by_material {
            if let Some(outcome) = R::material_outcome(board) {
                return Some(self.score_of(board, outcome));
            }
            // The bare king must not stand pat.
            if score::is_about_to_bare_back(board) {
                return Some(DRAW);
            }
        }
        if board.clock() >= self.clock_limit {
            return Some(if self.can_move(board) { DRAW } else { self.no_moves_score(board) });
        }
        // Tablebase probe. With at most five pieces, one side has at most two, so every such position comes here.
        self.probe_tablebase(board, depth, node_type).or(self.is_at_max_height().then_some(DRAW))
    }

    #[inline(always)]
    fn score_of(&self, board: &Board, outcome: Outcome) -> i32 {
        let win = score::win_at(self.ply());
        outcome.winner.map_or(DRAW, |winner| if winner == board.side() { win } else { -win })
    }

    /// The score of checkmate or stalemate.
    #[inline(always)]
    fn no_moves_score(&self, board: &Board) -> i32 {
        self.score_of(board, R::no_moves_outcome(board, self.stack_entry().in_check))
    }

    #[inline(always)]
    fn can_move(&mut self, board: &Board) -> bool {
        let start = self.thread.move_stack.len();
        self.generate(board, Selection::ALL);
        let can_move = self.thread.move_stack.len() > start;
        self.thread.move_stack.truncate(start);
        can_move
    }

    /// Whether a capture or two could bare a king, so that pieces are worth more than their material.
    #[inline(always)]
    fn is_near_baring(board: &Board) -> bool {
        R::IS_SHATRANJ_FAMILY
            && R::settings(board).baring_loses()
            && board.color(!board.side()).len() <= FEW_PIECES
    }

    /// The static evaluation, with correction history. It is also kept on the search stack.
    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> i32 {
        let raw = self.thread.evaluator.score::<R>(board).clamp(-MAX_EVAL, MAX_EVAL);
        let eval = scale_by_halfmove_clock(
            raw + self.params().tempo_bonus,
            board.clock(),
            self.settings().clock_limit,
        ) + self.shared.corrections.correction(board, self.stack_entry().piece_to, self.params());
        *self.stack_entry_mut().eval.insert(eval.clamp(-MAX_EVAL, MAX_EVAL))
    }

    /// The transposition table's entry, with its score counted from the root.
    #[inline(always)]
    fn probe_tt(&self, board: &Board) -> Option<TtEntry> {
        let mut entry = self.shared.tt.probe(board.key())?;
        if score::is_decisive(entry.score) {
            // The win may have been stored with more plies left on the half-move clock than there are here.
            let plies = WIN - entry.score.abs();
            let is_in_time = plies + i32::from(board.clock()) <= self.clock_limit.into();
            entry.score = score::shifted(entry.score, -self.ply());
            if !is_in_time {
                // Only the step is still of use, so leave a bound that says nothing.
                entry = TtEntry { score: -MAX_EVAL, bound: Bound::Lower, depth: -1, ..entry };
            }
        }
        Some(entry)
    }

    #[inline(always)]
    fn store_tt(&self, board: &Board, entry: TtEntry) {
        self.shared
            .tt
            .store(board.key(), TtEntry { score: score::shifted(entry.score, self.ply()), ..entry });
    }
}
