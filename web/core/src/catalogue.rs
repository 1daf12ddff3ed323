//! Describes the games and their rule settings to the page, so that a new one needs no change there.

use dilaram_analysis::Judgement;
use dilaram_diagram::{DRAWINGS, kind_name};
use dilaram_engine::Limits;
use dilaram_engine::internal::nearest_preset;
use dilaram_movegen::internal::{Rights, VariantExt};
use dilaram_movegen::{Family, Kind, Position, Variant};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::examples::{Example, Examples};
use crate::routes::MAX_REQUEST_BYTES;
use crate::search::MAX_LINES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    games: Vec<GameInfo>,
    examples: Vec<Example>,
    top_level: u8,
    max_lines: usize,
    max_bytes: usize,
    /// What a review calls its mistakes, the worst first.
    judgements: Vec<&'static str>,
    /// A warning from the host, which the page shows for as long as it is open.
    notice: Option<String>,
    /// The pieces and their badges, as SVG.
    drawings: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PieceKind {
    kind: &'static str,
    /// The FEN letter of a white piece of this kind.
    letter: char,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameInfo {
    name: &'static str,
    title: &'static str,
    /// The preset that the game is named after.
    preset: &'static str,
    /// The preset whose network the engine uses.
    network: &'static str,
    /// The rule settings that apply to this game.
    settings: Vec<Setting>,
    summary: Vec<String>,
    notice: Option<&'static str>,
    arrays: Vec<StartingArray>,
    /// The king first.
    pieces: Vec<PieceKind>,
    plain_board: bool,
    has_leap: bool,
    has_castling: bool,
    has_co_squares: bool,
    has_overloaded_pieces: bool,
    has_tables: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StartingArray {
    name: &'static str,
    fen: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Setting {
    name: &'static str,
    label: &'static str,
    value: String,
    /// Each value's name, and its phrase. A number has none, but a range.
    values: &'static [(&'static str, &'static str)],
    range: Option<(u16, u16)>,
}

/// Asks about any game, with or without rule settings.
#[derive(Deserialize)]
pub struct GameRequest {
    name: String,
    /// Further settings, such as `baring=none`, which may replace those in the name.
    change: Option<String>,
}

impl GameRequest {
    pub fn answer(&self) -> Result<GameInfo, Error> {
        let variant: Variant = self.name.parse()?;
        Ok(GameInfo::new(self.change.as_ref().map_or(Ok(variant), |change| variant.changed_by(change))?))
    }
}

impl Catalogue {
    pub fn new(examples: &Examples, notice: Option<String>) -> Result<Self, Error> {
        Ok(Self {
            games: Variant::ALL.iter().copied().map(GameInfo::new).collect(),
            examples: examples.read()?,
            top_level: Limits::FULL_SKILL,
            max_lines: MAX_LINES,
            max_bytes: MAX_REQUEST_BYTES,
            judgements: Judgement::SCALE.iter().map(|(judgement, _)| judgement.name()).collect(),
            notice,
            drawings: DRAWINGS,
        })
    }
}

impl GameInfo {
    fn new(variant: Variant) -> Self {
        let info = variant.info();
        let array =
            |name| StartingArray { name, fen: Position::named(variant, name).expect("it is listed").fen() };
        let piece = |kind: Kind| PieceKind { kind: kind_name(kind, variant), letter: kind.letter() };
        let settings = info.settings.choices().into_iter().map(|choice| Setting {
            name: choice.name,
            label: choice.label,
            value: choice.value,
            values: choice.values,
            range: choice.range.map(|range| range.into_inner()),
        });
        Self {
            name: info.name,
            title: info.title,
            preset: variant.preset().name(),
            network: nearest_preset(variant).name(),
            settings: settings.collect(),
            summary: variant.description(),
            notice: variant.notice(),
            arrays: variant.starting_arrays().map(array).collect(),
            pieces: Kind::ALL.into_iter().rev().map(piece).collect(),
            plain_board: variant.family() == Family::Ancient,
            has_leap: info.settings.rights() == Rights::Leap,
            has_castling: info.settings.rights() == Rights::Castling,
            has_co_squares: variant.family() == Family::CoChess,
            has_overloaded_pieces: info.settings.has_overloaded_pieces(),
            has_tables: dilaram_tablebase::most_pieces(variant) > 0,
        }
    }
}
