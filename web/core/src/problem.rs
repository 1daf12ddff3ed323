//! Reads what a problem asks for.

use dilaram_engine::internal::prove::{Aim, Prover, Verdict};
use dilaram_movegen::{Game, Turn, epd};
use serde::Serialize;

use crate::composed::{self, Stipulation};
use crate::error::Error;
use crate::view::NamedTurn;

/// A published line may stop before the end, where the win is plain. A win is plain if a proof this small finds it.
const PLAIN_WIN_NODES: u64 = 20_000;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// What [`identity`] gives. A problem that an earlier release stored lacks this and `epd`.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    id: String,
    /// Its EPD line, which a link carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    epd: Option<String>,
    /// If it has one, the solver judges its moves, and the fields below are not used.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    stipulation: Option<Stipulation>,
    /// Whether a forced win is asked for, and not just the best move.
    is_win: bool,
    /// The most moves that the win may take.
    moves: Option<u32>,
    keys: Vec<NamedTurn>,
    avoided: Vec<NamedTurn>,
    /// The published line, if there is one.
    solution: Vec<NamedTurn>,
}

impl Problem {
    /// A record that asks for nothing is only a position.
    pub fn of(record: &epd::Record) -> Result<Option<Self>, Error> {
        let position = &record.position;
        let named = |turns: &[Turn]| -> Result<Vec<_>, _> {
            turns.iter().map(|turn| NamedTurn::new(position, turn)).collect()
        };
        let solution = solution(record).ok().flatten();
        let problem = Self {
            id: identity(record),
            epd: epd::Record::write(position, &Vec::from_iter(record.operations()), &[])
                .ok()
                .map(|(_, line)| line),
            stipulation: composed::problem_of(record)?.as_ref().map(Stipulation::of),
            is_win: record.direct_mate.is_some() || solution.as_ref().is_some_and(ends_in_a_win),
            moves: record.direct_mate,
            keys: named(&record.best_turns)?,
            avoided: named(&record.turns("am")?)?,
            solution: solution.map(|game| NamedTurn::line(position, game.turns())).unwrap_or_default(),
        };
        let asks = problem.is_win || !problem.keys.is_empty() || !problem.avoided.is_empty();
        Ok((problem.stipulation.is_some() || asks && position.outcome().is_none()).then_some(problem))
    }
}

/// Names the position and the task, whichever file they are in. The page keeps these for the solved problems.
pub fn identity(record: &epd::Record) -> String {
    let length = record.direct_mate.map(|moves| moves.to_string());
    let terms = composed::OPCODES.into_iter().filter_map(|opcode| record.operand(opcode));
    let task = Vec::from_iter(length.as_deref().into_iter().chain(terms)).join(" ");
    format!("{} {:x} {task}", record.position.variant(), record.position.key())
}

/// The published line, which may stop short of the end. It is an error if the line contradicts the problem.
pub fn solution(record: &epd::Record) -> Result<Option<Game>, String> {
    let Some(game) = record.solution()? else { return Ok(None) };
    let Some(key) = game.turns().first() else { return Ok(None) };
    if !record.best_turns.is_empty() && !record.best_turns.contains(key) {
        Err("it does not begin with a move of bm".into())
    } else if record.direct_mate.is_some_and(|most| game.turns().len().div_ceil(2) > most as usize) {
        Err("it is longer than dm".into())
    } else if game.outcome().is_some_and(|end| end.winner != Some(record.position.side_to_move())) {
        Err("it ends the game without a win".into())
    } else {
        Ok(Some(game))
    }
}

fn ends_in_a_win(solution: &Game) -> bool {
    let aim = Aim { attacker: solution.positions()[0].side_to_move(), mate_only: false };
    let is_spent = |nodes| nodes >= PLAIN_WIN_NODES;
    let prove = || Prover::with_aim(solution, aim, 1, &is_spent).find(&[], Prover::MAX_MOVES);
    solution.outcome().is_some() || matches!(prove(), Verdict::Won(_))
}
