//! Position evaluation for the Dilaram engine: a network where a game has one, and a plain
//! material-and-squares evaluation where it has not.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.

mod accumulators;
mod built_in;
mod evaluator;
pub mod features;
mod file;
mod kernel;
mod mating;
mod network;
pub mod plain;
mod scale;
mod values;

pub use built_in::{Shipped, built_in};
pub use evaluator::{Evaluator, faded};
pub use network::{Calibration, Network, Weights};
pub use scale::Scale;
pub use values::Values;
