//! Depth-first proof-number search with a limit on the length of the win.
//!
//! The limit makes every line finite, so no answer has to lean on a repetition.

use dilaram_movegen::internal::{Board, PositionExt};
use dilaram_movegen::{Game, Step};

use super::ending::Ending;
use super::meter::Meter;
use super::referee::{Referee, Status};
use super::table::Table;
use super::value::{ANY_QUIET, EVER, Numbers, Question, Value};
use super::{Aim, lookup};
use crate::endings::Endings;

/// Bounds the recursion. Only a Transchess line with many transports on every turn comes near it.
const MOST_STEPS_IN_A_LINE: usize = 400;
/// A move that leaves no more replies than this is forcing, as a check is.
const FORCING_REPLIES: u32 = 1;
/// A line is kept up until it looks harder than the next best by this fraction, to save switching.
const PATIENCE_DIVISOR: u32 = 4;

/// A step whose question is still open.
#[derive(Clone, Copy)]
struct Branch {
    step: Step,
    quiet: u8,
    numbers: Numbers,
}

/// A value, and the step by which the side to move gets its way, if it does.
pub type Finding = (Value, Option<Step>);

pub struct Search<'a> {
    pub referee: Referee,
    pub meter: Meter<'a>,
    pub ending: Option<Ending>,
    pub tables: Endings<'a>,
    /// The longest win of the endgame tables that can be taken on trust.
    trusted_plies: u16,
    bytes: usize,
    table: Table,
    /// The keys of the boards on the line that is being searched.
    path: Vec<u64>,
    /// Two stacks that all the nodes on that line share.
    steps: Vec<Step>,
    branches: Vec<Branch>,
}

impl<'a> Search<'a> {
    pub fn new(game: &Game, aim: Aim, bytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let (ending, table) = memories(game, aim, bytes);
        Self {
            referee: Referee::new(game, aim),
            tables: Endings::new(None, game.position().variant()),
            meter: Meter::new(should_stop),
            trusted_plies: 0,
            bytes,
            table,
            ending,
            path: Vec::new(),
            steps: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// What is known stays, unless other positions would now draw by repetition.
    pub fn move_to(&mut self, game: &Game) {
        let referee = Referee::new(game, self.referee.aim);
        let earlier = std::mem::replace(&mut self.referee, referee);
        if earlier.repeated != self.referee.repeated {
            self.ending = None;
            (self.ending, self.table) = memories(game, earlier.aim, self.bytes);
            self.weigh_tables(game);
        }
    }

    /// The tables count stalemate and baring, and know nothing of repetitions. They can always rule a win out.
    pub fn weigh_tables(&mut self, game: &Game) {
        self.trusted_plies = match self.referee.aim.mate_only && self.referee.info.stalemate_loses {
            true => 0,
            false => self.tables.nearest_repetition(game).unwrap_or(u16::MAX),
        };
        if self.trusted_plies == u16::MAX && self.tables.verdict(game.position().board()).is_some() {
            self.ending = None;
        }
    }

    #[inline(always)]
    pub fn is_attacking(&self, board: &Board) -> bool {
        board.side() == self.referee.aim.attacker
    }

    /// The answer that earlier work gave, if any.
    #[inline(always)]
    pub fn recall(&self, question: &Question) -> Option<Value> {
        if self.tables.may_have(&question.board)
            && let Some(value) = lookup::answer(&self.tables, self.referee.aim, self.trusted_plies, question)
        {
            return Some(value);
        }
        let plies_left = self.referee.plies_left(&question.board);
        let charted = self.ending.as_ref().and_then(|ending| ending.get(question, plies_left));
        charted.or_else(|| self.table.get(question, plies_left))
    }

    pub fn remember(&mut self, question: &Question, value: Value, nodes: u64) {
        self.table.put(question, self.referee.plies_left(&question.board), value, nodes);
    }

    /// Goes one step deeper, unless the line is too long.
    pub fn enter(&mut self, board: &Board) {
        self.path.push(board.key());
        if self.path.len() > MOST_STEPS_IN_A_LINE {
            self.meter.stop();
        }
    }

    pub fn leave(&mut self) {
        self.path.pop();
    }

    #[inline(always)]
    fn play(&mut self, question: &Question, step: Step) -> Question {
        let mut next = *question;
        self.meter.count();
        self.referee.play(&mut next.board, step);
        next.plies -= u8::from(next.board.waiting().is_empty());
        next
    }

    /// The question that `step` leads to, and its value as far as that is known without a search.
    #[inline(always)]
    pub fn glance(&mut self, question: &Question, step: Step) -> (Question, Value) {
        let mut next = self.play(question, step);
        let (steps, in_check) = match self.referee.status(&next.board, next.plies) {
            Status::Won => return (next, Value::Won(0)),
            Status::Failed => return (next, Value::Held(EVER)),
            Status::Playing { .. } if next.plies == 0 => return (next, Value::Held(0)),
            Status::Playing { steps, in_check } => (steps, in_check),
        };
        let attacking = self.is_attacking(&next.board);
        let waiting = next.board.waiting().len();
        if next.quiet != ANY_QUIET && !attacking && waiting == 0 {
            if !in_check && steps > FORCING_REPLIES {
                let Some(quiet) = next.quiet.checked_sub(1) else { return (next, Value::Held(EVER)) };
                next.quiet = quiet;
            }
            // This depends on the path, but it can only lose a win, and only in a restricted search.
            if self.path.contains(&next.board.key()) {
                return (next, Value::Held(next.plies));
            }
        }
        // Each piece that waits to be placed multiplies the turns to try, so such turns are tried last.
        let estimate = || Value::Open(Numbers::new(attacking, 1 + waiting * steps, steps));
        (next, self.recall(&next).unwrap_or_else(estimate))
    }

    /// Works on `question` until it is answered, an estimate reaches its limit, or the meter pauses.
    pub fn search(&mut self, question: &Question, limits: Numbers) -> Finding {
        let (nodes_before, first) = (self.meter.nodes(), self.branches.len());
        self.enter(&question.board);
        let mut node = Node::new(self.is_attacking(&question.board));
        self.expand(question, &mut node);
        let finding = self.deepen(question, limits, &mut node, first);
        self.leave();
        self.branches.truncate(first);
        self.remember(question, finding.0, self.meter.nodes() - nodes_before);
        finding
    }

    /// Glances at every step, and stacks those that stay open.
    fn expand(&mut self, question: &Question, node: &mut Node) {
        let first = self.steps.len();
        self.referee.steps(&question.board, &mut self.steps);
        for index in first..self.steps.len() {
            let step = self.steps[index];
            let (next, mut value) = self.glance(question, step);
            // Most nodes are here, where one reply that averts the end saves looking at the others.
            if next.plies == 1 && !self.referee.info.multi_step && matches!(value, Value::Open(_)) {
                value = self.search(&next, Numbers::UNLIMITED).0;
            }
            match value.earlier(question.plies - next.plies) {
                Value::Open(numbers) => self.branches.push(Branch { step, quiet: next.quiet, numbers }),
                value => node.settle(step, value),
            }
            if node.success.is_some() {
                break;
            }
        }
        self.steps.truncate(first);
    }

    /// Searches the most promising of the branches from `first` on, again and again.
    fn deepen(&mut self, question: &Question, limits: Numbers, node: &mut Node, first: usize) -> Finding {
        let attacking = node.attacking;
        let (own_limit, other_limit) = limits.seen_by(attacking);
        loop {
            if let Some((value, step)) = node.success {
                return (value, Some(step));
            }
            if self.branches.len() == first {
                return (node.failure, None);
            }
            // The side to move needs its easiest branch, and the other side needs them all.
            let (mut best, mut easiest, mut runner_up, mut all) = (first, u32::MAX, u32::MAX, 0);
            for index in first..self.branches.len() {
                let (own, other) = self.branches[index].numbers.seen_by(attacking);
                all = Numbers::MOST.min(all + other);
                runner_up = runner_up.min(own.max(easiest));
                if own < easiest {
                    (best, easiest) = (index, own);
                }
            }
            if easiest >= own_limit || all >= other_limit || self.meter.is_paused() {
                return (Value::Open(Numbers::new(attacking, easiest, all)), None);
            }

            let branch = self.branches[best];
            let own = own_limit.min(runner_up.saturating_add(runner_up / PATIENCE_DIVISOR + 1));
            let other = other_limit - all + branch.numbers.seen_by(attacking).1;
            let next = Question { quiet: branch.quiet, ..self.play(question, branch.step) };
            let (value, _) = self.search(&next, Numbers::new(attacking, own, other));
            match value.earlier(question.plies - next.plies) {
                Value::Open(numbers) => self.branches[best].numbers = numbers,
                value => {
                    node.settle(branch.step, value);
                    self.branches.swap_remove(best);
                }
            }
        }
    }
}

fn memories(game: &Game, aim: Aim, bytes: usize) -> (Option<Ending>, Table) {
    let ending = Ending::new(game.position().board(), aim.attacker, bytes / 4 * 3);
    let table = Table::new(if ending.is_some() { bytes / 4 } else { bytes });
    (ending, table)
}

/// What the answered steps of one question add up to.
struct Node {
    attacking: bool,
    /// A step by which the side to move gets its way.
    success: Option<(Value, Step)>,
    /// The value if no step does.
    failure: Value,
}

impl Node {
    fn new(attacking: bool) -> Self {
        Self { attacking, success: None, failure: if attacking { Value::Held(EVER) } else { Value::Won(0) } }
    }

    #[inline(always)]
    fn settle(&mut self, step: Step, value: Value) {
        match (self.failure, value) {
            (Value::Held(others), Value::Held(plies)) => self.failure = Value::Held(others.min(plies)),
            (Value::Won(others), Value::Won(plies)) => self.failure = Value::Won(others.max(plies)),
            _ => self.success = Some((value, step)),
        }
    }
}
