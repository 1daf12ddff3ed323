//! Finds all the solutions of a composed problem, as a report and as lines for the board.

use std::time::Duration;

use dilaram_analysis::composed::{Attack, Line, Solution};
use dilaram_engine::Signals;
use dilaram_movegen::{Position, Turn};
use serde::{Deserialize, Serialize};

use super::{limits, read};
use crate::error::Error;
use crate::line::NULL;
use crate::view::NamedTurn;

const TIME: Duration = Duration::from_secs(60);
const MAX_SOLUTIONS: usize = 500;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solve {
    epd: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solutions {
    /// Such as `sound` or `cooked`.
    verdict: &'static str,
    /// How many solutions there are, and what else a reader must know.
    remarks: String,
    /// The set play, the tries and the solutions, as `solve` prints them.
    report: String,
    /// Each from the problem's position. A null move stands before a threat, and between the moves of a series.
    lines: Vec<Vec<NamedTurn>>,
}

impl Solve {
    pub fn solve(&self, signals: &Signals, on_progress: &mut dyn FnMut(String)) -> Result<Solutions, Error> {
        let (problem, limits) = (read(&self.epd)?, limits(TIME, MAX_SOLUTIONS));
        let position = problem.task.position;
        let solution =
            Solution::of(problem, &limits, signals, &mut |now| on_progress(Solution::describe(now)))?;
        let mut lines = Vec::new();
        for line in solution.lines() {
            match solution.keys().iter().find(|key| key.turn == line.moves[0].turn) {
                Some(key) => add_play(&[], key, &mut lines),
                None => lines.push(with_passes(&line)),
            }
        }
        // The report begins with the verdict and the remarks, each on a line of its own.
        let (remarks, report) = (solution.remarks(), solution.to_string());
        let play = report.lines().skip(1 + remarks.len()).map(|line| line.strip_prefix("  ").unwrap_or(line));
        Ok(Solutions {
            verdict: solution.soundness().name(),
            report: Vec::from_iter(play).join("\n").trim_end().to_owned(),
            remarks: remarks.join(" "),
            lines: lines.iter().map(|turns| named(position, turns)).collect::<Result<_, _>>()?,
        })
    }
}

/// The moves of a solution up to the goal, with a null move wherever one side moves twice.
pub fn with_passes(line: &Line) -> Vec<Turn> {
    let (mut turns, mut mover) = (Vec::new(), None);
    for played in line.moves.iter().chain(&line.forced) {
        let side = Some(played.before.side_to_move());
        turns.extend((std::mem::replace(&mut mover, side) == side).then(Turn::null));
        turns.push(played.turn.clone());
    }
    turns
}

/// Adds each line that begins with `before` and then `attack`.
fn add_play(before: &[Turn], attack: &Attack, lines: &mut Vec<Vec<Turn>>) {
    let begun = [before, std::slice::from_ref(&attack.turn)].concat();
    let defences = attack.variations.iter().map(|defence| (defence.turn.clone(), &defence.answers));
    let threats = (!attack.threats.is_empty()).then(|| (Turn::null(), &attack.threats));
    lines.push(begun.clone());
    for (reply, answers) in defences.chain(threats) {
        let answered = [&begun[..], &[reply]].concat();
        answers.iter().for_each(|answer| add_play(&answered, answer, lines));
        lines.extend(answers.is_empty().then_some(answered));
    }
}

/// Names moves, of which some may be null.
pub fn named(mut position: Position, turns: &[Turn]) -> Result<Vec<NamedTurn>, Error> {
    let name = |turn: &Turn| {
        let next = position.play_or_pass(turn)?;
        let before = std::mem::replace(&mut position, next);
        let null = || Ok(NamedTurn { turn: NULL.into(), san: NULL.into() });
        if turn.is_null() { null() } else { NamedTurn::new(&before, turn) }
    };
    Ok(turns.iter().map(name).collect::<Result<_, _>>()?)
}
