//! The search of the root's moves, at one depth and with one window.

use std::marker::PhantomData;

use dilaram_movegen::Turn;
use dilaram_movegen::internal::{Cpu, Job, PositionExt, Rules};

use super::late_move_reductions::{Reduction, base_reduction};
use super::{NodeType, Search, Window};
use crate::Bound;
use crate::params::{MAX_HEIGHT, ONE_PLY};
use crate::score::{INFINITE, is_decisive, is_likely_mate};
use crate::thread_data::{PvLine, Shared, ThreadData};

#[derive(Clone)]
pub struct RootMove {
    /// A whole turn, or only its first step if the search is to choose the placements.
    pub turn: Turn,
    /// From the last time that it was the best move, or the first one tried.
    pub score: i32,
    pub bound: Bound,
    /// The depth of `score` and `pv`; 0 until there is one.
    pub depth: i32,
    pub pv: PvLine,
    pub nodes: u64,
    /// The score of its latest search, if that found that it gets mated, or in Transchess that it probably does.
    pub loss: Option<i32>,
}

impl RootMove {
    pub fn new(turn: Turn) -> Self {
        let pv = turn.steps().iter().copied().collect();
        Self { turn, score: -INFINITE, bound: Bound::Exact, depth: 0, pv, nodes: 0, loss: None }
    }

    /// Brings the first move of a proved `line` to the front of `moves`, if it is among them, and gives it that
    /// line and `score`.
    pub fn put_first(moves: &mut [Self], line: &[Turn], score: i32, depth: i32) -> Option<()> {
        let index = moves.iter().position(|it| line[0].steps().starts_with(it.turn.steps()))?;
        moves[..=index].rotate_right(1);
        let (first, pv) =
            (&mut moves[0], line.iter().flat_map(Turn::steps).copied().take(MAX_HEIGHT).collect());
        *first = Self { score, depth, pv, nodes: first.nodes, ..Self::new(first.turn.clone()) };
        Some(())
    }

    /// Whether the move has a proved win or loss that a new search, which gave `score`, has failed to match.
    fn outranks(&self, score: i32) -> bool {
        self.depth > 0
            && self.bound == Bound::Exact
            && is_decisive(self.score)
            && self.score.signum() * score < self.score.abs()
    }
}

/// Searches `moves` and brings the best to the front. A move whose search was stopped is left as it was.
pub struct RootSearch<'a> {
    pub thread: &'a mut ThreadData,
    pub shared: &'a Shared<'a>,
    pub moves: &'a mut [RootMove],
    pub depth: i32,
    /// The moves are searched this many plies less deeply than `depth`, which they still record.
    pub reduction: i32,
    pub window: Window,
}

impl Job for RootSearch<'_> {
    type Output = i32;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> i32 {
        let Self { thread, shared, moves, depth, reduction, mut window } = self;
        let child_depth = depth - 1 - reduction;
        let board = shared.game.position().board();
        let settings = R::settings(board);
        let mut search = Search::<R, C> {
            cpu,
            thread,
            shared,
            settings,
            root_depth: depth,
            clock_limit: if board.clock() < settings.clock_limit { settings.clock_limit } else { u16::MAX },
            ends_by_material: R::material_outcome(board).is_none(),
            rules: PhantomData,
        };
        search.stack_entry_mut().in_check = R::in_check(board, board.side());
        search.evaluate(board);
        let params = *search.params();
        if depth == 1 {
            // A mate goes into the transposition table, where the search of the placements finds it.
            search.mate_in_one(board, depth, true);
        }

        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let (root_move, nodes_before) = (&mut moves[index], search.thread.nodes);
            let steps = root_move.turn.steps();
            let mut next = *board;
            steps.iter().for_each(|&step| search.make(&mut next, step));
            let plies = (base_reduction(depth, index as i32, &params) - params.lmr_less_on_pv) / ONE_PLY;
            let reduction = Reduction::new(plies, child_depth, best_score, &params);
            let score = search.principal_variation_search(
                &next,
                child_depth,
                (index > 0).then_some(reduction),
                window,
                NodeType::Pv,
            );
            steps.iter().for_each(|_| search.unmake());
            root_move.nodes += search.thread.nodes - nodes_before;
            if search.thread.is_stopped {
                break;
            }

            // A proof stays true even when a deeper search does not find it again.
            let keeps_proof = root_move.outranks(score);
            let score = if keeps_proof { root_move.score } else { score };
            root_move.loss = (score < 0 && is_likely_mate(score) && score < window.beta).then_some(score);

            best_score = best_score.max(score);
            if score > window.alpha {
                if !keeps_proof {
                    root_move.pv.truncate(steps.len());
                    root_move.pv.extend(search.thread.pv[steps.len()].iter().copied());
                }
                root_move.bound = if score >= window.beta { Bound::Lower } else { Bound::Exact };
                (root_move.score, root_move.depth, window.alpha) = (score, depth, score);
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            } else if index == 0 && !keeps_proof {
                (root_move.score, root_move.depth, root_move.bound) = (score, depth, Bound::Upper);
            }
        }
        best_score
    }
}
