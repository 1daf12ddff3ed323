//! The whole solution: every defence, the fastest answer to each, and its duals.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::pgn::{Line, Node};
use dilaram_movegen::{Game, Position, Turn};

use super::attack::Attack;
use super::defence::Defence;
use super::inquiry::Inquiry;
use super::{Finding, Problem};

/// The tree stops growing here, well within what the PGN reader takes.
const MOST_TURNS: usize = 30_000;
/// Of what is left, for a faster answer to one defence, and again for its duals.
const POLISHING_SHARE: f64 = 1.0 / 64.0;
const GOOD_MOVE: u8 = 1;
const BAD_MOVE: u8 = 2;

pub struct Tree {
    /// The first stands for the problem's position.
    branches: Vec<Branch>,
    pub duals: usize,
    /// Whether every defence is shown.
    pub is_whole: bool,
    /// Whether every answer is proved the fastest, and to have no other dual.
    pub is_exact: bool,
}

struct Branch {
    node: Option<Node>,
    /// The main line first.
    children: Vec<usize>,
}

/// A position with the defender to move, and a win from it.
struct Task {
    branch: usize,
    position: Position,
    win: Win,
}

/// A defence and its answers, the main one first.
struct Answered {
    turn: Turn,
    position: Position,
    win: Win,
    duals: Vec<Win>,
}

impl Tree {
    /// `None` unless there is a win or a draw to show.
    pub fn of(problem: &Problem, finding: &Finding, inquiry: &mut Inquiry) -> Option<Self> {
        let root = Branch { node: None, children: Vec::new() };
        let mut tree = Self { branches: vec![root], duals: 0, is_whole: true, is_exact: true };
        match finding {
            Finding::Attack(attack) => tree.show_attack(problem.position, attack, inquiry)?,
            Finding::Defence(defence) => tree.show_defence(problem, defence)?,
        }
        Some(tree)
    }

    fn show_attack(&mut self, position: Position, attack: &Attack, inquiry: &mut Inquiry) -> Option<()> {
        let Verdict::Won(win) = attack.verdict.clone() else { return None };
        let mut first = Task { branch: 0, position, win };
        if position.side_to_move() == inquiry.aim.attacker {
            first = self.answer(0, position, &first.win);
            self.node(first.branch).nags.push(GOOD_MOVE);
            attack.cooks.iter().for_each(|cook| self.add_line(0, &cook.turns, Some("cook")));
        }
        let (mut tasks, mut shown) = (VecDeque::from([first]), HashMap::new());
        while let Some(task) = tasks.pop_front() {
            let (key, moves) = (task.position.board().key(), task.win.moves());
            if task.win.turns.is_empty() {
                continue;
            } else if shown.get(&key).is_some_and(|&earlier| earlier <= moves) {
                self.node(task.branch).comments.push("transposes".into());
            } else if let Some(defences) = self.defences(&task, inquiry) {
                shown.insert(key, moves);
                for (index, defence) in defences.iter().enumerate() {
                    let next = self.add_answered(task.branch, defence);
                    // A line is followed to its end before the next is begun, and early ones come first.
                    if index == 0 { tasks.push_front(next) } else { tasks.push_back(next) }
                }
            } else {
                self.is_whole = false;
                self.add_line(task.branch, &task.win.turns, Some("other defences are not shown"));
            }
        }
        Some(())
    }

    /// Each first turn, with what refutes it.
    fn show_defence(&mut self, problem: &Problem, defence: &Defence) -> Option<()> {
        let key = defence.key(problem)?;
        let branch = self.add(0, key);
        self.node(branch).nags.push(GOOD_MOVE);
        for (turn, verdict) in defence.turns.iter().filter(|(turn, _)| turn != key) {
            let branch = self.add(0, turn);
            match verdict {
                Verdict::Won(win) => {
                    self.node(branch).nags.push(BAD_MOVE);
                    self.add_line(branch, &win.turns, None);
                }
                Verdict::Unknown(_) => self.node(branch).comments.push("not refuted".into()),
                _ => self.node(branch).comments.push("draws too".into()),
            }
        }
        (self.is_whole, self.is_exact) = (defence.is_complete(), defence.is_complete());
        Some(())
    }

    /// The longest first. `None` if the effort or the room has run out.
    fn defences(&mut self, task: &Task, inquiry: &mut Inquiry) -> Option<Vec<Answered>> {
        let mut defences = Vec::new();
        for turn in task.position.turns() {
            inquiry.allow(1.0);
            if self.branches.len() + 2 * defences.len() > MOST_TURNS || inquiry.budget.is_out() {
                return None;
            }
            let position = task.position.play(&turn).ok()?;
            let Verdict::Won(mut win) = inquiry.judge(&Game::new(position), task.win.moves(), 1.0) else {
                return None;
            };
            let mut duals = Vec::new();
            if !win.turns.is_empty() {
                self.is_exact &= inquiry.shorten(&Game::new(position), &mut win, POLISHING_SHARE);
                inquiry.allow(POLISHING_SHARE);
                let (others, is_complete) = inquiry.prover.other_keys(win.key(), win.moves());
                (duals, self.is_exact) = (others, self.is_exact && is_complete);
            }
            defences.push(Answered { turn, position, win, duals });
        }
        let main = task.win.turns.first();
        defences.sort_by_key(|defence| Reverse((defence.win.moves(), Some(&defence.turn) == main)));
        Some(defences)
    }

    fn add_answered(&mut self, parent: usize, defence: &Answered) -> Task {
        let Answered { turn, position, win, duals } = defence;
        let branch = self.add(parent, turn);
        let task = self.answer(branch, *position, win);
        self.duals += duals.len();
        duals.iter().for_each(|dual| self.add_line(branch, &dual.turns[..1], Some("dual")));
        task
    }

    /// Adds the first turn of a win, if it has one.
    fn answer(&mut self, parent: usize, position: Position, win: &Win) -> Task {
        let Some((turn, rest)) = win.turns.split_first() else {
            return Task { branch: parent, position, win: win.clone() };
        };
        let next = position.play(turn).expect("a win has been replayed");
        Task { branch: self.add(parent, turn), position: next, win: Win { turns: rest.to_vec() } }
    }

    /// `remark` goes on the first turn.
    fn add_line(&mut self, mut parent: usize, turns: &[Turn], mut remark: Option<&str>) {
        for turn in turns {
            parent = self.add(parent, turn);
            self.node(parent).comments.extend(remark.take().map(String::from));
        }
    }

    fn add(&mut self, parent: usize, turn: &Turn) -> usize {
        let branch = self.branches.len();
        self.branches.push(Branch { node: Some(Node::new(turn.clone())), children: Vec::new() });
        self.branches[parent].children.push(branch);
        branch
    }

    fn node(&mut self, branch: usize) -> &mut Node {
        self.branches[branch].node.as_mut().expect("only the root has no turn")
    }

    pub fn to_line(&self) -> Line {
        self.line_of(&self.branches[0].children)
    }

    /// The line that begins with the first of `choices`, with the rest as its variations.
    fn line_of<'a>(&'a self, mut choices: &'a [usize]) -> Line {
        let mut line = Line::default();
        while let Some((&main, others)) = choices.split_first() {
            let Branch { node, children } = &self.branches[main];
            let mut node = node.clone().expect("only the root has no turn");
            node.variations = others.chunks(1).map(|other| self.line_of(other)).collect();
            line.nodes.push(node);
            choices = children;
        }
        line
    }
}
