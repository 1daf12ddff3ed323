//! The module's host provides these, as web/wasm/worker.js does.
#![allow(unsafe_code)]

use std::time::Duration;

mod host {
    // They take no pointers, and any value that they return is valid.
    #[link(wasm_import_module = "platform")]
    unsafe extern "C" {
        /// It never goes back.
        pub safe fn milliseconds() -> f64;
        pub safe fn random() -> f64;
        pub safe fn is_interrupted() -> u32;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(host::milliseconds())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((host::milliseconds() - self.0).max(0.0) / 1000.0)
    }
}

/// There is no other thread to stop a search, so the search asks.
pub fn is_interrupted() -> bool {
    host::is_interrupted() != 0
}

pub fn random_seed() -> u64 {
    host::random().to_bits()
}
