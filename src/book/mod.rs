//! `dilaram book`: its subcommands, and what they share.

mod add;
mod grow;
mod merge;
mod show;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use dilaram_book::{Book, BookWriter};
use dilaram_movegen::{Game, Variant, pgn};

use crate::options::{PositionArgs, game_names};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Analyse a position and its best lines, and save every search
    Grow(grow::Args),
    /// Add the games of PGN files, with their results
    Add(add::Args),
    /// List a position's moves or games, or write its lines as PGN
    Show(show::Args),
    /// Add the searches and games of other books
    Merge(merge::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Grow(args) => grow::run(args),
        Command::Add(args) => add::run(args),
        Command::Show(args) => show::run(args),
        Command::Merge(args) => merge::run(args),
    }?;
    Ok(ExitCode::SUCCESS)
}

// A position, and the moves that led to it.
#[derive(clap::Args)]
#[command(mut_arg("variant", |variant| {
    variant.help(format!("The game: {} [default: the book's, or shatranj]", game_names()))
}))]
struct LineArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first, in SAN or coordinates: "1. e3 e6 2. Nf3"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
}

impl LineArgs {
    /// Makes the game of the book at `path` the default, and refuses another.
    fn adopt(&mut self, book: &Book, path: &Path) -> anyhow::Result<()> {
        check_game(book, path, *self.position.variant.get_or_insert(book.variant()))
    }

    fn game(&self) -> anyhow::Result<Game> {
        let start = self.position.position()?;
        pgn::read_moves(start, &self.moves.join(" ")).map_err(|cause| anyhow!("bad --moves: {cause}"))
    }
}

fn check_game(book: &Book, path: &Path, wanted: Variant) -> anyhow::Result<()> {
    ensure!(book.variant() == wanted, "{} is a book of {}, not of {wanted}", path.display(), book.variant());
    Ok(())
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn open(path: &Path) -> anyhow::Result<Book> {
    let book = Book::open(path).with_context(|| cannot_read(path))?;
    if book.is_cut_short {
        let _ = writeln!(
            io::stderr(),
            "note: {} was cut short, so its unfinished end is left out",
            path.display()
        );
    }
    Ok(book)
}

/// The book that is about to be added to, unless it is yet to be created.
fn existing(path: &Path) -> anyhow::Result<Option<Book>> {
    path.metadata().is_ok_and(|metadata| metadata.len() > 0).then(|| open(path)).transpose()
}

fn writer(path: &Path, variant: Variant) -> anyhow::Result<BookWriter> {
    BookWriter::open(path, variant).with_context(|| cannot_write(path))
}

/// `1 game`, `2 games`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
