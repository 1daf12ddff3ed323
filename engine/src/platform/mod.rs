//! What the search needs that the standard library does not have in a browser.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod this;

pub use this::{Instant, is_interrupted, random_seed};
