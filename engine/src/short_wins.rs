//! Gives the prover a share of a search whose side to move is winning, or is attacking the king.
//!
//! Null moves and reductions hide short wins that need a quiet move or a zugzwang. Proof-number search prunes
//! nothing, and finds them in far fewer nodes.

use std::cell::Cell;

use dilaram_movegen::internal::{Board, Cpu, Job, PositionExt, Rules};
use dilaram_movegen::{Game, Kind};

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
const ANALYSIS_NODES_PER_SEARCH_NODE: u64 = 6;
const ANALYSIS_NODES: u64 = 150_000;
/// A mating attack may give up so much that the score shows nothing. So in an analysis of any position in which this
/// many squares beside the enemy king are attacked, the prover gets a fixed number of nodes.
const ATTACK_MIN_SQUARES: usize = 2;
const ATTACK_NODES: u64 = 50_000;
/// It gets them once the search has had enough to choose a good move, and only if they are a small part of the whole.
const ATTACK_MIN_SEARCH_NODES: u64 = 30_000;
const ATTACK_MIN_TOTAL_NODES: u64 = 4 * ATTACK_NODES;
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

    /// The nodes that the prover may have used by now. `total` is what the whole search is sure to get.
    fn share(&self, best_score: i32, search_nodes: u64, total: u64) -> u64 {
        if search_nodes < MIN_SEARCH_NODES {
            return 0;
        }
        let position = self.game.position();
        let for_analysis = if !self.is_analysis {
            0
        } else if best_score >= ANALYSIS_MIN_SCORE {
            search_nodes.saturating_mul(ANALYSIS_NODES_PER_SEARCH_NODE).min(ANALYSIS_NODES)
        } else if search_nodes >= ATTACK_MIN_SEARCH_NODES
            && total >= ATTACK_MIN_TOTAL_NODES
            && KingAttack(position.board()).dispatch(position.variant()) >= ATTACK_MIN_SQUARES
        {
            ATTACK_NODES
        } else {
            0
        };
        for_analysis + if best_score >= MIN_SCORE { search_nodes / SEARCH_NODES_PER_NODE } else { 0 }
    }

    /// Spends the prover's share on looking for a win that beats `best_score`. It may use at most `nodes_left`.
    pub fn improve(&mut self, best_score: i32, search_nodes: u64, nodes_left: Option<u64>) -> Option<Win> {
        let share = self.share(
            best_score,
            search_nodes,
            nodes_left.unwrap_or(0).saturating_add(search_nodes + self.nodes()),
        );
        if share <= self.nodes() {
            return None;
        }
        self.node_limit.set(share.min(self.nodes().saturating_add(nodes_left.unwrap_or(u64::MAX))));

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

/// Counts the squares beside the enemy king that the side to move attacks.
struct KingAttack<'a>(&'a Board);

impl Job for KingAttack<'_> {
    type Output = usize;

    fn run<R: Rules, C: Cpu>(self, _: C) -> usize {
        let (board, us) = (self.0, self.0.side());
        let is_attacked =
            |&square: &_| (R::attackers(board, square, board.occupied()) & board.color(us)).any();
        R::attacks(Kind::King, board.king(!us), board.occupied()).into_iter().filter(is_attacked).count()
    }
}
