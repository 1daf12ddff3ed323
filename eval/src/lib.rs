//! Position evaluation for the Dilaram engine: an NNUE where a game has one, and a
//! handcrafted evaluation where it has not.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.

mod accumulator;
mod attack_map;
mod built_in;
mod cache;
mod evaluator;
pub mod features;
mod file;
pub mod handcrafted;
mod mop_up;
mod network;
mod piece_values;
mod preview;
mod simd;
mod threat_inputs;
mod timed_wdl;
mod wdl;

pub use attack_map::AttackMap;
pub use built_in::{Shipped, built_in, nearest_preset, network_notice};
pub use evaluator::{Evaluator, scale_by_halfmove_clock};
pub use network::{Calibration, Network, Weights};
pub use piece_values::PieceValues;
pub use preview::Preview;
pub use threat_inputs::ThreatInputs;
pub use timed_wdl::{Stage, TimedModel};
pub use wdl::WinRateModel;
