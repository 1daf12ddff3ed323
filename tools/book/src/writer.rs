//! Adds to a book's file, as its only writer. Nothing that the file holds is ever rewritten.

use std::io;
use std::path::Path;

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Variant};
use dilaram_storage::{AppendFile, FormatError};

use crate::entry::Entry;
use crate::games::SegmentBuilder;
use crate::key::Key;
use crate::{Added, Book, file};

/// A block of merged searches is closed once it is this long.
const SEARCH_BLOCK_BYTES: usize = 1 << 20;

/// Holds the file's lock until it is dropped.
pub struct BookWriter {
    file: AppendFile,
    /// All the searches, but only the games that were in the file when it was opened.
    pub(crate) book: Book,
    games: SegmentBuilder,
}

impl BookWriter {
    /// Opens a book of `variant`, or creates it. A block that a killed run left unfinished is dropped.
    pub fn open(path: &Path, variant: Variant) -> Result<Self, FormatError> {
        let mut file = AppendFile::open(path)?;
        if file.size()? == 0 {
            file.append(&file::header(variant))?;
        }
        let (book, length) = Book::open_with_length(path)?;
        check_game(&book, variant)?;
        if length < file.size()? {
            file.truncate(length)?;
        }
        Ok(Self { file, games: SegmentBuilder::new(&book)?, book })
    }

    /// Lets growth build on the searches of `base`, without copying them to this file.
    pub(crate) fn build_on(&mut self, base: &Book) -> io::Result<()> {
        check_game(base, self.book.variant())?;
        base.entries.iter().for_each(|(&key, entry)| self.book.insert(key, entry.clone()));
        Ok(())
    }

    /// Adds a game's main line. Games are written in batches, and the last one by [`BookWriter::finish`].
    pub fn add_game(&mut self, record: &Record) -> io::Result<()> {
        self.games.add(record).map_or(Ok(()), |block| self.file.append(&block))
    }

    /// Adds the searches and games of `other` that this book lacks. Returns how many positions that changed.
    pub fn merge(&mut self, other: &Book) -> Result<usize, FormatError> {
        check_game(other, self.book.variant())?;
        let changed = self.record(other.entries.iter().map(|(&key, entry)| (key, entry.clone())))?;
        for segment in &other.segments {
            for index in 0..segment.game_count {
                self.add_game(&segment.game(index)?)?;
            }
        }
        Ok(changed)
    }

    /// Notes the moves of `game`, so that analysis after them is found from the positions before them.
    pub(crate) fn link(&mut self, game: &Game) -> io::Result<()> {
        let links = game.positions().iter().zip(game.turns()).map(|(position, turn)| {
            let entry = Entry { links: vec![turn.clone()], ..Entry::default() };
            (self.book.filing_key(Key::of(position), position), entry)
        });
        self.record(links.collect::<Vec<_>>()).map(drop)
    }

    /// Writes the entries that tell the book something new, and counts them.
    pub(crate) fn record(&mut self, entries: impl IntoIterator<Item = (Key, Entry)>) -> io::Result<usize> {
        let (mut entries, mut contents, mut changed) = (entries.into_iter().peekable(), Vec::new(), 0);
        while let Some((key, entry)) = entries.next() {
            let before = self.book.entries.get(&key).cloned();
            self.book.insert(key, entry);
            if let Some(after) = self.book.entries.get(&key).filter(|&after| Some(after) != before.as_ref()) {
                after.write(key, &mut contents);
                changed += 1;
            }
            if contents.len() >= SEARCH_BLOCK_BYTES || entries.peek().is_none() && !contents.is_empty() {
                self.file.append(&file::block(file::SEARCHES, &std::mem::take(&mut contents)))?;
            }
        }
        Ok(changed)
    }

    /// Writes the last games, and waits until everything is on the disk.
    pub fn finish(mut self) -> io::Result<Added> {
        self.games.finish().map_or(Ok(()), |block| self.file.append(&block))?;
        self.file.sync()?;
        Ok(self.games.added)
    }
}

fn check_game(book: &Book, wanted: Variant) -> io::Result<()> {
    if book.variant() == wanted {
        return Ok(());
    }
    Err(io::Error::other(format!("it is a book of {}, not of {wanted}", book.variant())))
}
