//! The errors of building, opening and probing tables.

use std::io;
use std::path::{Path, PathBuf};

use dilaram_movegen::Variant;

/// Paths are shown quoted and escaped, because a folder's listing can hold any name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use {path:?}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("{0:?} is not a Dilaram table")]
    Foreign(PathBuf),
    #[error("{path:?} has format version {found}, and this release reads up to version {known}")]
    Version { path: PathBuf, found: u16, known: u16 },
    #[error("{0:?} is damaged or cut short; delete it and build it again")]
    Damaged(PathBuf),
    #[error(
        "{path:?} was built under an earlier rule, by which two bare kings always drew; \
         rebuild it with `dilaram tables build {material} --variant chaturanga --dir {:?}`",
        .path.parent().unwrap_or(.path)
    )]
    Outdated { path: PathBuf, material: String },
    #[error("{path:?} holds another table; its name should be {name}")]
    Misnamed { path: PathBuf, name: String },
    #[error("{0:?} holds no table; make some with `dilaram tables build`")]
    Empty(PathBuf),
    #[error("{folder:?} has no tables of {variant}{}", others(.games))]
    OtherGames { folder: PathBuf, variant: Variant, games: Vec<Variant> },
    #[error("{0:?} is not material; write each side's pieces, king first, as in KRQvKR")]
    Material(String),
    #[error("there are no overloaded pieces in {0}")]
    Overloaded(Variant),
    #[error("there are no tables of {0}: only the shatranj family has tables with rule settings")]
    NoTables(Variant),
    #[error("tables of {variant} have at most {most} pieces")]
    TooManyPieces { variant: Variant, most: usize },
    #[error("tables have no positions with castling rights")]
    Castling,
    #[error("{0} leads to a table that is missing")]
    Missing(String),
    #[error("{table} is wrong at {fen}: it has {stored}, and the moves give {derived}")]
    Wrong { table: String, fen: String, stored: String, derived: String },
    #[error("the build needs {:.2} MB of memory, and can have {:.2} MB", *.needed as f64 / 1e6, *.available as f64 / 1e6)]
    Memory { needed: u64, available: u64 },
    #[error("there is no home folder to keep tables in")]
    NoHome,
    #[error("stopped")]
    Stopped,
}

fn others(games: &[Variant]) -> String {
    let names: Vec<_> = games.iter().map(|game| game.name()).collect();
    if names.is_empty() { String::new() } else { format!("; it has tables of {}", names.join(" and ")) }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
