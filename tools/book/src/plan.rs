//! Drop-out expansion: chooses the searches that a tree needs most.
//!
//! A line costs the centipawns that its moves give away, and a fixed amount for each ply. The cheapest lines are
//! searched first, so the best lines grow deepest and the others drop out sooner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dilaram_engine::Limits;
use dilaram_movegen::Position;

use crate::key::{Key, stable_hash};
use crate::tree::{Node, Tree};
use crate::value::{Value, is_decisive};
use crate::{Book, Growth};

/// How many moves the first search of a position scores. A wider one scores twice as many as the last.
const FIRST_CANDIDATES: usize = 3;
/// Every shard searches the positions that are fewer plies than this from the root.
const COMMON_PLIES: u32 = 2;

/// One search.
pub struct Task {
    pub position: Position,
    pub key: Key,
    pub candidates: usize,
    pub nodes: u64,
}

/// The cheapest way from the root to a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    cost: u64,
    plies: u32,
    node: usize,
    /// The shard to which everything from here on belongs.
    owner: Option<u64>,
}

/// The searches that could be made next, the most useful first.
pub fn tasks(book: &Book, tree: &Tree, growth: &Growth) -> Vec<Task> {
    let (shard, shards) = growth.shard;
    let shard_of = |key: Key| stable_hash(&key.0) % shards;
    let is_in_base = |key: Key| growth.base.is_some_and(|base| base.entries.contains_key(&key));
    let owner_after = |path: &Path, key: Key| {
        path.owner.or((path.plies + 1 >= COMMON_PLIES && !is_in_base(key)).then(|| shard_of(key)))
    };
    let mut tasks = Vec::new();
    let mut offer = |cost: u64, owner: Option<u64>, task: Task| {
        if owner.or(is_in_base(task.key).then(|| shard_of(task.key))).is_none_or(|owner| owner == shard) {
            tasks.push((cost, task));
        }
    };

    let mut is_visited = vec![false; tree.nodes.len()];
    let mut paths = BinaryHeap::from([Reverse(Path { cost: 0, plies: 0, node: 0, owner: None })]);
    while let Some(Reverse(path)) = paths.pop() {
        let node = &tree.nodes[path.node];
        let is_proved = node.is_searched() && is_decisive(node.value);
        if std::mem::replace(&mut is_visited[path.node], true) || is_proved {
            continue;
        }
        let cost_of = |value: Value| path.cost + u64::from(node.value.abs_diff(value)) + growth.ply_cost;
        let again = |candidates: usize| Task {
            position: node.position,
            key: node.key,
            candidates: candidates.clamp(FIRST_CANDIDATES, Limits::MAX_LINES),
            nodes: growth.nodes.max(node.effort),
        };
        if node.effort < growth.nodes {
            offer(path.cost, path.owner, again(node.candidates));
        } else if let Some(others) = unscored_moves(tree, node) {
            offer(cost_of(others), path.owner, again(2 * node.candidates));
        }
        if !node.is_searched() || path.plies + 1 >= growth.plies {
            continue;
        }
        for edge in node.edges.iter().filter(|edge| !edge.is_final) {
            // A move of the user's that has no score yet is one of the others.
            let Some(cost) = tree.value_of(edge).or(node.others).map(cost_of) else { continue };
            if let Some(child) = tree.searched_child(edge) {
                let owner = owner_after(&path, tree.nodes[child].key);
                paths.push(Reverse(Path { cost, plies: path.plies + 1, node: child, owner }));
            } else if let Ok(position) = node.position.play(&edge.turn) {
                let key = book.filing_key(Key::of(&position), &position);
                let task = Task { position, key, candidates: FIRST_CANDIDATES, nodes: growth.nodes };
                offer(cost, owner_after(&path, key), task);
            }
        }
    }
    tasks.sort_by_key(|&(cost, _)| cost);
    tasks.into_iter().map(|(_, task)| task).collect()
}

/// What the moves that have no score may be worth, once the last candidate no longer stands for them.
fn unscored_moves(tree: &Tree, node: &Node) -> Option<Value> {
    let last = node.edges.get(node.candidates.checked_sub(1)?)?;
    let is_followed = last.is_final || tree.searched_child(last).is_some();
    node.others.filter(|&others| is_followed && !is_decisive(others))
}
