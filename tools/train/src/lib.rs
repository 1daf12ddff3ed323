//! How the Dilaram engine gets stronger: self-play, the network trainer, the learning loop and the tuner.
//!
//! This crate serves the `dilaram` binary. It has no public interface: any release may change it.

mod calibration;
mod checkpoint;
mod corpus;
mod data;
mod journal;
mod learning;
mod model;
mod optimiser;
mod play;
mod recipe;
mod samples;
mod self_play;
mod shape;
mod training;
mod tuning;

pub use corpus::Corpus;
pub use data::{Reader as GameReader, Record as GameRecord};
pub use journal::Round;
pub use learning::{Learning, Shard, Stage};
pub use recipe::Recipe;
pub use self_play::{Origin, SelfPlay};
pub use training::{Event, Start, Training};
pub use tuning::Tuning;

/// Reads `bytes` as a checkpoint and as a self-play file, and keeps nothing. For fuzzing.
pub fn parse(bytes: &[u8]) {
    let _ = checkpoint::Checkpoint::from_bytes(bytes);
    for stored in data::Reader::new(bytes).into_iter().flatten().map_while(Result::ok) {
        let _ = stored.record().and_then(|record| samples::samples(&record, 0.5));
    }
}
