//! The books that the explorer has made of the user's games and files. Reading a long file takes seconds, so the
//! last few are kept. The page adds a book again if it has been dropped.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dilaram_book::{Book, Shipped, built_in};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Variant, pgn};

use crate::error::Error;

/// Holds a game's place among those that the page sent, so that the page can open the original.
pub const INDEX_TAG: &str = "DilaramIndex";
const MAX_BOOKS: usize = 4;

#[derive(Default)]
pub struct BookCache(Mutex<VecDeque<(String, Arc<CachedBook>)>>);

pub struct CachedBook {
    pub book: Book,
    /// What is missing from it, in sentences.
    pub remark: String,
    /// Whether it is a book file, and not made of games.
    pub is_file: bool,
    /// The game on the board when it was added.
    variant: Variant,
    /// On the static site the built-in book may arrive later.
    lacks_built_in: bool,
}

impl BookCache {
    pub fn add(&self, id: &str, book: CachedBook) {
        let mut books = self.books();
        books.push_front((id.to_owned(), Arc::new(book)));
        books.truncate(MAX_BOOKS);
    }

    pub fn get(&self, id: &str, variant: Variant) -> Option<Arc<CachedBook>> {
        let mut books = self.books();
        let index = books.iter().position(|(known, book)| known == id && book.variant == variant)?;
        books.make_contiguous()[..=index].rotate_right(1);
        Some(books[0].1.clone()).filter(|book| !book.lacks_built_in || built_in(variant).is_none())
    }

    fn books(&self) -> MutexGuard<'_, VecDeque<(String, Arc<CachedBook>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CachedBook {
    pub fn of_file(variant: Variant, bytes: &[u8]) -> Result<Self, Error> {
        let book =
            Book::from_bytes(bytes.to_vec()).map_err(|error| format!("cannot open this book: {error}"))?;
        let remark = match book.variant() {
            own if own == variant => String::new(),
            other => format!("This book is for {}.", other.info().title),
        };
        Ok(Self { book, remark, is_file: true, variant, lacks_built_in: false })
    }

    /// The built-in book with the main lines of `games`. An error says why a game cannot be read.
    pub fn of_games(
        variant: Variant,
        games: &mut dyn Iterator<Item = Result<pgn::Record, String>>,
    ) -> Result<Self, Error> {
        let base = built_in(variant);
        let mut book = base.cloned().unwrap_or_else(|| Book::new(variant));
        let (mut unreadable, mut first_fault) = (0, None);
        let added = book.add_games(games.enumerate().filter_map(|(index, found)| match found {
            Ok(mut record) => {
                record.set_tag(INDEX_TAG, index.to_string());
                Some(record)
            }
            Err(fault) => {
                unreadable += 1;
                first_fault.get_or_insert(fault);
                None
            }
        }))?;

        let absence = base.is_none().then_some(match Shipped::of(variant) {
            Some(_) => "The built-in book could not be fetched.",
            None => "There is no built-in book for these rules.",
        });
        let mut sentences = Vec::from_iter(absence.map(str::to_owned));
        if added.of_other_games > 0 {
            sentences.push(format!("Games under other rules, left out: {}.", added.of_other_games));
        }
        if let Some(fault) = first_fault {
            sentences.push(format!("Unreadable games, left out: {unreadable}. The first is {fault}."));
        }
        Ok(Self {
            book,
            remark: sentences.join(" "),
            is_file: false,
            variant,
            lacks_built_in: base.is_none(),
        })
    }
}
