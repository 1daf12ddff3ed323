//! Answers the prover's questions from the endgame tables.

use dilaram_tablebase::Verdict;

use super::value::{EVER, Question, Value};
use super::{Aim, Prover};
use crate::endings::Endings;

/// No question allows so many plies.
const BEYOND_ANY_QUESTION: u16 = 2 * Prover::MAX_MOVES as u16 + 1;

#[inline(never)]
pub fn answer(tables: &Endings, aim: Aim, trusted_plies: u16, question: &Question) -> Option<Value> {
    let is_attacking = question.board.side() == aim.attacker;
    let (plies, exact) = match tables.verdict(&question.board)? {
        Verdict::Win { plies, exact } if is_attacking => (plies, exact),
        Verdict::Loss { plies, exact } if !is_attacking => (plies, exact),
        _ => return Some(Value::Held(EVER)),
    };
    if plies > question.plies.into() {
        return Some(Value::Held((plies - 1).min(BEYOND_ANY_QUESTION) as u8));
    }
    (exact && plies <= trusted_plies).then_some(Value::Won(plies as u8))
}
