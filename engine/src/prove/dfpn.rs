//! Depth-first proof-number search (df-pn), with a limit on the length of the win.
//!
//! The limit makes every line finite, so no value has to depend on a repetition.

use dilaram_movegen::internal::{Board, PositionExt};
use dilaram_movegen::{Game, Step};

use super::game_rules::{GameRules, Status};
use super::node::{ANY_PLIES, ANY_QUIET, Node, ProofNumbers, Value};
use super::node_counter::NodeCounter;
use super::proof_table::ProofTable;
use super::retrograde::Retrograde;
use super::{Aim, tablebase_probe};
use crate::tablebase::TablebaseProber;

/// Bounds the recursion. Only a Transchess line with many transports on every turn comes near it.
const MAX_PATH_STEPS: usize = 400;
/// A move that leaves no more replies than this is forcing, as a check is.
const FORCING_REPLIES: u32 = 1;
/// The 1+epsilon trick: a child is searched until it looks harder than the second best by this fraction, so
/// that the search switches between children less often.
const EPSILON_DIVISOR: u32 = 4;
/// A node with at most this many plies left is solved as soon as it is met. Most nodes are of this kind, and with
/// killer moves that costs less than keeping their numbers.
const FRONTIER_PLIES: u8 = 3;

/// A step to a node that is neither proven nor disproven yet.
#[derive(Clone, Copy)]
struct Child {
    step: Step,
    quiet: u8,
    numbers: ProofNumbers,
}

/// A value, and the step by which the side to move reaches its goal, if it does.
pub type SearchResult = (Value, Option<Step>);

pub struct Dfpn<'a> {
    pub rules: GameRules,
    pub counter: NodeCounter<'a>,
    pub retrograde: Option<Retrograde>,
    pub tables: TablebaseProber<'a>,
    /// The longest tablebase win that counts as proven without a search.
    trusted_plies: u16,
    bytes: usize,
    table: ProofTable,
    /// The keys of the boards on the line that is being searched.
    path: Vec<u64>,
    /// These two stacks are shared by all the nodes on that line.
    steps: Vec<Step>,
    children: Vec<Child>,
    /// The killer moves: by the plies left, the last two steps with which the side to move reached its goal.
    killers: [[Option<Step>; 2]; 256],
}

impl<'a> Dfpn<'a> {
    pub fn new(game: &Game, aim: Aim, bytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let (retrograde, table) = allocate(game, aim, bytes);
        Self {
            rules: GameRules::new(game, aim),
            tables: TablebaseProber::new(None, game.position().variant()),
            counter: NodeCounter::new(should_stop),
            trusted_plies: 0,
            bytes,
            table,
            retrograde,
            path: Vec::new(),
            steps: Vec::new(),
            children: Vec::new(),
            killers: [[None; 2]; _],
        }
    }

    /// Moves the root. The proof table is kept, unless different positions would now draw by repetition.
    pub fn move_to(&mut self, game: &Game) {
        let rules = GameRules::new(game, self.rules.aim);
        let earlier = std::mem::replace(&mut self.rules, rules);
        if earlier.repeated != self.rules.repeated {
            self.retrograde = None;
            (self.retrograde, self.table) = allocate(game, earlier.aim, self.bytes);
            self.update_trusted_plies(game);
        }
    }

    /// Decides which tablebase wins count as proven. The tablebase counts stalemate and baring as wins and
    /// ignores repetitions, so its wins may not meet the aim. Its draws and losses always disprove a node.
    pub fn update_trusted_plies(&mut self, game: &Game) {
        self.trusted_plies = match self.rules.aim.mate_only && self.rules.settings.has_other_wins() {
            true => 0,
            false => self.tables.nearest_repetition(game).unwrap_or(u16::MAX),
        };
        if self.trusted_plies == u16::MAX && self.tables.verdict(game.position().board()).is_some() {
            self.retrograde = None;
        }
    }

    #[inline(always)]
    pub fn is_or_node(&self, board: &Board) -> bool {
        board.side() == self.rules.aim.attacker
    }

    /// Looks a node up in the tablebase, the retrograde graph and the proof table.
    #[inline(always)]
    pub fn probe(&self, node: &Node) -> Option<Value> {
        if self.tables.may_contain(&node.board)
            && let Some(value) =
                tablebase_probe::probe(&self.tables, self.rules.aim, self.trusted_plies, node)
        {
            return Some(value);
        }
        let plies_left = self.rules.plies_left(&node.board);
        let from_retrograde =
            self.retrograde.as_ref().and_then(|retrograde| retrograde.probe(node, plies_left));
        from_retrograde.or_else(|| self.table.probe(node, plies_left))
    }

    pub fn store(&mut self, node: &Node, value: Value, nodes: u64) {
        self.table.store(node, self.rules.plies_left(&node.board), value, nodes);
    }

    /// Adds a board to the path, and stops the search if the path is too long.
    pub fn enter(&mut self, board: &Board) {
        self.path.push(board.key());
        if self.path.len() > MAX_PATH_STEPS {
            self.counter.stop();
        }
    }

    pub fn leave(&mut self) {
        self.path.pop();
    }

    #[inline(always)]
    fn play(&mut self, node: &Node, step: Step) -> Node {
        let mut next = *node;
        self.counter.count();
        self.rules.play(&mut next.board, step);
        next.plies -= u8::from(next.board.waiting().is_empty());
        next
    }

    /// Returns the child that `step` leads to, and its value as far as that is known without a search.
    #[inline(always)]
    pub fn evaluate_child(&mut self, node: &Node, step: Step) -> (Node, Value) {
        let mut next = self.play(node, step);
        let (steps, resistance, in_check) = match self.rules.status(&next.board, next.plies) {
            Status::Won => return (next, Value::Proven(0)),
            Status::Failed => return (next, Value::Disproven(ANY_PLIES)),
            Status::Playing { .. } if next.plies == 0 => return (next, Value::Disproven(0)),
            Status::Playing { steps, resistance, in_check } => (steps, resistance, in_check),
        };
        let is_or_node = self.is_or_node(&next.board);
        let waiting = next.board.waiting().len();
        if next.quiet != ANY_QUIET && !is_or_node && waiting == 0 {
            if !in_check && steps > FORCING_REPLIES {
                let Some(quiet) = next.quiet.checked_sub(1) else {
                    return (next, Value::Disproven(ANY_PLIES));
                };
                next.quiet = quiet;
            }
            // This depends on the path, but it can only lose a win, and only in a restricted search.
            if self.path.contains(&next.board.key()) {
                return (next, Value::Disproven(next.plies));
            }
        }
        // The initial numbers come from mobility. Each piece that waits to be placed multiplies the moves to
        // try, so such moves are tried last.
        let delta = if is_or_node { steps } else { resistance };
        let estimate =
            || Value::Unknown(ProofNumbers::from_phi_delta(is_or_node, 1 + waiting * steps, delta));
        (next, self.probe(&next).unwrap_or_else(estimate))
    }

    /// Searches `node` until it is solved, its proof or disproof number reaches its threshold, or the slice
    /// is over.
    pub fn search(&mut self, node: &Node, thresholds: ProofNumbers) -> SearchResult {
        let (nodes_before, first) = (self.counter.nodes(), self.children.len());
        self.enter(&node.board);
        let mut solved = SolvedChildren::new(self.is_or_node(&node.board));
        self.expand(node, &mut solved);
        let result = self.search_children(node, thresholds, &mut solved, first);
        self.leave();
        self.children.truncate(first);
        let killers = &mut self.killers[usize::from(node.plies)];
        if result.1.is_some() && result.1 != killers[0] {
            *killers = [result.1, killers[0]];
        }
        self.store(node, result.0, self.counter.nodes() - nodes_before);
        result
    }

    /// Evaluates every child, and pushes the unsolved ones on the stack.
    fn expand(&mut self, node: &Node, solved: &mut SolvedChildren) {
        let first = self.steps.len();
        if node.plies == 1 && solved.is_or_node {
            self.rules.last_steps(&node.board, &mut self.steps);
            // The steps that were left out may win later.
            solved.failure = Value::Disproven(1);
        } else {
            self.rules.steps(&node.board, &mut self.steps);
        }
        for killer in self.killers[usize::from(node.plies)].into_iter().rev() {
            if let Some(index) = self.steps[first..].iter().position(|&step| Some(step) == killer) {
                self.steps[first..=first + index].rotate_right(1);
            }
        }
        for index in first..self.steps.len() {
            let step = self.steps[index];
            let (next, mut value) = self.evaluate_child(node, step);
            if next.plies <= FRONTIER_PLIES
                && !self.rules.settings.multi_step()
                && matches!(value, Value::Unknown(_))
                && !self.counter.is_stopped()
            {
                value = self.search(&next, ProofNumbers::UNLIMITED).0;
            }
            match value.earlier(node.plies - next.plies) {
                Value::Unknown(numbers) => self.children.push(Child { step, quiet: next.quiet, numbers }),
                value => solved.add(step, value),
            }
            if solved.success.is_some() {
                break;
            }
        }
        self.steps.truncate(first);
    }

    /// Repeatedly searches the most-proving child among those from index `first` on.
    fn search_children(
        &mut self,
        node: &Node,
        thresholds: ProofNumbers,
        solved: &mut SolvedChildren,
        first: usize,
    ) -> SearchResult {
        let is_or_node = solved.is_or_node;
        let (phi_threshold, delta_threshold) = thresholds.to_phi_delta(is_or_node);
        loop {
            if let Some((value, step)) = solved.success {
                return (value, Some(step));
            }
            if self.children.len() == first {
                return (solved.failure, None);
            }
            // The side to move needs only its easiest child, and its opponent needs all of them.
            let (mut best, mut phi, mut second_phi, mut delta) = (first, u32::MAX, u32::MAX, 0);
            for index in first..self.children.len() {
                let (own, other) = self.children[index].numbers.to_phi_delta(is_or_node);
                delta = ProofNumbers::MAX.min(delta + other);
                second_phi = second_phi.min(own.max(phi));
                if own < phi {
                    (best, phi) = (index, own);
                }
            }
            if phi >= phi_threshold || delta >= delta_threshold || self.counter.is_paused() {
                return (Value::Unknown(ProofNumbers::from_phi_delta(is_or_node, phi, delta)), None);
            }

            let child = self.children[best];
            let own_threshold =
                phi_threshold.min(second_phi.saturating_add(second_phi / EPSILON_DIVISOR + 1));
            let other_threshold = delta_threshold - delta + child.numbers.to_phi_delta(is_or_node).1;
            let next = Node { quiet: child.quiet, ..self.play(node, child.step) };
            let (value, _) =
                self.search(&next, ProofNumbers::from_phi_delta(is_or_node, own_threshold, other_threshold));
            match value.earlier(node.plies - next.plies) {
                Value::Unknown(numbers) => self.children[best].numbers = numbers,
                value => {
                    solved.add(child.step, value);
                    self.children.swap_remove(best);
                }
            }
        }
    }
}

/// A small ending gives three quarters of the memory to the retrograde graph.
fn allocate(game: &Game, aim: Aim, bytes: usize) -> (Option<Retrograde>, ProofTable) {
    let retrograde = Retrograde::new(game.position().board(), aim.attacker, bytes / 4 * 3);
    let table = ProofTable::new(if retrograde.is_some() { bytes / 4 } else { bytes });
    (retrograde, table)
}

/// The combined value of the children of one node that are proven or disproven.
struct SolvedChildren {
    is_or_node: bool,
    /// A step by which the side to move reaches its goal.
    success: Option<(Value, Step)>,
    /// The value if no step does.
    failure: Value,
}

impl SolvedChildren {
    fn new(is_or_node: bool) -> Self {
        Self {
            is_or_node,
            success: None,
            failure: if is_or_node { Value::Disproven(ANY_PLIES) } else { Value::Proven(0) },
        }
    }

    #[inline(always)]
    fn add(&mut self, step: Step, value: Value) {
        match (self.failure, value) {
            (Value::Disproven(others), Value::Disproven(plies)) => {
                self.failure = Value::Disproven(others.min(plies))
            }
            (Value::Proven(others), Value::Proven(plies)) => self.failure = Value::Proven(others.max(plies)),
            _ => self.success = Some((value, step)),
        }
    }
}
