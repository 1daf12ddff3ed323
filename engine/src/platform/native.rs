use std::hash::{BuildHasher, RandomState};
pub use std::time::Instant;

/// Another thread stops a search through its [`Signals`](crate::Signals).
#[inline(always)]
pub fn is_interrupted() -> bool {
    false
}

#[inline(always)]
pub fn wide_product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
