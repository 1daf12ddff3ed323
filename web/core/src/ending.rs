//! What an endgame table says of the position that is searched.

use std::sync::Arc;
use std::time::Duration;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Position, Turn};
use dilaram_tablebase::{Tables, Verdict};
use serde::Serialize;

/// What a search wants its host to do about the position's table.
pub enum TableWish {
    /// It plays below full skill, and so without.
    Nothing,
    /// Use it if it has been built.
    AtHand,
    /// Build it first, for at most this long.
    First(Duration),
    /// Search without it while it is built, and then again.
    Meanwhile,
}

/// What the host has for a search.
pub enum Table {
    None,
    Coming,
    Ready(Arc<Tables>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView {
    /// Such as `KRvKN`.
    material: String,
    /// Null while the table is being built.
    result: Option<String>,
    /// Every legal one, the best first.
    turns: Vec<TableTurn>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableTurn {
    turn: String,
    san: String,
    /// For the side that makes it.
    #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss""#))]
    kind: &'static str,
    result: String,
}

impl TableView {
    /// A table that cannot be read gives nothing. The search meets the same fault, and tells of it.
    pub fn new(table: &Table, position: &Position) -> Option<Self> {
        let (result, turns) = match table {
            Table::None => return None,
            Table::Coming => (None, Vec::new()),
            Table::Ready(tables) => {
                let verdict = tables.probe(position.variant(), position.board()).ok()??;
                let turns = tables.moves(position).ok()??.into_iter();
                let turns = turns.map(|(turn, verdict)| TableTurn::new(position, &turn, verdict));
                (Some(format!("{} {verdict}", position.side_to_move())), turns.collect::<Option<_>>()?)
            }
        };
        Some(Self { material: Tables::material(position).ok()?.to_string(), result, turns })
    }

    pub fn is_known(&self) -> bool {
        self.result.is_some()
    }
}

impl TableTurn {
    fn new(position: &Position, turn: &Turn, verdict: Verdict) -> Option<Self> {
        let kind = match verdict {
            Verdict::Win { .. } => "win",
            Verdict::Draw => "draw",
            Verdict::Loss { .. } => "loss",
        };
        Some(Self {
            turn: turn.to_string(),
            san: position.san(turn).ok()?,
            kind,
            result: verdict.to_string(),
        })
    }
}
