//! Builds the solution tree: every defence, the fastest answer to each, and the duals of that answer.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::pgn::{Line, Node};
use dilaram_movegen::{Game, Position, Turn};

use super::draw::DrawResult;
use super::session::Session;
use super::win::WinResult;
use super::{Finding, Problem};

/// The tree stops growing at this many moves, which is well within the limits of the PGN reader.
const MAX_MOVES: usize = 30_000;
/// The share of what is left for finding a faster answer to one defence, and again for finding its duals.
const REFINING_SHARE: f64 = 1.0 / 64.0;
/// The PGN glyphs for `!` and `?`.
const GOOD_MOVE: u8 = 1;
const BAD_MOVE: u8 = 2;

pub struct Tree {
    /// The first branch is the root, which has no move.
    branches: Vec<Branch>,
    pub duals: usize,
    /// Whether every defence is shown.
    pub is_whole: bool,
    /// Whether every answer is proved the fastest, and to have no other dual.
    pub is_exact: bool,
}

struct Branch {
    node: Option<Node>,
    /// The main line comes first.
    children: Vec<usize>,
}

/// A position with the defender to move, and a win from it.
struct Task {
    branch: usize,
    position: Position,
    win: Win,
}

/// A defence, the position after it, the main answer and its duals.
struct Defence {
    turn: Turn,
    position: Position,
    win: Win,
    duals: Vec<Win>,
}

impl Tree {
    /// Returns `None` unless there is a win or a draw to show.
    pub fn of(problem: &Problem, finding: &Finding, session: &mut Session) -> Option<Self> {
        let root = Branch { node: None, children: Vec::new() };
        let mut tree = Self { branches: vec![root], duals: 0, is_whole: true, is_exact: true };
        match finding {
            Finding::Win(found) => tree.show_win(problem.position, found, session)?,
            Finding::Draw(found) => tree.show_draw(problem, found)?,
        }
        Some(tree)
    }

    fn show_win(&mut self, position: Position, found: &WinResult, session: &mut Session) -> Option<()> {
        let Verdict::Won(win) = found.verdict.clone() else { return None };
        let mut first = Task { branch: 0, position, win };
        if position.side_to_move() == session.aim.attacker {
            first = self.answer(0, position, &first.win);
            self.node(first.branch).nags.push(GOOD_MOVE);
            found.cooks.iter().for_each(|cook| self.add_line(0, &cook.turns, Some("cook")));
        }
        let (mut tasks, mut shown) = (VecDeque::from([first]), HashMap::new());
        while let Some(task) = tasks.pop_front() {
            let (key, moves) = (task.position.board().key(), task.win.moves());
            if task.win.turns.is_empty() {
                continue;
            } else if shown.get(&key).is_some_and(|&earlier| earlier <= moves) {
                self.node(task.branch).comments.push("transposes".into());
            } else if let Some(defences) = self.defences(&task, session) {
                shown.insert(key, moves);
                for (index, defence) in defences.iter().enumerate() {
                    let next = self.add_defence(task.branch, defence);
                    // Finish the main line first, then take the other defences in the order they were met.
                    if index == 0 { tasks.push_front(next) } else { tasks.push_back(next) }
                }
            } else {
                self.is_whole = false;
                self.add_line(task.branch, &task.win.turns, Some("other defences are not shown"));
            }
        }
        Some(())
    }

    /// Shows each first move with its refutation.
    fn show_draw(&mut self, problem: &Problem, found: &DrawResult) -> Option<()> {
        let key = found.key(problem)?;
        let branch = self.add(0, key);
        self.node(branch).nags.push(GOOD_MOVE);
        for (turn, verdict) in found.turns.iter().filter(|(turn, _)| turn != key) {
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
        (self.is_whole, self.is_exact) = (found.is_complete(), found.is_complete());
        Some(())
    }

    /// Returns every defence, the longest first, or `None` if the budget is spent or the tree is full.
    fn defences(&mut self, task: &Task, session: &mut Session) -> Option<Vec<Defence>> {
        let mut defences = Vec::new();
        for turn in task.position.turns() {
            session.budget().allow_share(1.0);
            if self.branches.len() + 2 * defences.len() > MAX_MOVES || session.budget().is_out() {
                return None;
            }
            let position = task.position.play(&turn).ok()?;
            let Verdict::Won(mut win) = session.find_win(&Game::new(position), task.win.moves(), 1.0) else {
                return None;
            };
            let mut duals = Vec::new();
            if !win.turns.is_empty() {
                self.is_exact &= session.shorten(&Game::new(position), &mut win, REFINING_SHARE);
                session.budget().allow_share(REFINING_SHARE);
                let (others, is_complete) = session.run(|prover| prover.other_keys(win.key(), win.moves()));
                (duals, self.is_exact) = (others, self.is_exact && is_complete);
            }
            defences.push(Defence { turn, position, win, duals });
        }
        let main = task.win.turns.first();
        defences.sort_by_key(|defence| Reverse((defence.win.moves(), Some(&defence.turn) == main)));
        Some(defences)
    }

    fn add_defence(&mut self, parent: usize, defence: &Defence) -> Task {
        let Defence { turn, position, win, duals } = defence;
        let branch = self.add(parent, turn);
        let task = self.answer(branch, *position, win);
        self.duals += duals.len();
        duals.iter().for_each(|dual| self.add_line(branch, &dual.turns[..1], Some("dual")));
        task
    }

    /// Adds the first move of a win, if it has one.
    fn answer(&mut self, parent: usize, position: Position, win: &Win) -> Task {
        let Some((turn, rest)) = win.turns.split_first() else {
            return Task { branch: parent, position, win: win.clone() };
        };
        let next = position.play(turn).expect("a win has been replayed");
        Task {
            branch: self.add(parent, turn),
            position: next,
            win: Win { turns: rest.to_vec(), attacker_begins: !win.attacker_begins },
        }
    }

    /// `remark` becomes a comment on the first move.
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
