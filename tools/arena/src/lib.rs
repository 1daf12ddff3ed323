//! Refereed matches and tournaments between engine processes, and their statistics.
//!
//! This crate is internal: it serves `dilaram match`, and any release may change it.

mod adjudication;
mod archive;
mod book;
mod breakdown;
mod build_id;
mod client;
mod ending;
mod limits;
mod opening;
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
mod table;
mod tally;
mod terms;

pub use adjudication::{Adjudication, ResignRule, ScoreRule, TableRule};
pub use archive::summarise;
pub use book::Book;
pub use breakdown::{Aspect, Breakdown, WhiteScore};
pub use limits::{Limits, TimeControl, Timing};
pub use opening::{NO_OPENINGS, Opening};
pub use player::Player;
pub use random_openings::{Balance, Openings};
pub use runner::Progress;
pub use schedule::Format;
pub use settings::{milliseconds, seconds};
pub use standings::{MOST_PLAYERS, Standings};
pub use stats::{Decision, Elo, Sprt};
pub use stop::Stop;
pub use table::{Row, Table};
pub use tally::{Results, Tally};
pub use terms::Match;
