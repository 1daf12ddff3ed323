//! All that the page knows of the games, so that a new one needs no change to it.

use dilaram_engine::Limits;
use dilaram_movegen::{Color, Family, Position, Variant};
use serde::Serialize;

use crate::examples::{Example, Examples};
use crate::refusal::Refusal;
use crate::routes::MAX_REQUEST_BYTES;
use crate::search::MAX_LINES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    games: Vec<GameInfo>,
    examples: Vec<Example>,
    top_level: u8,
    most_lines: usize,
    most_bytes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GameInfo {
    name: &'static str,
    title: &'static str,
    summary: &'static [&'static str],
    notice: Option<&'static str>,
    arrays: Vec<StartingArray>,
    plain_board: bool,
    has_leap: bool,
    has_co_squares: bool,
    has_overloaded_men: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StartingArray {
    name: &'static str,
    fen: &'static str,
}

impl Catalogue {
    pub fn new(examples: &Examples) -> Result<Self, Refusal> {
        Ok(Self {
            games: Variant::ALL.iter().copied().map(GameInfo::new).collect(),
            examples: examples.read()?,
            top_level: Limits::FULL_SKILL,
            most_lines: MAX_LINES,
            most_bytes: MAX_REQUEST_BYTES,
        })
    }
}

impl GameInfo {
    fn new(variant: Variant) -> Self {
        let info = variant.info();
        Self {
            name: info.name,
            title: info.title,
            summary: info.summary,
            notice: info.notice,
            arrays: info.arrays.iter().map(|&(name, fen)| StartingArray { name, fen }).collect(),
            plain_board: info.family == Family::Ancient,
            has_leap: Position::start(variant).has_leap(Color::White),
            has_co_squares: info.family == Family::CoChess,
            has_overloaded_men: info.has_overloaded_men,
        }
    }
}
