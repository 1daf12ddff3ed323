//! The evaluation cache. Threat inputs make a score dearer than looking it up, and a search meets many positions again.

/// Small enough to stay in the CPU cache beside the network.
const ENTRIES: usize = 1 << 14;
const SCORE_BITS: u64 = u16::MAX as u64;
/// An odd number with well-mixed bits.
const SALT_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct EvalCache {
    /// The high bits of a salted key, and a score.
    entries: Box<[u64]>,
    salt: u64,
}

impl EvalCache {
    pub fn new() -> Self {
        Self { entries: vec![0; ENTRIES].into(), salt: SALT_STEP }
    }

    /// Takes no time, which matters to the tiny searches of self-play.
    pub fn clear(&mut self) {
        self.salt = self.salt.wrapping_add(SALT_STEP);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let entry = self.entries[key as usize % ENTRIES];
        ((entry ^ key ^ self.salt) <= SCORE_BITS).then_some((entry as i16).into())
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, score: i32) {
        if let Ok(score) = i16::try_from(score) {
            self.entries[key as usize % ENTRIES] = (key ^ self.salt) & !SCORE_BITS | u64::from(score as u16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_found_only_under_its_own_key_and_until_the_cache_is_cleared() {
        let (mut cache, key) = (EvalCache::new(), 0x1234_5678_9abc_def0);
        cache.put(key, -321);
        assert_eq!([key, key ^ 1 << 40, key + 1].map(|key| cache.get(key)), [Some(-321), None, None]);
        cache.clear();
        assert_eq!(cache.get(key), None);
        cache.put(key, 40_000);
        assert_eq!(cache.get(key), None);
    }
}
