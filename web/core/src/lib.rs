//! The core of Dilaram's board: it owns the rules, and answers the page's requests. It knows no transport,
//! starts no thread and opens no file, so both the server and the WebAssembly module can use it.
//!
//! This crate serves Dilaram's other crates. Any release may change it.

mod book_cache;
mod catalogue;
mod claim;
mod composed;
mod describe;
mod diagram;
mod draw_offer;
mod error;
mod examples;
mod explorer;
mod fit;
mod line;
mod listing;
#[cfg(test)]
mod page_types;
mod premove;
mod problem;
mod progress;
mod question;
mod record;
mod refutation;
mod review;
mod routes;
mod score;
mod search;
mod tablebase;
mod view;

pub use error::{Error, ErrorKind};
pub use examples::Examples;
pub use question::Question;
pub use routes::{Core, MAX_REQUEST_BYTES, Reply, Request, check_size};
pub use search::Search;
pub use tablebase::{Table, TableNeed};
