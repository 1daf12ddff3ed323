//! Reads moves in coordinate notation, as UCI and XBoard send them.

use std::str::FromStr;

use super::{assemble, choose, kind_of};
use crate::internal::VariantExt;
use crate::{Kind, MoveError, Position, Square, Step, Turn, Variant};
use dilaram_text::excerpt;

impl Position {
    /// Reads a legal turn such as `e2e3`, `a7a8q` or `g1f3,f1d5`. Transports may come in any order, and a
    /// promotion may be left out where only one is possible.
    pub fn parse_coordinates(&self, text: &str) -> Result<Turn, MoveError> {
        let (given, steps) = read_steps(text, self.variant())?;
        let fitting = self.steps_from(given.from()).into_iter().filter(|step| step.to() == given.to());
        let turn = assemble(text, choose(text, fitting, given.promotion())?, steps)?;
        if self.variant().settings().multi_step() || turn.steps().len() > 1 {
            self.play(&turn)?;
        }
        Ok(turn)
    }
}

/// Reads coordinates without a position, so the turn may be illegal. Transports may come in any order.
impl FromStr for Turn {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (first, transports) = read_steps(text, Variant::Chess)?;
        assemble(text, first, transports)
    }
}

/// The move and its transports.
fn read_steps(text: &str, variant: Variant) -> Result<(Step, Vec<Step>), MoveError> {
    let steps = text.split(',').take(Turn::MAX_STEPS + 1).map(|part| read_step(part, variant));
    let mut steps = steps.collect::<Option<Vec<_>>>().ok_or_else(|| MoveError::Malformed(excerpt(text)))?;
    Ok((steps.remove(0), steps))
}

fn read_step(text: &str, variant: Variant) -> Option<Step> {
    let step = Step::new(Square::parse(text.get(..2)?)?, Square::parse(text.get(2..4)?)?);
    match text.as_bytes()[4..] {
        [] => Some(step),
        [letter] => kind_of(char::from(letter).to_ascii_uppercase(), variant)
            .filter(|&kind| kind != Kind::Pawn)
            .map(|kind| step.promoting(kind)),
        _ => None,
    }
}
