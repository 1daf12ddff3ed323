//! Reads what a problem asks for, and has the prover judge a move.

use std::cell::Cell;

use dilaram_engine::internal::prove::{Aim, Prover, Verdict};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Turn, epd};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::line::Line;
use crate::view::NamedTurn;

const PROVER_MEGABYTES: usize = 32;
/// A proof of this size takes less than a second.
const MAX_NODES: u64 = 500_000;
/// In an ending of so few pieces the prover can work backwards, and this is enough for as-Suli's Diamond.
const SMALL_ENDING: (u32, u64) = (6, 3_000_000);
/// A published line may stop before the end, where the win is plain. A win is plain if a proof this small finds it.
const PLAIN_WIN_NODES: u64 = 20_000;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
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
            is_win: record.direct_mate.is_some() || solution.as_ref().is_some_and(ends_in_a_win),
            moves: record.direct_mate,
            keys: named(&record.best_turns)?,
            avoided: named(&record.turns("am")?)?,
            solution: solution.map(|game| NamedTurn::line(position, game.turns())).unwrap_or_default(),
        };
        let asks = problem.is_win || !problem.keys.is_empty() || !problem.avoided.is_empty();
        Ok((asks && position.outcome().is_none()).then_some(problem))
    }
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

/// Asks whether the side to move can force a win.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    line: Line,
    /// The move that the win must begin with.
    key: Option<String>,
    /// The most moves that it may take.
    moves: Option<u32>,
    /// Another first move, with whose win that of `key` is compared.
    rival: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proof {
    #[cfg_attr(test, ts(type = r#""won" | "refuted" | "unknown""#))]
    verdict: &'static str,
    /// The win's main line.
    turns: Vec<NamedTurn>,
    /// Set if the rival wins in fewer moves. It is "likely" if the prover could not rule out as fast a win.
    #[cfg_attr(test, ts(type = r#""proved" | "likely" | null"#))]
    slower: Option<&'static str>,
}

impl Claim {
    pub fn test(&self) -> Result<Proof, Error> {
        let game = self.line.game()?;
        let position = game.position();
        let parse = |text: &Option<String>| text.as_deref().map(|text| position.parse_turn(text)).transpose();
        let (key, rival) = (parse(&self.key)?, parse(&self.rival)?);
        let (few_pieces, their_nodes) = SMALL_ENDING;
        let budget = if position.board().occupied().len() <= few_pieces { their_nodes } else { MAX_NODES };
        let limit = Cell::new(budget);
        let is_spent = |nodes| nodes >= limit.get();
        let mut prover = Prover::new(&game, PROVER_MEGABYTES, &is_spent);
        let mut find = |key: Option<&Turn>, moves| {
            limit.set(prover.nodes() + budget);
            prover.find(key.map_or(&[], std::slice::from_ref), moves)
        };
        let no_win = |verdict| Ok(Proof { verdict, turns: Vec::new(), slower: None });
        let mut win = match find(key.as_ref(), self.moves.unwrap_or(Prover::MAX_MOVES)) {
            Verdict::Won(win) => win,
            Verdict::NeverWon => return no_win("refuted"),
            Verdict::NotWonWithin(reach) if self.moves.is_some_and(|most| most <= reach) => {
                return no_win("refuted");
            }
            _ => return no_win("unknown"),
        };
        // The first win that is found need not be the shortest, so the two moves take turns to beat each other.
        let mut slower = None;
        while slower.is_none()
            && let Some(Verdict::Won(faster)) = rival.as_ref().map(|rival| find(Some(rival), win.moves() - 1))
        {
            match find(key.as_ref(), faster.moves()) {
                Verdict::Won(as_fast) => win = as_fast,
                Verdict::Unknown(_) => slower = Some("likely"),
                _ => slower = Some("proved"),
            }
        }
        Ok(Proof { verdict: "won", turns: NamedTurn::line(position, &win.turns), slower })
    }
}
