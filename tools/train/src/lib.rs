//! Self-play data generation, the NNUE trainer, the reinforcement learning loop and the SPSA tuner.
//!
//! This crate serves the `dilaram` binary. It has no public interface: any release may change it.

mod calibration;
mod checkpoint;
mod compass_search;
mod dataset;
mod forecasts;
mod game_file;
mod json;
mod learning;
mod model;
mod optimiser;
mod play;
mod random_endings;
mod recipe;
mod samples;
mod self_play;
mod shape;
mod spsa;
mod spsa_names;
mod teacher;
mod training;

pub use dataset::Dataset;
pub use forecasts::{BANDS, Forecasts};
pub use game_file::{GameReader, GameRecord};
pub use learning::{Learning, Round, Shard, Stage};
pub use recipe::Recipe;
pub use samples::Lambda;
pub use self_play::{FileCheck, SelfPlay};
pub use spsa::Tuning;
pub use teacher::Teacher;
pub use training::{Event, Start, Training};

/// Parses `bytes` as a checkpoint and as a self-play file, and discards the results. The fuzz target calls it.
pub fn parse(bytes: &[u8]) {
    let _ = checkpoint::Checkpoint::from_bytes(bytes);
    for stored in GameReader::new(bytes).into_iter().flatten().map_while(Result::ok) {
        let _ = stored
            .record()
            .and_then(|record| samples::samples(&record, Lambda::constant(0.5), samples::Sample::new));
    }
}
