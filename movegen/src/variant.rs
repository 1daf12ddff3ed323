//! The names and families of the games.

use std::fmt;
use std::str::FromStr;

use crate::Variant;
use crate::rules::{Info, Rights};
use dilaram_text::excerpt;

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

/// A name that is not one of a game or of a starting array. Its message lists the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} '{name}'; choose from {}", .choices.join(", "))]
pub struct UnknownName {
    what: &'static str,
    name: String,
    choices: Vec<&'static str>,
}

impl Variant {
    /// The name on the command line, in UCI and in PGN.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The name in the XBoard protocol.
    pub fn xboard_name(self) -> &'static str {
        self.info().xboard_name
    }

    pub fn family(self) -> Family {
        self.info().family
    }

    /// A notice to show wherever users meet this game, such as that its rules are a reconstruction.
    pub fn notice(self) -> Option<&'static str> {
        self.info().notice
    }

    /// The names that [`Position::named`](crate::Position::named) accepts, `standard` first.
    pub fn starting_arrays(self) -> impl Iterator<Item = &'static str> {
        self.info().arrays.iter().map(|&(name, _)| name)
    }

    pub(crate) fn starting_fen(self, name: &str) -> Result<&'static str, UnknownName> {
        let found = self.info().arrays.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, fen)| fen).ok_or_else(|| UnknownName {
            what: "starting array",
            name: excerpt(name),
            choices: self.starting_arrays().collect(),
        })
    }

    pub(crate) fn has_leap(self) -> bool {
        self.info().rights == Rights::Leap
    }

    pub(crate) fn has_castling(self) -> bool {
        self.info().rights == Rights::Castling
    }
}

/// The method of [`Variant`] that exposes its [`Info`]. It is exported only from `internal`.
pub trait VariantExt {
    /// The game's names and constant rules.
    fn info(self) -> &'static Info;
}

impl VariantExt for Variant {
    #[inline]
    fn info(self) -> &'static Info {
        self.rules().info()
    }
}

/// Reads a game's name or its XBoard name, in any letter case.
impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let matches = |known: &str| known.eq_ignore_ascii_case(name);
        let found = Self::ALL.iter().find(|game| matches(game.name()) || matches(game.xboard_name()));
        found.copied().ok_or_else(|| UnknownName {
            what: "game",
            name: excerpt(name),
            choices: Self::ALL.iter().map(|game| game.name()).collect(),
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
