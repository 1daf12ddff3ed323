//! Gives a node its value from the endgame tablebase.

use dilaram_tablebase::Verdict;

use super::node::{ANY_PLIES, Node, Value};
use super::{Aim, Prover};
use crate::tablebase::TablebaseProber;

/// No node has a limit of this many plies.
const BEYOND_ANY_NODE: u16 = 2 * Prover::MAX_MOVES as u16 + 1;

/// A win that is longer than `trusted_plies` is not taken as proven, and is left to the search.
#[inline(never)]
pub fn probe(tables: &TablebaseProber, aim: Aim, trusted_plies: u16, node: &Node) -> Option<Value> {
    let is_or_node = node.board.side() == aim.attacker;
    let (plies, exact) = match tables.verdict(&node.board)? {
        Verdict::Win { plies, exact } if is_or_node => (plies, exact),
        Verdict::Loss { plies, exact } if !is_or_node => (plies, exact),
        _ => return Some(Value::Disproven(ANY_PLIES)),
    };
    if plies > node.plies.into() {
        return Some(Value::Disproven((plies - 1).min(BEYOND_ANY_NODE) as u8));
    }
    (exact && plies <= trusted_plies).then_some(Value::Proven(plies as u8))
}
