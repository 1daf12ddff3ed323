//! One node of the principal variation search, up to the point where its moves must be tried.

use dilaram_movegen::internal::{Board, Cpu, Rules};
use dilaram_movegen::{Kind, Step};

use super::{Expect, Search, Threats, Window};
use crate::history::Arrival;
use crate::params::*;
use crate::score::{self, is_decisive};
use crate::table::Entry;

/// So close to the clock's limit, what the table says may have been found with more time in hand.
const CLOCK_CAUTION_PLIES: u16 = 10;

/// What is known about a node before its moves are tried.
pub struct Node<'a> {
    pub board: &'a Board,
    pub depth: i32,
    pub window: Window,
    pub expect: Expect,
    /// The move left out, when asking whether the others come near it.
    pub excluded: Option<Step>,
    pub entry: Option<Entry>,
    /// Unset in check.
    pub eval: Option<i32>,
    /// Whether the evaluation is better than at this side's last turn.
    pub is_improving: bool,
    pub threats: Threats,
}

impl Node<'_> {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.expect == Expect::Pv
    }

    #[inline(always)]
    pub fn was_pv(&self) -> bool {
        self.is_pv() || self.entry.is_some_and(|entry| entry.was_pv)
    }
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    /// Searches a position that is not the end of the game, to a positive depth.
    #[inline(always)]
    pub(super) fn node(
        &mut self,
        board: &Board,
        depth: i32,
        window: Window,
        expect: Expect,
        excluded: Option<Step>,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut node = Node {
                    board,
                    depth,
                    window,
                    expect,
                    excluded,
                    entry: None,
                    eval: None,
                    is_improving: false,
                    threats: Threats::NONE,
                };
                match self.shortcut(&mut node) {
                    Some(score) => score,
                    None => self.try_moves(&mut node),
                }
            },
        )
    }

    /// Fills in `node`, and scores it if that can be done without trying its moves.
    #[inline(always)]
    fn shortcut(&mut self, node: &mut Node) -> Option<i32> {
        // Nothing here can beat a quicker win that is already known.
        node.window.alpha = node.window.alpha.max(-score::win_at(self.ply()));
        node.window.beta = node.window.beta.min(score::win_at(self.ply() + 1));
        if node.window.alpha >= node.window.beta {
            return Some(node.window.alpha);
        }

        if node.excluded.is_some() {
            node.eval = self.frame().eval;
        } else {
            // Evaluating first fills the wait for the table's memory.
            if !self.frame().in_check {
                node.eval = Some(self.evaluate(node.board));
            }
            node.entry = self.probe(node.board);
            if let Some(entry) = node.entry
                && !node.is_pv()
                && entry.depth >= node.depth
                && entry.settles(node.window.beta)
                && node.board.clock() < self.clock_limit - CLOCK_CAUTION_PLIES
            {
                return Some(entry.score);
            }
        }
        self.frame_after(1).killer = None;
        self.frame_after(2).cutoffs = 0;
        node.threats = Threats::of::<R>(node.board);

        if node.excluded.is_none()
            && let Some(score) = self.mate_in_one(node.board, node.depth, node.is_pv())
        {
            return Some(score);
        }

        let eval = node.eval?;
        let earlier = self.eval_before(2).or(self.eval_before(4));
        node.is_improving = earlier.is_none_or(|earlier| eval > earlier);
        if node.is_pv() || node.excluded.is_some() || is_decisive(node.window.beta) {
            return None;
        }
        let known = node.entry.filter(|entry| entry.settles(eval) && !is_decisive(entry.score));
        let estimate = known.map_or(eval, |entry| entry.score);
        if estimate >= node.window.beta { self.cut_early(node, estimate) } else { self.razor(node, estimate) }
    }

    /// Reverse futility and the null move: a side that is far ahead, or still ahead after passing,
    /// will reach beta.
    #[inline(always)]
    fn cut_early(&mut self, node: &mut Node, estimate: i32) -> Option<i32> {
        let (board, beta, params) = (node.board, node.window.beta, self.params());
        let lead = estimate - beta;
        let follows_blunder = params.reverse_futility_blunder_margin > 0
            && self
                .eval_before(1)
                .zip(node.eval)
                .is_some_and(|(theirs, ours)| theirs + ours > BLUNDER_MARGIN);
        let margin = params.reverse_futility_margin * (node.depth - i32::from(node.is_improving))
            - params.reverse_futility_blunder_margin * i32::from(follows_blunder)
            + params.reverse_futility_threat_margin * i32::from(node.threats.is_pressing::<R>(board))
            + Params::weighted(
                node.threats.stake::<R>(self.values(), board),
                params.reverse_futility_stake_weight,
            );
        if node.depth <= REVERSE_FUTILITY_MAX_DEPTH
            && lead >= margin
            && !(R::INFO.stalemate_loses && board.color(board.side()).len() <= FEW_PIECES)
        {
            return Some(beta + lead / 2);
        }

        let pieces = board.color(board.side());
        let has_spare_moves = pieces.len() >= NULL_MIN_PIECES && (pieces - board.kind(Kind::Pawn)).several();
        if node.depth < NULL_MIN_DEPTH || self.frame().follows_pass || !has_spare_moves {
            return None;
        }
        let for_lead = (lead * params.null_reduction_per_16_of_lead / 16).min(NULL_MAX_LEAD_REDUCTION * PLY);
        let reduction =
            (params.null_reduction + node.depth * params.null_reduction_per_depth) / PLY + for_lead / PLY;
        let mut next = *board;
        next.pass();
        self.shared.table.prefetch(next.key());
        let floor = self.worker.path.hide();
        self.enter(Arrival::NONE, true, false);
        self.frame_mut().follows_pass = true;
        let score = self.descend(&next, (node.depth - reduction).max(0), node.window, Expect::All);
        self.worker.height -= 1;
        self.worker.path.reveal(floor);
        if score >= beta && node.depth >= NULL_DOUBT_MIN_DEPTH && pieces.len() <= NULL_DOUBT_PIECES {
            node.depth /= 2;
            return None;
        }
        // A win that needed a pass is no proof.
        (score >= beta).then_some(if is_decisive(score) { beta } else { score })
    }

    /// Razoring: far behind near the leaves, only a noisy move can help.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: i32) -> Option<i32> {
        let alpha = node.window.alpha;
        if node.depth > RAZOR_MAX_DEPTH
            || estimate + self.params().razor_margin * node.depth * node.depth > alpha
        {
            return None;
        }
        Some(self.quiesce(node.board, 0, node.window, false)).filter(|&score| score <= alpha)
    }
}
