//! Has the prover judge a move in a problem that asks for a win.

use std::cell::Cell;

use dilaram_engine::Signals;
use dilaram_engine::internal::prove::{Prover, Verdict};
use dilaram_movegen::Turn;
use dilaram_movegen::internal::PositionExt;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::line::Line;
use crate::view::NamedTurn;

const PROVER_MEGABYTES: usize = 32;
/// A proof of this size takes less than a second.
const MAX_NODES: u64 = 500_000;
/// In an ending of so few pieces the prover can work backwards, and this is enough for as-Suli's Diamond.
const SMALL_ENDING: (u32, u64) = (6, 3_000_000);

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
    pub fn test(&self, signals: &Signals) -> Result<Proof, Error> {
        let game = self.line.game()?;
        let position = game.position();
        let parse = |text: &Option<String>| text.as_deref().map(|text| position.parse_turn(text)).transpose();
        let (key, rival) = (parse(&self.key)?, parse(&self.rival)?);
        let (few_pieces, their_nodes) = SMALL_ENDING;
        let budget = if position.board().occupied().len() <= few_pieces { their_nodes } else { MAX_NODES };
        let limit = Cell::new(budget);
        let is_spent = |nodes| nodes >= limit.get() || signals.is_stopped();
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
