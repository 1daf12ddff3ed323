//! The contents of a learning folder's `learn.json`: its game, and the rounds that are finished.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Journal {
    pub game: String,
    /// The checksum of the network that the folder began with, or 0 if it began with none.
    pub first_network: u32,
    pub rounds: Vec<Round>,
    /// CPU time spent so far on the unfinished round.
    pub seconds_since: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub nodes: u64,
    pub games: u64,
    pub positions: u64,
    /// CPU time, summed over all threads.
    pub seconds: f64,
    /// The gating match's result: the numbers of pairs in which the candidate scored 0, ½, 1, 1½ and 2.
    #[serde(rename = "gate")]
    pub pentanomial: [u64; 5],
    pub promoted: bool,
}
