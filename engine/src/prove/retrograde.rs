//! Retrograde analysis of a small ending, restricted to the positions that the result depends on.
//!
//! Every step of the attacker is followed. The defender keeps to one step until that is proved lost, and
//! prefers positions that are already in the graph. So the graph closes long before it holds the whole
//! ending. The move clock is ignored, since it can only turn wins into draws.

use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Square, Step};

use super::game_rules::{GameRules, Status};
use super::node::{ANY_PLIES, Node, Value};
use super::node_counter::NodeCounter;
use super::retrograde_graph::{Graph, Id, ROOT, WON};

/// With more pieces than this, the graph does not close in any practical time.
const MAX_PIECES: u32 = 6;
/// Marking the relevant nodes visits every edge. It is done this many times while as many nodes are searched
/// as there are edges.
const MARKING_RATE: u64 = 12;
/// Once the root is won, marking also computes the distances, so it is done less often.
const MARKING_RATE_ONCE_WON: u64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Every win is true, but some may be missing and some distances too long.
    Growing,
    /// The same holds, but the memory is full.
    Full,
    /// The distance of every relevant position is exact, and one that has none is not won.
    Closed,
}

pub struct Retrograde {
    graph: Graph,
    stage: Stage,
    nodes_until_marking: u64,
    /// The nodes from the root to the one that was expanded last, with their boards.
    path: Vec<(Id, Board)>,
    steps: Vec<Step>,
}

impl Retrograde {
    /// Returns `None` if `root` has too many pieces or the memory cannot be allocated.
    pub fn new(root: &Board, attacker: Color, bytes: usize) -> Option<Self> {
        if root.occupied().len() > MAX_PIECES {
            return None;
        }
        Some(Self {
            graph: Graph::new(root.key(), root.side() == attacker, bytes)?,
            stage: Stage::Growing,
            nodes_until_marking: 0,
            path: vec![(ROOT, *root)],
            steps: Vec::new(),
        })
    }

    /// The value of `node`, if the analysis so far gives one.
    pub fn probe(&self, node: &Node, plies_left: u8) -> Option<Value> {
        if self.stage != Stage::Closed && !self.graph.is_won(ROOT) {
            return None;
        }
        let id = self.graph.find(node.board.key())?;
        match self.graph.distance(id).map(|plies| plies.min(ANY_PLIES.into()) as u8) {
            Some(plies) if plies <= node.plies => (plies <= plies_left).then_some(Value::Proven(plies)),
            _ if self.stage != Stage::Closed || !self.graph.is_relevant(id) => None,
            distance => Some(Value::Disproven(distance.map_or(ANY_PLIES, |plies| plies - 1))),
        }
    }

    /// Runs until the root is first won, the analysis ends, or the slice is over.
    pub fn work(&mut self, rules: &GameRules, counter: &mut NodeCounter) {
        while self.stage == Stage::Growing && !counter.is_paused() {
            if self.graph.is_won(ROOT) && self.graph.distance(ROOT).is_none() {
                return self.mark_relevant(counter);
            }
            match (self.nodes_until_marking > 0).then(|| self.graph.next_to_expand()).flatten() {
                Some(node) => self.expand(node, rules, counter),
                None => self.mark_relevant(counter),
            }
        }
    }

    fn expand(&mut self, node: Id, rules: &GameRules, counter: &mut NodeCounter) {
        let nodes_before = counter.nodes();
        if let Some(successors) = self.successors(node, rules, counter) {
            self.graph.set_edges(node, &successors);
            self.nodes_until_marking =
                self.nodes_until_marking.saturating_sub(counter.nodes() - nodes_before);
        } else {
            self.graph.compute_distances(counter);
            self.stage = Stage::Full;
        }
    }

    fn mark_relevant(&mut self, counter: &mut NodeCounter) {
        self.nodes_until_marking = 0;
        if self.graph.mark_relevant(counter) {
            self.stage = Stage::Closed;
        } else if !counter.is_stopped() {
            let rate = if self.graph.is_won(ROOT) { MARKING_RATE_ONCE_WON } else { MARKING_RATE };
            self.nodes_until_marking = self.graph.edge_count().div_ceil(rate);
        }
    }

    /// Returns the successors of `node`, and adds the new ones to the graph. Returns `None` if it is full.
    fn successors(&mut self, node: Id, rules: &GameRules, counter: &mut NodeCounter) -> Option<Vec<Id>> {
        let board = self.replay(node, rules);
        self.steps.clear();
        rules.steps(&board, &mut self.steps);
        if !self.graph.has_room_below(node, self.steps.len()) {
            return None;
        }
        let is_or_node = board.side() == rules.aim.attacker;
        let mut options = Vec::with_capacity(self.steps.len());
        for &step in &self.steps {
            let mut next = board;
            counter.count();
            rules.play(&mut next, step);
            let known = match rules.status_without_clock(&next) {
                Status::Won if is_or_node => return Some(vec![WON]),
                Status::Failed if is_or_node => continue,
                Status::Failed => return Some(Vec::new()),
                Status::Won => Some(WON),
                Status::Playing { .. } => self.graph.find(next.key()),
            };
            let risk = if is_or_node { 0 } else { risk(&next, !rules.aim.attacker) };
            options.push(Choice { step, known, key: next.key(), side: next.side(), risk });
        }
        let is_lost = |choice: &Choice| choice.known.is_some_and(|known| self.graph.is_won(known));
        let escapes = options.iter().filter(|choice| !is_or_node && !is_lost(choice));
        let escape = escapes.min_by_key(|choice| (choice.known.is_none(), choice.risk));
        let id = |choice: &Choice| {
            let is_or_node = choice.side == rules.aim.attacker;
            choice.known.unwrap_or_else(|| self.graph.add(node, choice.step, choice.key, is_or_node))
        };
        Some(escape.map_or(&options[..], std::slice::from_ref).iter().map(id).collect())
    }

    /// Boards are too big to store, so this replays the steps from the nearest ancestor on the path.
    fn replay(&mut self, node: Id, rules: &GameRules) -> Board {
        let (mut ancestor, mut descent) = (node, Vec::new());
        while self.path.get(self.graph.depth(ancestor)).is_none_or(|&(known, _)| known != ancestor) {
            let (parent, step) = self.graph.origin(ancestor);
            descent.push((ancestor, step));
            ancestor = parent;
        }
        self.path.truncate(self.graph.depth(ancestor) + 1);
        let mut board = self.path[self.graph.depth(ancestor)].1;
        for (id, step) in descent.into_iter().rev() {
            rules.play(&mut board, step);
            self.path.push((id, board));
        }
        board
    }
}

/// A step, and the position that it leads to.
struct Choice {
    step: Step,
    known: Option<Id>,
    key: u64,
    side: Color,
    risk: u32,
}

/// Ranks defences. It is lowest when the defender has captured pieces and is near the centre, above all with
/// its king. Always steering for the same few squares keeps the graph small.
fn risk(board: &Board, defender: Color) -> u32 {
    const ENEMY_PIECE: u32 = 1000;
    const KING_WEIGHT: u32 = 4;
    const CENTRE: u8 = 3;
    let from_centre = |square: Square| {
        u32::from(square.file().abs_diff(CENTRE).pow(2) + square.rank().abs_diff(CENTRE).pow(2))
    };
    let spread: u32 = board.color(defender).into_iter().map(from_centre).sum();
    board.color(!defender).len() * ENEMY_PIECE + from_centre(board.king(defender)) * KING_WEIGHT + spread
}
