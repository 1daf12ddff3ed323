//! The analysis that can be reached from one position, with its scores backed up by minimax.
//!
//! It is a graph, with transpositions and cycles. No stored score depends on the path to its position, because
//! searches are given no history. Repetitions are scored here instead.

use std::collections::{BTreeMap, BTreeSet};

use dilaram_movegen::internal::GameExt;
use dilaram_movegen::{Game, Position, Turn};

use crate::Book;
use crate::entry::Entry;
use crate::key::Key;
use crate::value::{self, DRAW, Value};

/// How many legal moves of the root are tried for transpositions into the book. Transchess can have billions.
const MAX_ROOT_TURNS: usize = 2000;

/// The root is the first node.
pub struct Tree {
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub position: Position,
    pub key: Key,
    /// The candidates of its search come first, in their order.
    pub edges: Vec<Edge>,
    pub candidates: usize,
    /// The nodes for each candidate in its search.
    pub effort: u64,
    /// See [`Entry::others`].
    pub others: Option<Value>,
    /// For the side to move.
    pub value: Value,
    pub best: Option<usize>,
}

pub struct Edge {
    pub turn: Turn,
    pub child: Option<usize>,
    /// The value and the depth that the move has without its child.
    pub estimate: Option<(Value, u8)>,
    /// Whether the estimate is certain: the move ends the game, or a search has proved its result.
    pub is_final: bool,
}

impl Node {
    fn new(position: Position, key: Key) -> Self {
        Self {
            position,
            key,
            edges: Vec::new(),
            candidates: 0,
            effort: 0,
            others: None,
            value: DRAW,
            best: None,
        }
    }

    pub fn is_searched(&self) -> bool {
        self.candidates > 0
    }
}

impl Tree {
    /// `played` are further moves of the root that may lead into the book.
    pub fn new(book: &Book, game: &Game, played: impl Iterator<Item = Turn>) -> Self {
        let root = game.position();
        // A side that can win from the root never needs to return to it, so a return counts as a draw.
        let mut drawn: Vec<Key> = game.on_brink_of_repetition().iter().map(Key::of).collect();
        drawn.push(Key::of(root));
        let mut nodes = vec![Node::new(*root, book.filing_key(Key::of(root), root))];
        let mut indices = BTreeMap::new();
        let mut guesses = root.turns().take(MAX_ROOT_TURNS).chain(played);
        let mut index = 0;
        while let Some(&Node { position, key, .. }) = nodes.get(index) {
            let entry = book.entries.get(&key);
            let (candidates, links) = entry.map_or((&[][..], &[][..]), |it| (&it.candidates, &it.links));
            let known = candidates.iter().map(|it| (it.turn.clone(), Some((it.value, it.depth)), true));
            // A search that holds for one clock must not hide the moves that were noted for all clocks.
            let shared = key.without_clock().and_then(|shared| book.entries.get(&shared));
            let links = links.iter().chain(shared.into_iter().flat_map(Entry::turns));
            let known = known.chain(links.map(|turn| (turn.clone(), None, true)));
            let mut edges: Vec<Edge> = Vec::new();
            // The root uses up the guesses.
            for (turn, estimate, is_known) in known.chain(guesses.by_ref().map(|turn| (turn, None, false))) {
                let Ok(next) = position.play(&turn) else { continue };
                let next_key = Key::of(&next);
                let filed = book.filing_key(next_key, &next);
                let is_in_book = book.entries.contains_key(&filed);
                if !(is_known || is_in_book) || edges.iter().any(|edge| edge.turn == turn) {
                    continue;
                }
                let end = next.outcome().map(|outcome| value::of_last_move(outcome, position.side_to_move()));
                if let Some(end) = end.or(drawn.contains(&next_key).then_some(DRAW)) {
                    edges.push(Edge { turn, child: None, estimate: Some((end, 1)), is_final: true });
                } else if is_in_book || estimate.is_some() {
                    let child = is_in_book.then(|| {
                        *indices.entry(filed).or_insert_with(|| {
                            nodes.push(Node::new(next, filed));
                            nodes.len() - 1
                        })
                    });
                    let is_final = estimate.is_some_and(|(value, _)| value::is_decisive(value));
                    edges.push(Edge { turn, child, estimate, is_final });
                }
            }
            let node = &mut nodes[index];
            (node.edges, node.candidates) = (edges, candidates.len());
            if let Some(entry) = entry {
                (node.effort, node.others) = (entry.nodes, entry.others());
            }
            index += 1;
        }
        let mut tree = Self { nodes };
        tree.back_up();
        tree
    }

    /// Minimax, in which endless play is a draw. Every value starts as a draw, and moves away from it only when
    /// one side can force a leaf that it prefers. Values never move back, so this ends, and a cycle cannot keep
    /// up a score that no leaf supports.
    fn back_up(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (0..self.nodes.len()).rev() {
                let node = &self.nodes[index];
                let values = node.edges.iter().map(|edge| self.value_of(edge));
                let top = values.clone().max().flatten();
                // The move that first reached the value is kept, since an equal one may only go round a cycle.
                let kept = node.best.filter(|&best| self.value_of(&node.edges[best]) == top);
                let best = top.and(kept.or_else(|| values.clone().position(|value| value == top)));
                let value = top.max(node.others).unwrap_or(DRAW);
                has_changed |= value != node.value;
                (self.nodes[index].value, self.nodes[index].best) = (value, best);
            }
        }
    }

    /// The node from which a move takes its value, unless it is a leaf.
    pub fn searched_child(&self, edge: &Edge) -> Option<usize> {
        edge.child.filter(|&child| !edge.is_final && self.nodes[child].is_searched())
    }

    pub fn value_of(&self, edge: &Edge) -> Option<Value> {
        let backed_up = self.searched_child(edge).map(|child| value::backed_up(self.nodes[child].value));
        backed_up.or(edge.estimate.map(|(value, _)| value))
    }

    /// The best line that begins with a move of `node`, up to a leaf or a repetition, and its depth.
    pub fn line<'a>(&'a self, node: usize, mut edge: &'a Edge) -> (Vec<Turn>, u32) {
        let (mut turns, mut seen) = (vec![edge.turn.clone()], BTreeSet::from([node]));
        while let Some(child) = self.searched_child(edge) {
            let best = self.nodes[child].best.filter(|_| seen.insert(child));
            let Some(best) = best else {
                let depth = turns.len() as u32;
                return (turns, depth);
            };
            edge = &self.nodes[child].edges[best];
            turns.push(edge.turn.clone());
        }
        let depth = turns.len() as u32 - 1 + edge.estimate.map_or(0, |(_, depth)| u32::from(depth));
        (turns, depth)
    }
}
