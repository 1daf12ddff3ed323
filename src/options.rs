//! Options that several subcommands take.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_engine::Engine;
use dilaram_engine::internal::network_notice;
use dilaram_movegen::{Color, FenError, Position, Setup, Variant};
use dilaram_tablebase::TableProvider;
use dilaram_text::Encoding;

// A game and a position in it.
#[derive(clap::Args)]
pub struct PositionArgs {
    #[arg(long, value_name = "NAME", help = format!("The game: {} [default: shatranj]", game_names()))]
    pub variant: Option<Variant>,
    /// Start from this position: a FEN, or lists such as "white Kd1 Rb7 Pc3 black Kd5 Ne5"
    #[arg(long, visible_alias = "pieces", conflicts_with = "start")]
    pub fen: Option<String>,
    /// Start from a named position: standard, or mujannah in the shatranj family
    #[arg(long, value_name = "ARRAY")]
    pub start: Option<String>,
}

impl PositionArgs {
    pub fn variant(&self) -> Variant {
        self.variant.unwrap_or(Variant::Shatranj)
    }

    /// The position asked for, or else the usual start.
    pub fn position(&self) -> anyhow::Result<Position> {
        self.position_begun_by(Color::White)
    }

    /// Like [`Self::position`], with `first` to move in lists of pieces that do not say who is.
    pub fn position_begun_by(&self, first: Color) -> anyhow::Result<Position> {
        Ok(match (&self.fen, &self.start) {
            (Some(text), _) => read_position(self.variant(), text, first)?,
            (_, Some(array)) => Position::named(self.variant(), array)?,
            _ => Position::start(self.variant()),
        })
    }

    /// Like [`Self::position`], but refuses a position in which the game is over.
    pub fn playable(&self) -> anyhow::Result<Position> {
        let position = self.position()?;
        match position.outcome() {
            Some(outcome) => bail!("bad --fen: the game is over ({outcome})"),
            None => Ok(position),
        }
    }
}

/// Reads the value of `--fen` or `--pieces`.
pub fn read_position(variant: Variant, text: &str, first: Color) -> anyhow::Result<Position> {
    let position = Setup::parse(variant, text, first).and_then(|setup| setup.position());
    position.map_err(|error| bad_position(variant, text, &error))
}

/// The error for a bad value of `--fen` or `--pieces`.
pub fn bad_position(variant: Variant, text: &str, error: &FenError) -> anyhow::Error {
    let what = if Setup::is_piece_list(text) { "list of pieces" } else { "--fen" };
    anyhow!("bad {what}: {}", error.explain(variant, text))
}

// Which endgame tables are consulted.
#[derive(clap::Args)]
pub struct TableArgs {
    /// Use the endgame tables of this folder [default: small ones, built in your cache folder as needed]
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_tables")]
    tables: Option<PathBuf>,
    /// Neither build nor use endgame tables
    #[arg(long)]
    no_tables: bool,
}

impl TableArgs {
    pub fn table_provider(&self) -> anyhow::Result<TableProvider> {
        let tell = |note: &str| drop(writeln!(io::stderr(), "note: {note}"));
        match &self.tables {
            Some(folder) => TableProvider::folder(folder, tell).context("bad --tables"),
            None if self.no_tables => Ok(TableProvider::nothing()),
            None => Ok(TableProvider::cache(tell)),
        }
    }
}

// The encoding of PGN or EPD input.
#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The input's encoding if it is not UTF-8, such as latin1
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl EncodingArgs {
    pub fn get(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }

    /// A file, or standard input for `-`, as UTF-8.
    pub fn open(&self, path: &Path) -> anyhow::Result<impl Read + Send + use<>> {
        Ok(self.get().decode(open_input(path)?))
    }
}

/// Opens a file, or standard input for `-`. Only its present length is read, because our own output may be
/// appended to it.
pub fn open_input(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    let length = |path: &Path| {
        path.metadata().ok().filter(Metadata::is_file).map_or(u64::MAX, |metadata| metadata.len())
    };
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().take(length(Path::new("/dev/stdin")))));
    }
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(Box::new(file.take(length(path))))
}

/// The games' names, for help texts.
pub fn game_names() -> String {
    let presets: Vec<_> = Variant::ALL.iter().map(|game| game.name()).collect();
    format!("{}, or one with rule settings, such as shatranj:baring=none", presets.join(", "))
}

/// What to tell a user who has the engine play `variant`, with the network in `own_network` if that is given.
pub fn notices(variant: Variant, own_network: Option<&Path>) -> impl Iterator<Item = String> + use<> {
    variant
        .notice()
        .map(String::from)
        .into_iter()
        .chain(network_notice(variant).filter(|_| own_network.is_none()))
}

/// Prints [`notices`] to standard error, if that is open.
pub fn print_notices(variant: Variant, own_network: Option<&Path>) {
    notices(variant, own_network).for_each(|notice| drop(writeln!(io::stderr(), "note: {notice}")));
}

/// Reads a number of threads.
pub fn thread_count(text: &str) -> anyhow::Result<usize> {
    let count = text.parse()?;
    ensure!((1..=Engine::MAX_THREADS).contains(&count), "it must be from 1 to {}", Engine::MAX_THREADS);
    Ok(count)
}

pub fn all_cores() -> usize {
    // Asking reads several files, and every subcommand's defaults ask at start-up.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    CORES.min(Engine::MAX_THREADS)
}

/// `--shard I/N`: the Ith of N interleaved parts of a job, counted from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    pub part: u64,
    pub parts: u64,
}

impl Shard {
    /// Whether the item at `index`, counted from 0, belongs to this shard.
    pub fn has(self, index: u64) -> bool {
        index % self.parts == self.part - 1
    }

    /// How many of `items` belong to this shard.
    pub fn share_of(self, items: u64) -> u64 {
        items.saturating_sub(self.part - 1).div_ceil(self.parts)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
        let shard = numbers.map(|(part, parts)| Self { part, parts });
        shard.filter(|shard| (1..=shard.parts).contains(&shard.part)).ok_or("write I/N, with I from 1 to N")
    }
}

/// Strips a move number: `1.e4` becomes `e4`, and `1...` becomes empty.
pub fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}
