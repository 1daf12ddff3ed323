//! What the search needs that is missing or slow in WebAssembly.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod this;

pub use this::{Instant, is_interrupted, random_seed, wide_product};
