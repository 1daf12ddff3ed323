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

/// By halves, since the compiler would call a routine for any two numbers of 128 bits.
#[inline(always)]
pub fn wide_product(a: u64, b: u64) -> u128 {
    let halves = |number: u64| (number >> 32, number & u64::from(u32::MAX));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let (carry, middle) = halves(a_high * b_low + ((a_low * b_low) >> 32));
    let high = a_high * b_high + carry + ((a_low * b_high + middle) >> 32);
    u128::from(high) << 64 | u128::from(a.wrapping_mul(b))
}

pub fn random_seed() -> u64 {
    host::random().to_bits()
}
