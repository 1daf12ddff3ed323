//! Extracts the principal variation from a proof.

use std::cmp::Reverse;

use dilaram_movegen::Step;

use super::dfpn::Dfpn;
use super::node::{ANY_QUIET, Node, Value};
use super::time_slicing::FIRST_SLICE;

/// A line that wins in `plies`, which no other defence outlasts.
pub struct PrincipalVariation {
    pub plies: u8,
    /// The steps are in reverse order.
    pub steps: Vec<Step>,
}

/// One of the defender's steps.
struct Defence {
    step: Step,
    next: Node,
    /// It is proved to lose within this many plies, including its own.
    plies: u8,
    /// Whether it is known to last that long.
    is_exact: bool,
    /// Its line, once that has been extracted.
    line: Option<PrincipalVariation>,
}

impl Dfpn<'_> {
    /// Extracts the line of a proven node. Returns `None` if the search is stopped.
    ///
    /// A node's stored length may be longer than its children's now justify. Tightening the lengths on the
    /// way makes the line exactly as long as the win that is proved for its first node.
    pub fn read_pv(&mut self, node: &Node) -> Option<PrincipalVariation> {
        if self.counter.is_stopped() {
            return None;
        }
        if node.plies == 0 {
            return Some(PrincipalVariation { plies: 0, steps: Vec::new() });
        }
        let nodes_before = self.counter.nodes();
        let mut steps = Vec::new();
        self.rules.steps(&node.board, &mut steps);
        self.enter(&node.board);
        let line = match self.is_or_node(&node.board) {
            true => self.read_or_node(node, &steps),
            false => self.read_and_node(node, &steps),
        };
        self.leave();
        self.store(node, Value::Proven(line.as_ref()?.plies), self.counter.nodes() - nodes_before);
        line
    }

    /// Extracts the line that begins with `step`, which leads to `next` and wins in `plies` from there.
    fn read_after(&mut self, node: &Node, step: Step, next: &Node, plies: u8) -> Option<PrincipalVariation> {
        let mut line = self.read_pv(&Node { plies, ..*next })?;
        line.plies += node.plies - next.plies;
        line.steps.push(step);
        Some(line)
    }

    fn read_or_node(&mut self, node: &Node, steps: &[Step]) -> Option<PrincipalVariation> {
        let wins = steps.iter().filter_map(|&step| match self.evaluate_child(node, step) {
            (next, Value::Proven(plies)) => Some((step, next, plies)),
            _ => None,
        });
        let fastest = wins.min_by_key(|(_, next, plies)| plies + (node.plies - next.plies));
        let (step, next, plies) = match fastest {
            Some(win) => win,
            None => {
                let (plies, step) = self.prove_again(node)?;
                let (next, _) = self.evaluate_child(node, step?);
                (step?, next, plies - (node.plies - next.plies))
            }
        };
        self.read_after(node, step, &next, plies)
    }

    fn read_and_node(&mut self, node: &Node, steps: &[Step]) -> Option<PrincipalVariation> {
        let mut defences = Vec::new();
        for &step in steps {
            let (next, plies) = match self.evaluate_child(node, step) {
                (next, Value::Proven(plies)) => (next, plies),
                (next, Value::Unknown(_)) => (next, self.prove_again(&next)?.0),
                (_, Value::Disproven(_)) => return None,
            };
            let sooner = Node { plies: plies.saturating_sub(2), ..next };
            let is_exact = matches!(self.probe(&sooner), Some(Value::Disproven(_)));
            let plies = plies + (node.plies - next.plies);
            defences.push(Defence { step, next, plies, is_exact, line: None });
        }
        loop {
            let rank =
                |defence: &&mut Defence| Reverse((defence.plies, defence.line.is_some(), defence.is_exact));
            let longest = defences.iter_mut().min_by_key(rank)?;
            if longest.line.is_some() {
                return longest.line.take();
            }
            let plies = longest.plies - (node.plies - longest.next.plies);
            let line = self.read_after(node, longest.step, &longest.next, plies)?;
            (longest.plies, longest.line) = (line.plies, Some(line));
        }
    }

    /// Proves a node again after the table has dropped its entries. Returns the length and the attacker's
    /// step.
    fn prove_again(&mut self, node: &Node) -> Option<(u8, Option<Step>)> {
        debug_assert_eq!(node.quiet, ANY_QUIET);
        let mut slice = FIRST_SLICE;
        loop {
            match self.search_each_width(node, slice) {
                (Value::Proven(plies), step) => return Some((plies, step)),
                (Value::Unknown(_), _) if !self.counter.is_stopped() => slice *= 2,
                _ => return None,
            }
        }
    }
}
