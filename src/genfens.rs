//! `dilaram genfens`: prints random openings, in the format that OpenBench expects.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use dilaram_arena::{Balance, Openings};
use dilaram_movegen::{Position, Variant};

use crate::matches::openings::read_openings;
use crate::options::{EncodingArgs, PositionArgs};

#[derive(clap::Args)]
pub struct Args {
    /// How many openings to print
    count: u64,
    #[command(flatten)]
    position: PositionArgs,
    /// Decides the random moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Begin from the positions of this EPD file, or from the ends of the games of this PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "start"])]
    book: Option<PathBuf>,
    /// Use only this many plies of each game in a PGN file
    #[arg(long, value_name = "N", requires = "book")]
    plies: Option<usize>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Give one side a clear lead
    #[arg(long)]
    unbalanced: bool,
}

/// OpenBench runs `dilaram "genfens N seed S book None" quit`. This turns that into an ordinary command line.
pub fn translate(arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(words) = arguments.get(1).and_then(|command| command.to_str()?.strip_prefix("genfens ")) else {
        return arguments;
    };
    let words = words.replace("book None", "");
    let mut words: Vec<&str> = words.split_whitespace().collect();
    if !words.iter().any(|word| word.starts_with("--variant")) {
        let book = words.iter().skip_while(|&&word| word != "book").nth(1);
        words.extend(["--variant", openbench_variant(book.map(Path::new)).name()]);
    }
    let flagged = words.into_iter().map(|word| match word {
        "seed" | "book" => format!("--{word}").into(),
        _ => word.into(),
    });
    [arguments[0].clone(), "genfens".into()].into_iter().chain(flagged).collect()
}

/// OpenBench chooses the game by the book's file name.
fn openbench_variant(book: Option<&Path>) -> Variant {
    let name = book.and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_uppercase();
    if name.contains("SHATRANJ") { Variant::Shatranj } else { Variant::Chess }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let starts = match &args.book {
        Some(path) => args.read_book(path).with_context(|| path.display().to_string())?,
        None => vec![args.position.playable()?],
    };
    let balance = if args.unbalanced { Balance::Unbalanced } else { Balance::Balanced };
    let (mut openings, mut out) = (Openings::from_each(starts, args.seed, balance), io::stdout().lock());
    for index in 0..args.count {
        writeln!(out, "info string genfens {}", openings.opening(index).position().fen())?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// The seed says where in the book to begin, so that short runs do not all use its first lines.
    fn read_book(&self, path: &Path) -> anyhow::Result<Vec<Position>> {
        let book = read_openings(path, self.position.variant(), self.plies, self.encoding.get())?;
        let (first, wanted) = (self.seed % book.size(), self.count.clamp(1, book.size()));
        Ok((first..first + wanted).map(|index| *book.opening(index).game().position()).collect())
    }
}
