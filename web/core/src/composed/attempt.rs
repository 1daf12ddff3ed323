//! Judges a move in a composed problem by solving what is left of the problem, and chooses the reply.

use std::cmp::Reverse;
use std::time::Duration;

use dilaram_analysis::composed::{Limits, Play, Problem, Solution, Stipulation, Task};
use dilaram_engine::Signals;
use dilaram_movegen::{Reason, Turn};
use serde::{Deserialize, Serialize};

use super::solutions::{named, with_passes};
use super::{limits, read};
use crate::error::Error;
use crate::line::NULL;
use crate::view::NamedTurn;

/// For judging the move, and again for choosing the defence.
const TIME: Duration = Duration::from_secs(10);
const MAX_SOLUTIONS: usize = 5_000;
/// Only Transchess has more.
const MAX_DEFENCES: usize = 256;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    epd: String,
    /// The moves that have been accepted, with their replies.
    turns: Vec<String>,
    tried: String,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RulingKind"))]
#[serde(rename_all = "camelCase")]
enum Kind {
    /// The move ends a solution, or its reply does.
    Solved,
    Right,
    /// Time ran out, but play may go on, since reaching the goal will prove the line.
    Unchecked,
    /// Time ran out.
    Unknown,
    Wrong,
    /// It captures a piece that may not be captured.
    Forbidden,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ruling {
    kind: Kind,
    /// A defence, a refutation, the forced last move, or the null move of a series.
    reply: Option<NamedTurn>,
}

impl Attempt {
    pub fn judge(&self, signals: &Signals) -> Result<Ruling, Error> {
        let problem = self.rest()?;
        let position = problem.task.position;
        let tried = position.parse_turn(&self.tried)?;
        let (kind, reply) = judge(&problem, &tried, signals)?;
        Ok(Ruling { kind, reply: named(position.play(&tried)?, reply.as_slice())?.pop() })
    }

    /// What is left of the problem after the accepted moves.
    fn rest(&self) -> Result<Problem, Error> {
        let mut problem = read(&self.epd)?;
        let (whole, first) = (problem.task.stipulation, problem.task.position.side_to_move());
        for text in &self.turns {
            let turn = if text == NULL { Turn::null() } else { problem.task.position.parse_turn(text)? };
            problem.task =
                problem.task.after(&turn).ok_or("the problem cannot be solved after these moves")?;
            problem.keys.clear();
        }
        let is_firsts_move = problem.task.position.side_to_move() == first;
        let rest = remainder(whole, self.turns.len(), is_firsts_move);
        problem.task.stipulation = rest.ok_or("the problem allows no move here")?;
        Ok(problem)
    }
}

/// The stipulation after `plies`, which count a series' null moves.
fn remainder(whole: Stipulation, plies: usize, is_firsts_move: bool) -> Option<Stipulation> {
    let plies = u32::try_from(plies).ok()?;
    let (left, fewest) = match whole.play {
        Play::Help => (whole.plies().checked_sub(plies)?, 1),
        Play::HelpSelf => (whole.plies().checked_sub(plies)?, 2),
        Play::SeriesHelp if !is_firsts_move => {
            return Some(Stipulation { play: Play::Direct, moves: 1, ..whole });
        }
        _ => ((2 * u32::from(whole.moves)).checked_sub(plies).filter(|_| is_firsts_move)?, 2),
    };
    (left >= fewest).then_some(Stipulation { moves: (left / 2) as u8, has_half_move: left % 2 == 1, ..whole })
}

fn solve(problem: &Problem, task: Task, signals: &Signals) -> Result<Solution, Error> {
    let limits = Limits { variations: false, ..limits(TIME, MAX_SOLUTIONS) };
    Ok(Solution::of(Problem { task, ..problem.clone() }, &limits, signals, &mut |_| {})?)
}

fn judge(problem: &Problem, tried: &Turn, signals: &Signals) -> Result<(Kind, Option<Turn>), Error> {
    let (task, stipulation) = (&problem.task, problem.task.stipulation);
    if task.forbids(tried) {
        return Ok((Kind::Forbidden, None));
    }
    let Some(after) = task.after(tried) else { return Ok((Kind::Wrong, None)) };
    let solution = solve(problem, task.clone(), signals)?;
    let line = solution.lines().find(|line| line.moves[0].turn == *tried);
    let is_settled = line.is_some() || solution.is_complete();

    if stipulation.play.is_forced() {
        let is_key = line.is_some() || !is_settled && problem.keys.contains(tried);
        if is_key && stipulation.play == Play::Direct && after.is_goal() {
            return Ok((Kind::Solved, None));
        }
        return Ok(match (is_key, best_defence(problem, &after, &signals.with_new_clock())?) {
            (_, Some((defence, Resistance::Refutes))) => (Kind::Wrong, Some(defence)),
            (true, Some((defence, Resistance::Ends))) => (Kind::Solved, Some(defence)),
            (true, Some((defence, _))) => (Kind::Right, Some(defence)),
            _ => (if is_settled { Kind::Wrong } else { Kind::Unknown }, None),
        });
    }
    let Some(line) = line else {
        let pass = stipulation.play.is_series().then(Turn::null);
        let may_go_on = stipulation.moves > 1 && pass.as_ref().is_none_or(|pass| after.after(pass).is_some());
        return Ok(match (is_settled, may_go_on) {
            (true, _) => (Kind::Wrong, None),
            (false, true) => (Kind::Unchecked, pass),
            (false, false) => (Kind::Unknown, None),
        });
    };
    Ok(match &with_passes(&line)[1..] {
        [] => (Kind::Solved, None),
        [forced] if stipulation.play.ends_in_selfmate() => (Kind::Solved, Some(forced.clone())),
        [next, ..] => (Kind::Right, next.is_null().then(Turn::null)),
    })
}

/// How well a defence holds out, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Resistance {
    /// It is the mate that a selfmate asks for.
    Ends,
    Unknown,
    /// For this many moves. Of equals, the one with the fewest answers is the most telling.
    Lasts(u32, Reverse<usize>),
    Refutes,
}

/// `task` has the defender to move, and still the length that it had before the attacker's move.
fn best_defence(
    problem: &Problem,
    task: &Task,
    signals: &Signals,
) -> Result<Option<(Turn, Resistance)>, Error> {
    let mut best: Option<(Turn, Resistance)> = None;
    if task.position.outcome().is_some_and(|end| end.reason == Reason::BareKing && end.winner.is_some()) {
        return Ok(None);
    }
    for defence in task.position.turns().filter(|turn| !task.forbids(turn)).take(MAX_DEFENCES) {
        let resistance = match task.after(&defence) {
            Some(next) if task.stipulation.play.ends_in_selfmate() && next.is_goal() => Resistance::Ends,
            Some(mut next) if task.stipulation.moves > 1 => {
                next.stipulation.moves -= 1;
                let solution = solve(problem, next, signals)?;
                match solution.lines().next() {
                    Some(line) => Resistance::Lasts(line.length as u32, Reverse(solution.lines().len())),
                    None if solution.is_complete() => Resistance::Refutes,
                    None => Resistance::Unknown,
                }
            }
            _ => Resistance::Refutes,
        };
        if best.as_ref().is_none_or(|(_, most)| resistance > *most) {
            best = Some((defence, resistance));
        }
        if resistance == Resistance::Refutes {
            break;
        }
    }
    Ok(best)
}
