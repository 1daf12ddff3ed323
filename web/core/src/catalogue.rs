//! All that the page knows of the games, so that a new one needs no change to it.

use dilaram_diagram::{DRAWINGS, kind_name};
use dilaram_engine::Limits;
use dilaram_movegen::internal::{Rights, VariantExt};
use dilaram_movegen::{Family, Kind, Variant};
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
    /// The worst first.
    judgements: Vec<Judgement>,
    /// The men and their badges, as SVG.
    drawings: &'static str,
}

/// What a review calls a move that gives away so much.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Judgement {
    name: &'static str,
    nag: u8,
    /// In expected points.
    least_loss: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KindOfMan {
    kind: &'static str,
    /// White's, in a FEN.
    letter: char,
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
    /// The king first.
    men: Vec<KindOfMan>,
    plain_board: bool,
    has_leap: bool,
    has_castling: bool,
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
        let judgements = dilaram_analysis::Judgement::SCALE.map(|(judgement, thousandths)| Judgement {
            name: judgement.name(),
            nag: judgement.nag(),
            least_loss: f64::from(thousandths) / 1000.0,
        });
        Ok(Self {
            games: Variant::ALL.iter().copied().map(GameInfo::new).collect(),
            examples: examples.read()?,
            top_level: Limits::FULL_SKILL,
            most_lines: MAX_LINES,
            most_bytes: MAX_REQUEST_BYTES,
            judgements: judgements.into(),
            drawings: DRAWINGS,
        })
    }
}

impl GameInfo {
    fn new(variant: Variant) -> Self {
        let info = variant.info();
        let man = |kind: Kind| KindOfMan { kind: kind_name(kind, variant), letter: kind.letter() };
        Self {
            name: info.name,
            title: info.title,
            summary: info.summary,
            notice: info.notice,
            arrays: info.arrays.iter().map(|&(name, fen)| StartingArray { name, fen }).collect(),
            men: Kind::ALL.into_iter().rev().map(man).collect(),
            plain_board: info.family == Family::Ancient,
            has_leap: info.rights == Rights::Leap,
            has_castling: info.rights == Rights::Castling,
            has_co_squares: info.family == Family::CoChess,
            has_overloaded_men: info.has_overloaded_pieces,
        }
    }
}
