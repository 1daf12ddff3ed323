//! Solves a problem that has a short stipulation, such as `h#2`, and judges whether it is sound.

mod json;
mod notation;
mod report;

use std::collections::HashSet;
use std::io;

use dilaram_engine::Signals;
use dilaram_engine::internal::composed::{self, Answer};
pub use dilaram_engine::internal::composed::{
    Attack, Conditions, Goal, Limits, MatingPiece, Play, Progress, Stipulation, Task,
};
use dilaram_movegen::Turn;
pub use notation::{Line, Move};
pub use report::conditions;

use super::row::uniqueness;
use super::{Grade, Row, Soundness};

/// [`AnyProblem`](super::AnyProblem) makes one from text.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub task: Task,
    /// The number of solutions that the composer intends.
    pub intended: usize,
    /// The published first moves. Each must begin a solution.
    pub keys: Vec<Turn>,
    /// The moves that must begin no solution.
    pub avoided: Vec<Turn>,
    /// The opcodes and notes of its EPD line that nothing checks.
    pub unchecked: Vec<String>,
}

/// Everything that was found out about a problem. It displays as a report, and serialises as JSON.
pub struct Solution {
    pub problem: Problem,
    answer: Answer,
    /// Lines of a series-selfmate that differ only in the forced mate count as one.
    count: usize,
    first_moves: Vec<Turn>,
    has_sought_play: bool,
}

impl Solution {
    /// Solves until it has finished, or a limit or `signals` stop it. `on_progress` is called on this thread,
    /// about ten times a second. It fails only if the memory cannot be had.
    pub fn of(
        problem: Problem,
        limits: &Limits,
        signals: &Signals,
        on_progress: &mut dyn FnMut(Progress),
    ) -> io::Result<Self> {
        let answer = composed::solve(&problem.task, limits, signals, on_progress)?;
        let play = problem.task.stipulation.play;
        let (mut count, mut first_moves, mut previous) = (0, Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for line in &answer.solutions {
            let mut turns = notation::turns(&problem.task, &line.steps);
            turns.truncate(turns.len() - usize::from(play == Play::SeriesSelf));
            if play.is_forced() || seen.insert(turns[0].clone()) {
                first_moves.push(turns[0].clone());
            }
            count += usize::from(turns != previous);
            previous = turns;
        }
        Ok(Self {
            problem,
            answer,
            count,
            first_moves,
            has_sought_play: limits.variations && play.is_forced(),
        })
    }

    /// The solutions, shortest first.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line> {
        self.answer.solutions.iter().map(|line| Line::new(&self.problem.task, line))
    }

    /// The play after the first few keys of a direct mate or a selfmate.
    pub fn keys(&self) -> &[Attack] {
        &self.answer.keys
    }

    /// Whether it is proved that there are no other solutions.
    pub fn is_complete(&self) -> bool {
        self.answer.has_all_solutions
    }

    pub fn has_short_solution(&self) -> bool {
        self.answer.solutions.first().is_some_and(|line| line.moves < self.problem.task.stipulation.moves)
    }

    pub fn soundness(&self) -> Soundness {
        let is_complete = self.is_complete() && self.answer.has_lengths;
        Soundness::of(self.count, self.problem.intended, self.has_short_solution(), is_complete)
    }

    fn missing_keys(&self) -> impl Iterator<Item = &Turn> {
        self.problem.keys.iter().filter(|key| !self.first_moves.contains(key))
    }

    fn unwanted_keys(&self) -> impl Iterator<Item = &Turn> {
        self.problem.avoided.iter().filter(|key| self.first_moves.contains(key))
    }

    fn grade(&self) -> Grade {
        let is_lacking = self.count < self.problem.intended || self.missing_keys().next().is_some();
        if self.count == 0 || self.unwanted_keys().next().is_some() || is_lacking && self.is_complete() {
            Grade::Failed
        } else if is_lacking {
            Grade::Unconfirmed
        } else if self.count > self.problem.intended {
            Grade::Cooked
        } else {
            Grade::Passed
        }
    }

    /// Whether it has the intended solutions and the published keys, whatever else it has.
    pub fn has_passed(&self) -> bool {
        self.grade() <= Grade::Cooked
    }

    fn has_unchecked_cooks(&self) -> bool {
        !self.is_complete() && (1..=self.problem.intended).contains(&self.count)
    }

    /// What a reader must know besides whether it has passed, before taking the problem to be sound.
    pub fn flaws(&self) -> impl Iterator<Item = &'static str> + use<> {
        let flaws = [
            (self.count > self.problem.intended, "cooked"),
            (self.has_short_solution(), "short solution"),
            (self.has_unchecked_cooks(), "cooks not checked"),
        ];
        flaws.into_iter().filter_map(|(has, flaw)| has.then_some(flaw))
    }

    pub fn row(&self) -> Row {
        let (Problem { name, task, intended, .. }, answer) = (&self.problem, &self.answer);
        Row {
            name: name.clone(),
            variant: task.position.variant().to_string(),
            fen: task.position.fen(),
            stipulation: task.stipulation.to_string(),
            conditions: report::conditions(task).join(", "),
            verdict: Some(self.soundness()),
            passed: self.has_passed(),
            unique: uniqueness(self.count, self.is_complete()),
            solutions: Some(self.count),
            intended: Some(*intended),
            shortest: self.lines().next().map(|line| line.length),
            keys: self.first_moves.iter().map(|key| self.san(key)).collect::<Vec<_>>().join(" "),
            remarks: self.remarks().join(" "),
            nodes: Some(answer.nodes),
            milliseconds: Some(answer.time.as_millis() as u64),
        }
    }

    fn san(&self, key: &Turn) -> String {
        self.problem.task.position.san(key).expect("a key is legal")
    }
}
