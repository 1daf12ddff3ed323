//! Opening books: searches and games, filed by position. docs/books.md describes the method and the file.
//!
//! A [`Book`] is read from bytes or from a file, and needs neither threads nor locks. A [`BookWriter`] adds to
//! a file, and [`grow`] fills one with searches.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.

mod book;
mod built_in;
mod codec;
mod entry;
mod file;
mod games;
mod grow;
mod key;
mod pick;
mod plan;
mod source;
mod tree;
#[cfg(test)]
mod tree_tests;
mod value;
mod variations;
mod writer;

pub use book::{Added, Book, BookMove};
pub use built_in::{Shipped, built_in};
pub use dilaram_storage::FormatError;
pub use games::{FoundGame, Results};
pub use grow::{Growth, Progress, Stopped, grow};
pub use writer::BookWriter;
