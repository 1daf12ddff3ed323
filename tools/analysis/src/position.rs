//! Analyses one position, and writes the result as text or JSON.

use std::fmt;
use std::io::{self, Write};

use dilaram_movegen::{Game, Outcome, Position};

use crate::analyst::{Analyst, PrincipalVariation};
use crate::json;

/// A position and its best lines. Displays as a diagram and a table.
pub struct PositionAnalysis {
    position: Position,
    outcome: Option<Outcome>,
    /// Empty if the game is over.
    lines: Vec<PrincipalVariation>,
}

impl PositionAnalysis {
    /// Analyses the position that `game` has reached.
    pub fn new(game: &Game, analyst: &mut Analyst) -> Self {
        let outcome = game.outcome();
        let lines = if outcome.is_some() { Vec::new() } else { analyst.search(game) };
        Self { position: *game.position(), outcome, lines }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        json::write(out, json::position(self.position, self.outcome, &self.lines))
    }

    fn write_line(&self, f: &mut fmt::Formatter, line: &PrincipalVariation) -> fmt::Result {
        let chances = line.evaluation.chances();
        let [white, draw, black] = chances.map(|thousandths| (thousandths + 5) / 10);
        write!(f, "{:>6}  {white:>4}% {draw:>3}% {black:>4}%  {:>5} ", line.evaluation, line.depth)?;
        writeln!(f, " {}", self.position.numbered_line(&line.turns))
    }
}

impl fmt::Display for PositionAnalysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let position = &self.position;
        writeln!(f, "{position}\n\n{}: {}", position.variant(), position.fen())?;
        let reason = position.check_reason().map_or(String::new(), |reason| format!("Check: {reason}.\n"));
        if let Some(outcome) = self.outcome {
            return write!(f, "{outcome} ({})\n{reason}", outcome.result());
        }
        let check = if position.in_check() { ", in check" } else { "" };
        writeln!(f, "{} to move{check}\n{reason}", position.side_to_move())?;
        writeln!(f, " score  White draw Black  depth  line")?;
        self.lines.iter().try_for_each(|line| self.write_line(f, line))
    }
}
