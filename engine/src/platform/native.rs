use std::hash::{BuildHasher, RandomState};
pub use std::time::Instant;

/// Another thread stops a search through its [`Signals`](crate::Signals).
#[inline(always)]
pub fn is_interrupted() -> bool {
    false
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
