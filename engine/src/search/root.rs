//! One pass over the root's moves, at one depth and with one window.

use std::marker::PhantomData;

use dilaram_movegen::Turn;
use dilaram_movegen::internal::{Cpu, Job, Rules};

use super::selectivity::{Reduction, late_move_reduction};
use super::{Expect, Search, Window};
use crate::Bound;
use crate::params::PLY;
use crate::score::INFINITE;
use crate::worker::{Line, Shared, Worker};

#[derive(Clone)]
pub struct RootMove {
    /// A whole turn, or only its move if the search is to choose the rest.
    pub opening: Turn,
    /// From the last time that it was the best move, or the first one tried.
    pub score: i32,
    pub bound: Bound,
    /// The depth of `score` and `line`; 0 until there is one.
    pub depth: i32,
    pub line: Line,
    pub nodes: u64,
}

impl RootMove {
    pub fn new(opening: Turn) -> Self {
        let line = opening.steps().iter().copied().collect();
        Self { opening, score: -INFINITE, bound: Bound::Exact, depth: 0, line, nodes: 0 }
    }
}

/// Searches `moves` and brings the best to the front. A move whose search was stopped is left as it was.
pub struct RootSearch<'a> {
    pub worker: &'a mut Worker,
    pub shared: &'a Shared<'a>,
    pub moves: &'a mut [RootMove],
    pub depth: i32,
    pub window: Window,
}

impl Job for RootSearch<'_> {
    type Output = i32;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> i32 {
        let Self { worker, shared, moves, depth, mut window } = self;
        let board = shared.game.position().board();
        let mut search = Search::<R, C> {
            cpu,
            worker,
            shared,
            root_depth: depth,
            clock_limit: if board.clock() < R::INFO.clock_limit { R::INFO.clock_limit } else { u16::MAX },
            judges_material: R::material_outcome(board).is_none(),
            rules: PhantomData,
        };
        search.frame_mut().in_check = R::in_check(board, board.side());
        search.evaluate(board);
        let params = *search.params();
        if depth == 1 {
            // Through the table, it leads the placements below to the mate.
            search.mate_in_one(board, depth, true);
        }

        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let (root_move, nodes_before) = (&mut moves[index], search.worker.nodes);
            let steps = root_move.opening.steps();
            let mut next = *board;
            steps.iter().for_each(|&step| search.make(&mut next, step));
            let plies = (late_move_reduction(depth, index as i32, &params) - params.reduction_off_pv) / PLY;
            let reduction = Reduction::new(plies, depth - 1, best_score, &params);
            let score =
                search.search_step(&next, depth - 1, (index > 0).then_some(reduction), window, Expect::Pv);
            steps.iter().for_each(|_| search.unmake());
            root_move.nodes += search.worker.nodes - nodes_before;
            if search.worker.is_stopped {
                break;
            }

            best_score = best_score.max(score);
            if score > window.alpha {
                root_move.line.truncate(steps.len());
                root_move.line.extend(search.worker.lines[steps.len()].iter().copied());
                root_move.bound = if score >= window.beta { Bound::Lower } else { Bound::Exact };
                (root_move.score, root_move.depth, window.alpha) = (score, depth, score);
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            } else if index == 0 {
                (root_move.score, root_move.depth, root_move.bound) = (score, depth, Bound::Upper);
            }
        }
        best_score
    }
}
