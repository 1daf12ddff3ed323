//! Shares the nodes among several df-pn searches and the retrograde analysis, in slices that double.

use dilaram_movegen::Step;

use super::dfpn::{Dfpn, SearchResult};
use super::node::{ANY_QUIET, Node, ProofNumbers, Value};

/// The length of the first slice, in nodes.
pub const FIRST_SLICE: u64 = 1 << 10;
/// For each search, the number of quiet moves that the attacker is allowed, and its number of slices. Only the last
/// search tries every move, so only it can disprove the root.
const WIDTHS: [(u8, u64); 3] = [(0, 1), (1, 1), (ANY_QUIET, 3)];
/// Iterative deepening gets a slice divided by this.
const DEEPENING_DIVISOR: u64 = 3;
/// The retrograde analysis gets this many slices for each slice of a search.
const RETROGRADE_SLICES: u64 = 10;

/// The search for a win that begins with the given steps, or with any if there are none.
pub struct RootSearch {
    pub first_steps: Vec<Step>,
    /// It is proved that there is no win within this many plies.
    pub disproven_plies: u8,
}

impl RootSearch {
    pub fn new(first_steps: &[Step]) -> Self {
        Self { first_steps: first_steps.to_vec(), disproven_plies: 0 }
    }
}

impl Dfpn<'_> {
    /// Runs the search with each limit on quiet moves for its slices, until one proves the node.
    pub fn search_each_width(&mut self, node: &Node, slice: u64) -> SearchResult {
        let mut result = (Value::Unknown(ProofNumbers::UNLIMITED), None);
        for (quiet, slices) in WIDTHS {
            self.counter.begin_slice(slice.saturating_mul(slices));
            result = self.search(&Node { quiet, ..*node }, ProofNumbers::UNLIMITED);
            if matches!(result.0, Value::Proven(_)) {
                break;
            }
        }
        result
    }

    /// Returns the node that `first_steps` lead to, and what is known of its value.
    pub fn play_first_steps(&mut self, root: &Node, first_steps: &[Step]) -> (Node, Value) {
        let unknown = self.probe(root).unwrap_or(Value::Unknown(ProofNumbers::UNLIMITED));
        first_steps.iter().fold((*root, unknown), |(node, _), &step| self.evaluate_child(&node, step))
    }

    pub fn run_retrograde(&mut self, slice: u64) {
        if let Some(retrograde) = &mut self.retrograde {
            self.counter.begin_slice(slice.saturating_mul(RETROGRADE_SLICES));
            retrograde.work(&self.rules, &mut self.counter);
        }
    }

    /// Gives each kind of search its share of one round on `root_search`. Returns the length of a win within
    /// `root.plies`, if one is proven.
    pub fn search_round(&mut self, root: &Node, root_search: &mut RootSearch, slice: u64) -> Option<u8> {
        // Iterative deepening finds short quiet wins, and raises the lower bound on the length.
        self.counter.begin_slice(slice / DEEPENING_DIVISOR);
        while root_search.disproven_plies < root.plies {
            // The limit grows by whole moves, so it keeps the parity of the root's.
            let plies = root_search.disproven_plies + 2 - (root.plies - root_search.disproven_plies) % 2;
            let shortest = Node { plies, ..*root };
            match self.evaluate_root(&shortest, root_search, |search, next| {
                search.search(next, ProofNumbers::UNLIMITED)
            }) {
                Value::Proven(plies) => return Some(plies),
                Value::Disproven(_) => {}
                Value::Unknown(_) => break,
            }
        }
        if root_search.disproven_plies < root.plies
            && let Value::Proven(plies) =
                self.evaluate_root(root, root_search, |search, next| search.search_each_width(next, slice))
        {
            return Some(plies);
        }
        None
    }

    /// Returns the value of `root_search` from the tables or else from `work`, and records a disproof in it.
    fn evaluate_root(
        &mut self,
        root: &Node,
        root_search: &mut RootSearch,
        work: impl FnOnce(&mut Self, &Node) -> SearchResult,
    ) -> Value {
        let (next, mut value) = self.play_first_steps(root, &root_search.first_steps);
        if matches!(value, Value::Unknown(_)) {
            value = work(self, &next).0;
        }
        value = value.earlier(root.plies - next.plies);
        if let Value::Disproven(plies) = value {
            root_search.disproven_plies = plies;
        }
        value
    }
}
