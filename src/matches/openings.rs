//! The options that choose the openings.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use dilaram_arena::{Balance, Book, NO_OPENINGS, Opening, Openings};
use dilaram_movegen::{Game, Position, Variant};
use dilaram_text::Encoding;

use super::note;
use crate::options::PositionArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningArgs {
    /// Random ones that are balanced or unbalanced, none, or an EPD or PGN file
    /// [default: balanced, or none with --fen]
    #[arg(long, value_name = "KIND|FILE")]
    openings: Option<PathBuf>,
    /// The order of a file's openings
    #[arg(long, default_value = "sequential")]
    order: Order,
    /// Use only this many plies of each game in a PGN file
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// The seed of random openings, and of a random order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Order {
    Sequential,
    Random,
}

pub struct Source {
    /// It is stored in each game and compared on resuming, so its wording must not change.
    pub description: String,
    /// The opening of each pair of games.
    pub opening: Box<dyn FnMut(u64) -> Opening + Send>,
    /// The file that the openings come from, and how many it has.
    pub book: Option<(PathBuf, u64)>,
}

impl OpeningArgs {
    pub fn open(&self, position: &PositionArgs, encoding: Encoding, pairs: u64) -> anyhow::Result<Source> {
        let usual = Path::new(if position.fen.is_some() { NO_OPENINGS } else { "balanced" });
        let choice = self.openings.as_deref().unwrap_or(usual);
        let (kind, balance) = match choice.to_str() {
            Some(kind @ NO_OPENINGS) => (kind, None),
            Some(kind @ "balanced") => (kind, Some(Balance::Balanced)),
            Some(kind @ "unbalanced") => (kind, Some(Balance::Unbalanced)),
            _ => return self.book(choice, position, encoding, pairs),
        };
        ensure!(self.plies.is_none(), "--plies needs a PGN file of openings");
        let start = position.playable()?;
        let is_usual = start == Position::start(start.variant());
        let from = if is_usual { String::new() } else { format!(", from {}", start.fen()) };
        Ok(match balance {
            None => Source {
                description: format!("{kind}{from}"),
                opening: Box::new(move |_| Opening::new(&Game::new(start))),
                book: None,
            },
            Some(balance) => {
                let mut openings = Openings::new(start, self.seed, balance);
                let description = format!("{kind}, seed {}{from}", self.seed);
                Source {
                    description,
                    opening: Box::new(move |pair| Opening::new(&openings.opening(pair))),
                    book: None,
                }
            }
        })
    }

    fn book(
        &self,
        path: &Path,
        position: &PositionArgs,
        encoding: Encoding,
        pairs: u64,
    ) -> anyhow::Result<Source> {
        let name = path.display();
        ensure!(
            path.exists(),
            "--openings takes balanced, unbalanced, none or a file, and there is no file {name}"
        );
        ensure!(
            position.fen.is_none() && position.start.is_none(),
            "a file of openings leaves no use for --fen or --start"
        );
        let mut book = read_openings(path, position.variant(), self.plies, encoding)
            .with_context(|| name.to_string())?;
        if self.order == Order::Random {
            book.shuffle(self.seed);
        }
        if book.size() < pairs {
            note(format_args!("warning: after {} games the openings of {name} repeat", 2 * book.size()));
        }
        Ok(Source {
            description: book.fingerprint(),
            book: Some((path.to_owned(), book.size())),
            opening: Box::new(move |pair| book.opening(pair).clone()),
        })
    }
}

/// Reads a file of openings. A file of `dilaram book` is called a book too, so it gets an error of its own.
pub fn read_openings(
    path: &Path,
    variant: Variant,
    plies: Option<usize>,
    encoding: Encoding,
) -> anyhow::Result<Book> {
    Book::read(path, variant, plies, encoding).map_err(|error| {
        // Opening a pipe a second time could wait for ever.
        if path.is_file() && dilaram_book::Book::open(path).is_ok() {
            anyhow!("it is a file of `dilaram book`, not EPD or PGN; an engine plays from it with OwnBook and BookFile")
        } else {
            error
        }
    })
}
