//! Refereed matches and tournaments between engine processes, and their statistics.
//!
//! This crate is internal: it serves `dilaram match`, and any release may change it.

mod adjudication;
mod book;
mod breakdown;
mod build_id;
mod client;
mod config;
mod crosstable;
mod ending;
mod limits;
mod opening;
mod pgn_file;
mod player;
mod process;
mod random_openings;
mod record;
mod referee;
mod runner;
mod samples;
mod schedule;
mod settings;
mod standings;
mod stats;
mod stop;
mod tally;

pub use adjudication::{Adjudication, ResignRule, ScoreRule, TableRule};
pub use book::Book;
pub use breakdown::{Breakdown, GroupBy, WhiteScore};
pub use config::Match;
pub use crosstable::{Crosstable, Row};
pub use limits::{Limits, TimeControl, Timing};
pub use opening::{NO_OPENINGS, Opening};
pub use pgn_file::{read_games, summarise};
pub use player::Player;
pub use random_openings::{Balance, Openings};
pub use record::{centipawns_in, fair_result};
pub use runner::Progress;
pub use schedule::Format;
pub use settings::{milliseconds, seconds};
pub use standings::{MAX_PLAYERS, Standings};
pub use stats::{Decision, Elo, Model, Sprt};
pub use stop::Stop;
pub use tally::{Results, Tally};
