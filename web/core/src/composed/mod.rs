//! Problems that have a composer's stipulation, such as `h#2`: reading them, and saying what they ask.

mod attempt;
mod solutions;

use std::time::Duration;

pub use attempt::Attempt;
#[cfg(test)]
pub use attempt::Ruling;
use dilaram_analysis::composed::{self, Goal, Limits, Play, Problem};
use dilaram_analysis::{AnyProblem, Terms};
use dilaram_movegen::{Color, Setup, Variant, epd};
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub use solutions::Solutions;
pub use solutions::Solve;

use crate::error::Error;
use crate::line::start;

/// A worker of the static site takes all of this at once.
const MEGABYTES: usize = 32;
/// The opcodes that make a task of a position, beside `dm`.
pub const OPCODES: [&str; 4] = {
    let [mate_with, mate_on, uncapturable] = Terms::CONDITION_OPCODES;
    ["stipulation", mate_with, mate_on, uncapturable]
};

/// What a composed problem asks.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stipulation {
    /// Such as `h#2`.
    pub short: String,
    /// The same in sentences, with the conditions.
    text: String,
}

/// The composed problem in `record`, if it has a short stipulation or a condition.
pub fn problem_of(record: &epd::Record) -> Result<Option<Problem>, String> {
    if OPCODES.iter().all(|opcode| record.operand(opcode).is_none()) {
        return Ok(None);
    }
    Ok(match AnyProblem::from_epd(record, "problem", &Terms::default())? {
        AnyProblem::Composed(problem) => Some(problem),
        AnyProblem::Study(_) => None,
    })
}

fn read(line: &str) -> Result<Problem, Error> {
    let record =
        epd::Reader::new(line.as_bytes(), Variant::Chess).next().ok_or("the EPD holds no position")??;
    Ok(problem_of(&record)?.ok_or("the problem has no stipulation such as #3 or h#2")?)
}

fn limits(time: Duration, solutions: usize) -> Limits {
    Limits { time: Some(time), solutions, megabytes: MEGABYTES, ..Limits::default() }
}

impl Stipulation {
    pub fn of(problem: &Problem) -> Self {
        let (stipulation, first) = (problem.task.stipulation, problem.task.position.side_to_move());
        let victim = stipulation.victim(first);
        let (mater, short) = (!victim, stipulation.to_string());
        let mate = match stipulation.goal {
            Goal::Mate => "mate",
            Goal::Stalemate => "stalemate",
            Goal::Either | Goal::Win => "mate or stalemate",
        };
        let exactly = if stipulation.is_exact { "exactly " } else { "" };
        let half = if stipulation.has_half_move { ".5" } else { "" };
        let plural = if stipulation.moves == 1 && half.is_empty() { "" } else { "s" };
        let moves = format!("{exactly}{}{half} move{plural}", stipulation.moves);
        let series = format!("{first} makes {moves} in a row, of which only the last may check");
        let mut text = match stipulation.play {
            Play::Direct => format!("{first} to play and force {mate} in {moves}."),
            Play::Selfmate => format!("{first} to play and force {mater} to give {mate} in {moves}."),
            Play::Help => {
                format!("{first} begins, and both sides help {mater} to give {mate} in {moves}. Play both.")
            }
            Play::HelpSelf => format!(
                "{first} begins, and both sides help until {victim} forces {mater} to give {mate}, in {moves}. Play both."
            ),
            Play::Series => format!("{series}, and gives {mate}."),
            Play::SeriesHelp => format!("{series}. Then {mater} gives {mate} in one. Play both."),
            Play::SeriesSelf => format!("{series}, and so forces {mater} to give {mate}."),
        };
        let conditions = composed::conditions(&problem.task);
        if !conditions.is_empty() {
            text += &format!(" Conditions: {}.", conditions.join(", "));
        }
        if problem.intended > 1 {
            text += &format!(" It has {} solutions.", problem.intended);
        }
        Self { text: format!("{short}: {text}"), short }
    }
}

/// A position and the task that the user has typed for it. An empty text is a condition that is not set.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Composition {
    variant: String,
    fen: String,
    is_white_first: bool,
    stipulation: String,
    mate_with: String,
    mate_on: String,
    uncapturable: String,
    solutions: Option<usize>,
}

impl Composition {
    /// The problem as a line of EPD.
    pub fn to_epd(&self) -> Result<String, Error> {
        let mut position = start(&self.variant, &self.fen)?;
        let first = if self.is_white_first { Color::White } else { Color::Black };
        if first != position.side_to_move() {
            position = Setup::from(position).set_side_to_move(first).set_en_passant(None).position()?;
        }
        if !self.stipulation.contains(['#', '=']) {
            return Err("type a stipulation such as #3, s#3, h#2, hs#3 or ser-h#8".into());
        }
        let texts = [&self.stipulation, &self.mate_with, &self.mate_on, &self.uncapturable];
        let texts = texts.map(|text| Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        let [stipulation, mate_with, mate_on, uncapturable] = texts.clone();
        let terms =
            Terms { stipulation, mate_with, mate_on, uncapturable, solutions: self.solutions, moves: None };
        // An error is worded here without the number of an EPD line.
        AnyProblem::new(position, &terms)?;
        let solutions = self.solutions.map(|count| count.to_string());
        let operations = OPCODES.into_iter().zip(&texts).chain([("solutions", &solutions)]);
        let operations =
            Vec::from_iter(operations.filter_map(|(opcode, text)| Some((opcode, text.as_deref()?))));
        Ok(epd::Record::write(&position, &operations, &[])?.1)
    }
}
