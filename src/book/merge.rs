//! `dilaram book merge`: adds books to another.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use dilaram_book::Book;
use dilaram_storage::ensure_distinct;

use super::{cannot_read, cannot_write, check_game, counted, open, writer};

#[derive(clap::Args)]
#[command(
    after_help = "Of two searches of a position, the one with more nodes is kept. No game counts twice."
)]
pub struct Args {
    /// The book to add to, which is created if it does not exist
    book: PathBuf,
    /// The books to add, which are only read
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure_distinct(&[&args.book], &args.others.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
    // Check them all before writing anything, but hold only one in memory at a time.
    let check = |path: &PathBuf| Book::open(path).with_context(|| cannot_read(path));
    let variant = check(&args.others[0])?.variant();
    args.others[1..].iter().try_for_each(|path| check_game(&check(path)?, path, variant))?;
    let (mut writer, mut positions) = (writer(&args.book, variant)?, 0);
    for path in &args.others {
        let context = || format!("cannot merge {} into {}", path.display(), args.book.display());
        positions += writer.merge(&open(path)?).with_context(context)? as u64;
    }
    let games = writer.finish().with_context(|| cannot_write(&args.book))?.games;
    Ok(writeln!(io::stdout(), "Merged {} and {}.", counted(positions, "position"), counted(games, "game"))?)
}
