//! Refereed matches between engine processes, and their statistics.
//!
//! This crate is internal: it serves `dilaram match`, and any release may change it.
#![doc(hidden)]

mod adjudication;
mod archive;
mod book;
mod client;
mod ending;
mod ledger;
mod limits;
mod player;
mod process;
mod record;
mod referee;
mod runner;
mod settings;
mod stats;
mod stop;
mod tally;
mod terms;

pub use adjudication::{Adjudication, ScoreRule};
pub use archive::summarise;
pub use book::Book;
pub use ledger::Ledger;
pub use limits::{Limits, TimeControl};
pub use player::Player;
pub use runner::Progress;
pub use settings::{milliseconds, seconds};
pub use stats::{Decision, Elo, Sprt};
pub use stop::Stop;
pub use tally::{Results, Tally};
pub use terms::Match;
