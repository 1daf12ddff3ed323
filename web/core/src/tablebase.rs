//! Lists each move's result in an endgame table, and says which searches need a table.

use std::sync::Arc;
use std::time::Duration;

use dilaram_engine::internal::{GameVerdict, probe_game};
use dilaram_movegen::{Game, Position, Turn};
use dilaram_tablebase::{Tables, Verdict};
use serde::Serialize;

/// Said where the game's earlier positions may change the table's result.
const UNCLEAR: &str = "depends on repetition";

/// What a search wants its host to do about the position's table.
pub enum TableNeed {
    /// It uses none, as it plays below full skill.
    Nothing,
    /// Use it if it has been built.
    IfBuilt,
    /// Build it first, for at most this long.
    BuildFirst(Duration),
    /// Search without it while it is built, and then again.
    BuildMeanwhile,
}

/// What the host has for a position.
#[derive(Clone)]
pub enum Table {
    None,
    Building,
    Ready(Arc<Tables>),
}

impl Table {
    pub fn ready(self) -> Option<Arc<Tables>> {
        if let Self::Ready(tables) = self { Some(tables) } else { None }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView {
    /// Such as `KRvKN`.
    material: String,
    /// Null while the table is being built.
    result: Option<String>,
    /// Every legal move, the best first.
    turns: Vec<TableTurn>,
    #[serde(skip)]
    pub is_certain: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableTurn {
    turn: String,
    san: String,
    /// For the side that makes it.
    #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss" | "unclear""#))]
    kind: &'static str,
    result: String,
}

impl TableView {
    /// A table that cannot be read gives nothing. The search meets the same error, and reports it.
    pub fn new(table: &Table, game: &Game) -> Option<Self> {
        let position = game.position();
        let material = Tables::material(position).ok()?.to_string();
        let tables = match table {
            Table::None => return None,
            Table::Building => {
                return Some(Self { material, result: None, turns: Vec::new(), is_certain: false });
            }
            Table::Ready(tables) => tables,
        };
        let GameVerdict { verdict, moves } = probe_game(tables, game).ok()??;
        let turns = moves.iter().map(|(turn, verdict)| TableTurn::new(position, turn, *verdict));
        let result = match verdict {
            Some(verdict) => format!("{} {verdict}", position.side_to_move()),
            None => format!("The result {UNCLEAR}"),
        };
        let turns = turns.collect::<Option<_>>()?;
        Some(Self { material, result: Some(result), turns, is_certain: verdict.is_some() })
    }
}

impl TableTurn {
    fn new(position: &Position, turn: &Turn, verdict: Option<Verdict>) -> Option<Self> {
        let kind = match verdict {
            Some(Verdict::Win { .. }) => "win",
            Some(Verdict::Draw) => "draw",
            Some(Verdict::Loss { .. }) => "loss",
            None => "unclear",
        };
        let result = verdict.map_or(UNCLEAR.into(), |verdict| verdict.to_string());
        Some(Self { turn: turn.to_string(), san: position.san(turn).ok()?, kind, result })
    }
}
