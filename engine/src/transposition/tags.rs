//! A byte of each entry's key, kept apart from the table. WebAssembly cannot prefetch, so there a probe waits for
//! main memory. The tags are small enough to stay in the cache, and tell most misses without a look at the bucket.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// A prefetch is faster where there is one. Tags also need a single thread, to stay in step with their entries.
pub const USES_TAGS: bool = cfg!(target_family = "wasm");

/// For each bucket, a byte for each slot. It is zero if the slot is empty.
pub struct Tags(Box<[AtomicU32]>);

impl Tags {
    pub fn new(buckets: usize) -> Self {
        Self((0..buckets).map(|_| AtomicU32::new(0)).collect())
    }

    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU32::default);
    }

    /// If not, no entry of the bucket has the key's check bits.
    #[inline(always)]
    pub fn may_hold(&self, bucket: usize, key: u64) -> bool {
        self.find(bucket, tag_of(key)).is_some()
    }

    #[inline(always)]
    pub fn first_empty_slot(&self, bucket: usize) -> Option<usize> {
        self.find(bucket, 0)
    }

    #[inline(always)]
    pub fn set(&self, bucket: usize, slot: usize, key: u64) {
        let (tags, shift) = (&self.0[bucket], 8 * slot);
        tags.store(tags.load(Relaxed) & !(0xff << shift) | u32::from(tag_of(key)) << shift, Relaxed);
    }

    /// The first slot that has `tag`. Subtracting one sets the top bit of a byte that was zero.
    #[inline(always)]
    fn find(&self, bucket: usize, tag: u8) -> Option<usize> {
        let differences = self.0[bucket].load(Relaxed) ^ u32::from_le_bytes([tag; 4]);
        let zeros = differences.wrapping_sub(0x0101_0101) & !differences & 0x8080_8080;
        (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
    }
}

#[inline(always)]
fn tag_of(key: u64) -> u8 {
    (key as u8).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_tell_the_keys_of_a_bucket_and_its_first_empty_slot() {
        let mut tags = Tags::new(2);
        for first in 0..=u64::from(u8::MAX) {
            let keys = [first, first + 1, 0x80, 0xff];
            for (slot, key) in keys.into_iter().enumerate() {
                assert_eq!(tags.first_empty_slot(1), Some(slot));
                tags.set(1, slot, !key);
                tags.set(1, slot, key);
                for sought in 0..256 {
                    let is_held = keys[..=slot].iter().any(|&key| tag_of(key) == tag_of(sought));
                    assert_eq!((tags.may_hold(0, sought), tags.may_hold(1, sought)), (false, is_held));
                }
            }
            assert_eq!(tags.first_empty_slot(1), None);
            tags.clear();
        }
    }
}
