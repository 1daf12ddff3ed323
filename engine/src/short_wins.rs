//! Gives the prover a share of a search whose side to move is winning.
//!
//! Null moves and reductions hide short wins that need a quiet move or a zugzwang. Proof-number search prunes
//! nothing, and finds them in far fewer nodes.

use std::cell::Cell;

use dilaram_movegen::Game;

use crate::prove::{Prover, Verdict, Win};
use crate::score::{self, WIN};

/// The prover begins once the search has had this many nodes and has at least this score.
const MIN_SEARCH_NODES: u64 = 4000;
const MIN_SCORE: i32 = 400;
/// The prover gets one node for this many of the search's.
const SEARCH_NODES_PER_NODE: u64 = 16;
/// An analysis should give the shortest win, where a game needs only some win. So in an analysis of a position that
/// is as good as won, the prover also gets this many nodes for each of the search's, up to a limit.
const ANALYSIS_MIN_SCORE: i32 = 600;
const ANALYSIS_NODES_PER_SEARCH_NODE: u64 = 3;
const ANALYSIS_NODES: u64 = 150_000;
/// The length of win that it looks for first, in moves, and what it adds when there is none that short.
const FIRST_MOVES: u32 = 5;
const MORE_MOVES: u32 = 2;
const MEGABYTES: usize = 4;

pub struct ShortWins<'a> {
    game: &'a Game,
    is_analysis: bool,
    /// The node count at which `should_stop` must stop the prover.
    node_limit: &'a Cell<u64>,
    should_stop: &'a dyn Fn(u64) -> bool,
    /// Made on first use, since most searches never need it.
    prover: Option<Prover<'a>>,
    /// It is proved that there is no win within this many moves.
    disproven_moves: u32,
}

impl<'a> ShortWins<'a> {
    pub fn new(
        game: &'a Game,
        is_analysis: bool,
        node_limit: &'a Cell<u64>,
        should_stop: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        Self { game, is_analysis, node_limit, should_stop, prover: None, disproven_moves: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.prover.as_ref().map_or(0, Prover::nodes)
    }

    /// Spends the prover's share on looking for a win that beats `best_score`. It may use at most `nodes_left`.
    pub fn improve(&mut self, best_score: i32, search_nodes: u64, nodes_left: u64) -> Option<Win> {
        if search_nodes < MIN_SEARCH_NODES || best_score < MIN_SCORE {
            return None;
        }
        let for_analysis = search_nodes.saturating_mul(ANALYSIS_NODES_PER_SEARCH_NODE).min(ANALYSIS_NODES);
        let is_won = self.is_analysis && best_score >= ANALYSIS_MIN_SCORE;
        let share = search_nodes / SEARCH_NODES_PER_NODE + if is_won { for_analysis } else { 0 };
        self.node_limit.set(share.min(self.nodes().saturating_add(nodes_left)));

        let mut known_moves =
            if score::is_win(best_score) { (WIN - best_score + 1) as u32 / 2 } else { u32::MAX };
        let mut shortest = None;
        loop {
            let moves = FIRST_MOVES.max(self.disproven_moves + MORE_MOVES).min(known_moves - 1);
            if moves <= self.disproven_moves || (self.should_stop)(self.nodes()) {
                return shortest;
            }
            let prover =
                self.prover.get_or_insert_with(|| Prover::new(self.game, MEGABYTES, self.should_stop));
            match prover.find(&[], moves) {
                Verdict::Won(win) => (known_moves, shortest) = (win.moves(), Some(win)),
                Verdict::NotWonWithin(within) if within >= moves => self.disproven_moves = moves,
                Verdict::Unknown(_) => return shortest,
                // There is no win of any length that the prover can look for.
                _ => self.disproven_moves = u32::MAX - MORE_MOVES,
            }
        }
    }
}
