//! Writes a book's tree as one PGN game with variations.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use dilaram_analysis::Evaluation;
use dilaram_movegen::pgn::{Line, MAX_DEPTH, Node, Record};
use dilaram_movegen::{Game, Position};
use dilaram_storage::FormatError;

use crate::key::Key;
use crate::tree::Tree;
use crate::{Book, BookMove};

/// Keeps the game within the size that Dilaram reads.
const MAX_MOVES: usize = 25_000;
const MAX_PLIES: usize = 1000;

/// A position of the PGN tree, and the place of each of its moves' positions.
struct Branch {
    position: Position,
    node: Option<usize>,
    moves: Vec<(Node, Option<usize>)>,
}

impl Book {
    /// The moves of `game`, and then the book's lines of up to `plies` plies, with the best as the main line. Also
    /// returns whether the least important lines had to be left out.
    pub fn variations(&self, game: &Game, plies: usize) -> Result<(Record, bool), FormatError> {
        let mut record = Record::new(game);
        if !self.covers(game) {
            return Ok((record, false));
        }
        let tree =
            Tree::new(self, game, self.played(game.position())?.into_iter().filter_map(|(turn, _)| turn));
        let mut branches = vec![Branch { position: *game.position(), node: Some(0), moves: Vec::new() }];
        // Lines that stray least from the best moves come first, so a position's moves stand on its best line.
        let mut waiting = BinaryHeap::from([Reverse((0, 0, 0))]);
        let (mut seen, mut count, mut is_cut) = (BTreeSet::new(), 0, false);
        while let Some(Reverse((detours, ply, index))) = waiting.pop() {
            let Branch { position, node, .. } = branches[index];
            if ply >= plies || position.outcome().is_some() || !seen.insert(Key::of(&position)) {
                continue;
            }
            if count >= MAX_MOVES || detours >= MAX_DEPTH || ply >= MAX_PLIES {
                is_cut = true;
                continue;
            }
            for (rank, known) in tree.moves(node, &position, &self.played(&position)?).into_iter().enumerate()
            {
                let edge =
                    node.and_then(|node| tree.nodes[node].edges.iter().find(|it| it.turn == known.turn));
                let child = edge.and_then(|edge| edge.child);
                let is_followed = child.is_some() || known.results.games() > 1;
                let next = position.play(&known.turn).ok().filter(|_| is_followed).map(|position| {
                    waiting.push(Reverse((detours + rank, ply + 1, branches.len())));
                    branches.push(Branch { position, node: child, moves: Vec::new() });
                    branches.len() - 1
                });
                branches[index].moves.push((annotated(&position, &known), next));
                count += 1;
            }
        }
        record.moves.nodes.extend(nodes_from(&mut branches, Some(0)));
        Ok((record, is_cut))
    }
}

fn annotated(position: &Position, known: &BookMove) -> Node {
    let mut parts = Vec::new();
    if let Some(score) = known.score {
        parts.push(format!(
            "[%eval {}] depth {}",
            Evaluation::of_turn(score, position, &known.turn),
            known.depth
        ));
    }
    if known.results.games() > 0 {
        parts.push(known.results.to_string());
    }
    let mut node = Node::new(known.turn.clone());
    node.comments.extend((!parts.is_empty()).then(|| parts.join(", ")));
    node
}

/// The main line from a branch on, with its variations.
fn nodes_from(branches: &mut [Branch], mut branch: Option<usize>) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some(index) = branch {
        let mut moves = std::mem::take(&mut branches[index].moves).into_iter();
        let Some((mut main, next)) = moves.next() else { break };
        for (node, next) in moves {
            let mut line = Line::default();
            line.nodes = [node].into_iter().chain(nodes_from(branches, next)).collect();
            main.variations.push(line);
        }
        nodes.push(main);
        branch = next;
    }
    nodes
}
