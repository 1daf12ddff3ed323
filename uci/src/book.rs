//! The options `OwnBook` and `BookFile`: which book the engine plays from, if any.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use dilaram_book::{Book, BookMove, built_in};
use dilaram_engine::Limits;
use dilaram_movegen::{Game, Variant};

use crate::output::Output;

#[derive(Default)]
pub struct OwnBook {
    pub is_on: bool,
    file: Option<Book>,
    /// The last game that `file` was reported not to suit, so that the warning is not repeated at every move.
    warned_of: Option<Variant>,
}

impl OwnBook {
    /// `None` goes back to the built-in books. A file that cannot be read changes nothing.
    pub fn set_file(&mut self, path: Option<PathBuf>, output: &mut Output) {
        let open = |path: PathBuf| {
            Book::open(&path).map_err(|error| format!("cannot read the book {}: {error}", path.display()))
        };
        match path.map(open).transpose() {
            Ok(file) => (self.file, self.warned_of) = (file, None),
            Err(error) => output.error(error),
        }
    }

    /// Warns now, and not at the first move, if the engine would play from a file of another game.
    pub fn check(&mut self, variant: Variant, output: &mut Output) {
        if self.is_on && self.file.is_some() {
            self.book(variant, output);
        }
    }

    fn book(&mut self, variant: Variant, output: &mut Output) -> Option<&Book> {
        match &self.file {
            Some(file) if file.variant() == variant => return Some(file),
            Some(file) if self.warned_of.replace(variant) != Some(variant) => {
                output.error(format!(
                    "BookFile is a book of {}, so it is not used in {variant}",
                    file.variant()
                ));
            }
            _ => {}
        }
        built_in(variant)
    }

    /// The book's moves, whether or not the engine plays from it.
    pub fn moves(&mut self, game: &Game, output: &mut Output) -> Vec<BookMove> {
        let moves = self.book(game.position().variant(), output).map(|book| book.moves(game));
        moves.and_then(|moves| readable(moves, output)).unwrap_or_default()
    }

    /// The move to play without a search. A search for a mate or for several lines is analysis, and gets none.
    pub fn pick(&mut self, game: &Game, limits: &Limits, output: &mut Output) -> Option<BookMove> {
        if !self.is_on || limits.mate.is_some() || limits.lines > 1 {
            return None;
        }
        let seed = limits.skill_seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        readable(self.book(game.position().variant(), output)?.pick(game, &limits.turns, seed), output)?
    }
}

fn readable<T>(result: Result<T, dilaram_book::FormatError>, output: &mut Output) -> Option<T> {
    result.map_err(|error| output.error(format!("cannot read BookFile: {error}"))).ok()
}
