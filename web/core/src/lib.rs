//! The core of Dilaram's board: it owns the rules, and answers the page's requests. It knows no transport,
//! starts no thread and opens no file, so the server and the WebAssembly module both stand on it.
//!
//! This crate serves Dilaram's other crates. Any release may change it, but not break its routes.

mod catalogue;
mod diagram;
mod ending;
mod examples;
mod line;
mod listing;
#[cfg(test)]
mod page_types;
mod problem;
mod progress;
mod record;
mod refusal;
mod routes;
mod score;
mod search;
mod story;
mod view;

pub use ending::{Table, TableWish};
pub use examples::Examples;
pub use refusal::{Fault, Refusal};
pub use routes::{Core, MAX_REQUEST_BYTES, Reply, Request, check_size};
pub use search::Search;
