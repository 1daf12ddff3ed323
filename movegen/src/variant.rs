//! The names and families of the games.

use std::fmt;
use std::str::FromStr;

use crate::Variant;
use crate::games::{Info, presets};
use crate::settings::{Army, Effect, Rights, Settings};
use dilaram_text::excerpt;

/// Begins the short name of a game that is no preset.
const DIGITS_MARK: char = '+';

/// The group of games that share their pieces and most of their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// The shatranj family, which is played with the ferz and the alfil.
    Ancient,
    Chess,
    /// Chess in which a move also acts on the corners of a rectangle.
    CoChess,
}

/// A name that is not one of a game, a rule setting or a starting array. Its message lists the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub(crate) String);

impl UnknownName {
    fn new(what: &str, name: &str, choices: impl Iterator<Item = &'static str>) -> Self {
        Self(format!(
            "unknown {what} '{}'; choose from {}",
            excerpt(name),
            choices.collect::<Vec<_>>().join(", ")
        ))
    }
}

impl Variant {
    /// The name on the command line, in UCI and in PGN. It includes the settings that differ from the preset's.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The name in the XBoard protocol.
    pub fn xboard_name(self) -> &'static str {
        self.info().xboard_name
    }

    pub fn family(self) -> Family {
        self.settings().family()
    }

    /// The preset that this game is named after. For a preset, that is the game itself.
    pub fn preset(self) -> Self {
        if let Self::Custom(_) = self { presets::nearest(self.settings()) } else { self }
    }

    /// The rules in a few sentences, for someone who knows chess.
    pub fn description(self) -> Vec<String> {
        self.settings().sentences()
    }

    /// A notice to show wherever users meet this game, such as that its rules are a reconstruction.
    pub fn notice(self) -> Option<&'static str> {
        (self.settings().effect == Effect::Transport)
            .then_some("Transchess's effect is a reconstruction: its published text could not be found.")
    }

    /// The names that [`Position::named`](crate::Position::named) accepts, `standard` first.
    pub fn starting_arrays(self) -> impl Iterator<Item = &'static str> {
        self.settings().army.arrays().iter().map(|&(name, _)| name)
    }

    pub(crate) fn starting_fen(self, name: &str) -> Result<&'static str, UnknownName> {
        let found = self.settings().army.arrays().iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|&(_, fen)| fen)
            .ok_or_else(|| UnknownName::new("starting array", name, self.starting_arrays()))
    }

    pub(crate) fn has_leap(self) -> bool {
        self.settings().rights() == Rights::Leap
    }

    pub(crate) fn has_castling(self) -> bool {
        self.settings().rights() == Rights::Castling
    }
}

/// The methods of [`Variant`] that are exported only from `internal`.
pub trait VariantExt: Sized {
    /// The game's names and rules.
    fn info(self) -> &'static Info;

    #[inline]
    fn settings(self) -> &'static Settings {
        &self.info().settings
    }

    /// This game with the settings in `changes`, such as `baring=none,clock=100`.
    fn changed_by(self, changes: &str) -> Result<Variant, UnknownName> {
        self.settings().changed_by(changes).map(Variant::with)
    }

    /// What Fairy-Stockfish and pychess call chaturanga.
    fn ferz_chaturanga() -> Variant {
        Variant::with(presets::FERZ_CHATURANGA)
    }

    /// The games that have a name without settings, for hosts that offer a fixed list.
    fn listed() -> impl Iterator<Item = Variant> {
        Variant::ALL.iter().copied().chain([Self::ferz_chaturanga()])
    }

    /// The name in such a list, or the full name of a game that is not listed.
    fn plain_name(self) -> &'static str;

    /// A name of at most 16 bytes, for the header of a binary file.
    fn short_name(self) -> String;

    fn from_short_name(name: &str) -> Result<Variant, UnknownName> {
        let any_game_of = |army| match army {
            Army::Shatranj => presets::SHATRANJ.settings,
            Army::Chaturanga => presets::CHATURANGA.settings,
            Army::Chess => presets::CHESS.settings,
        };
        let settings =
            name.strip_prefix(DIGITS_MARK).and_then(|digits| Settings::from_digits(digits, any_game_of));
        settings.map_or_else(|| preset_named(name), |settings| Ok(Variant::with(settings)))
    }
}

impl VariantExt for Variant {
    #[inline]
    fn info(self) -> &'static Info {
        self.definition()
    }

    fn plain_name(self) -> &'static str {
        if let Self::Custom(_) = self { self.xboard_name() } else { self.name() }
    }

    fn short_name(self) -> String {
        match self {
            Self::Custom(_) => format!("{DIGITS_MARK}{}", self.settings().digits()),
            _ => self.name().into(),
        }
    }
}

fn preset_named(name: &str) -> Result<Variant, UnknownName> {
    let matches = |known: &str| known.eq_ignore_ascii_case(name);
    let found = Variant::listed().find(|game| matches(game.name()) || matches(game.xboard_name()));
    found.ok_or_else(|| UnknownName::new("game", name, Variant::listed().map(Variant::plain_name)))
}

/// Reads a game's name or its XBoard name, in any letter case, with any rule settings after a colon:
/// `shatranj:baring=medinese,clock=100`.
impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.split_once(':') {
            Some((preset, changes)) => preset_named(preset.trim())?.changed_by(changes),
            None => preset_named(name),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
