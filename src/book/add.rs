//! `dilaram book add`: adds the games of PGN files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dilaram_book::{Added, Book, BookWriter};
use dilaram_movegen::{Variant, pgn};
use dilaram_storage::{ensure_distinct, with_encoding_hint};
use indicatif::{ProgressBar, ProgressStyle};

use super::{cannot_write, check_game, counted, existing, writer};
use crate::options::{EncodingArgs, game_names};

#[derive(clap::Args)]
#[command(after_help = "A game without a Variant tag is of the book's kind. In a new book it is chess.")]
pub struct Args {
    /// The book, which is created if it does not exist
    book: PathBuf,
    /// The PGN files, or - for standard input
    #[arg(value_name = "PGN", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "NAME")]
    #[arg(help = format!("The game: {} [default: the book's, or the first game's]", game_names()))]
    variant: Option<Variant>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

/// One run. The book is opened at the first good game, since that may decide its kind.
struct Import<'a> {
    args: &'a Args,
    variant: Option<Variant>,
    writer: Option<BookWriter>,
    failures: u64,
    bar: ProgressBar,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure_distinct(&[&args.book], &args.files.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
    let mut variant = args.variant;
    if let Some(book) = existing(&args.book)? {
        check_game(&book, &args.book, *variant.get_or_insert(book.variant()))?;
    }
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{pos} games, {elapsed}")?);
    let mut import = Import { args: &args, variant, writer: None, failures: 0, bar };
    let read = args.files.iter().try_for_each(|path| import.add_file(path));
    import.bar.finish_and_clear();
    // The games before a file that cannot be read are kept.
    if let Some((writer, variant)) = import.writer.zip(import.variant) {
        let added = writer.finish().with_context(|| cannot_write(&args.book))?;
        writeln!(io::stdout(), "{}", summary(added, variant))?;
    }
    read?;
    ensure!(import.failures == 0, "{} could not be read", counted(import.failures, "game"));
    ensure!(import.bar.position() > 0, "the input holds no game");
    Ok(())
}

impl Import<'_> {
    fn add_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let Args { book, encoding, .. } = self.args;
        ensure!(Book::open(path).is_err(), "{} is a book, which `book merge` can add", path.display());
        let mut reader = pgn::Reader::new(encoding.open(path)?, self.variant.unwrap_or(Variant::Chess));
        while let Some(record) = reader.next() {
            self.bar.inc(1);
            match record {
                Ok(record) => {
                    let variant = *self.variant.get_or_insert(record.start.variant());
                    reader.assume(variant);
                    let mut open = self.writer.take().map_or_else(|| writer(book, variant), Ok)?;
                    // After a failure the writer is dropped, so that no summary counts the games that it lost.
                    open.add_game(&record).with_context(|| cannot_write(book))?;
                    self.writer = Some(open);
                }
                Err(error) => {
                    self.failures += 1;
                    let message = format!("error: {}: {}", path.display(), with_encoding_hint(&error));
                    let _ = self.bar.suspend(|| writeln!(io::stderr(), "{message}"));
                }
            }
        }
        Ok(())
    }
}

fn summary(added: Added, variant: Variant) -> String {
    let mut text = format!("Added {} of {variant}.", counted(added.games, "game"));
    if added.duplicates > 0 {
        text += &format!(" Skipped {} that the book already had.", added.duplicates);
    }
    if added.of_other_games > 0 {
        text += &format!(" Skipped {} with other rules.", added.of_other_games);
    }
    text
}
