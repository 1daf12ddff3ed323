//! The transposition table (TT). An entry is one atomic word, so threads share it without locks or torn reads.

pub(crate) mod memory;
mod tags;

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::Step;

use self::memory::{Bucket, Buckets};
use self::tags::{Tags, USES_TAGS};
use crate::Bound;
use crate::platform::wide_product;
use crate::score::is_likely_mate;

/// What a search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TtEntry {
    pub step: Option<Step>,
    /// Mate scores count plies from this position, not from the root.
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl TtEntry {
    /// The depth that marks a tablebase result. A search's own results are stored with less.
    pub const TABLEBASE_DEPTH: i32 = 127;

    /// Whether the true score is known to be on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub fn is_cutoff_for(&self, threshold: i32) -> bool {
        self.bound != if self.score >= threshold { Bound::Upper } else { Bound::Lower }
    }

    /// The stored score, if it is a better estimate than the static evaluation, or else that evaluation.
    #[inline(always)]
    pub fn refine(entry: Option<Self>, eval: i32) -> i32 {
        entry
            .filter(|entry| entry.is_cutoff_for(eval) && !is_likely_mate(entry.score))
            .map_or(eval, |entry| entry.score)
    }
}

/// A run of bits in an entry's word.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const fn next(self, bits: u32) -> Self {
        Self { shift: self.shift + self.bits, bits }
    }

    #[inline(always)]
    const fn get(self, word: u64) -> u64 {
        word >> self.shift & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    const fn put(self, value: u64) -> u64 {
        (value & ((1 << self.bits) - 1)) << self.shift
    }
}

/// The key's low bits; its high ones choose the bucket.
const CHECK: Field = Field { shift: 0, bits: 18 };
/// Zero only in an empty entry.
const BOUND: Field = CHECK.next(2);
const WAS_PV: Field = BOUND.next(1);
const AGE: Field = WAS_PV.next(4);
const DEPTH: Field = AGE.next(7);
const STEP: Field = DEPTH.next(16);
const SCORE: Field = STEP.next(16);

/// An entry one search older is replaced as readily as one this much shallower.
const DEPTH_PER_AGE: i64 = 4;
/// A position's entry is not overwritten by a search that is shallower by more than this.
const DEPTH_SLACK: i32 = 3;

pub struct TranspositionTable {
    buckets: Buckets,
    tags: Tags,
    age: u64,
    /// Whether it has been zeroed and not used since. Zeroing also makes the system supply its pages in advance.
    is_clean: bool,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let buckets = Buckets::new(megabytes.saturating_mul(1 << 20))?;
        let tags = Tags::new(if USES_TAGS { buckets.as_slice().len() } else { 0 });
        Ok(Self { buckets, tags, age: 0, is_clean: false })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(self.buckets.as_slice()) >> 20
    }

    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_clean, true) {
            self.buckets.zero();
            self.tags.clear();
        }
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = AGE.get(AGE.put(self.age + 1));
        self.is_clean = false;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (wide_product(key, self.buckets.as_slice().len() as u64) >> 64) as usize
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets.as_slice()[self.index(key)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        if USES_TAGS && !self.tags.may_hold(self.index(key), key) {
            return None;
        }
        let mut word = 0;
        for slot in self.bucket(key) {
            let held = slot.load(Relaxed);
            word = std::hint::select_unpredictable(CHECK.get(held) == CHECK.get(key), held, word);
        }
        let bound = match BOUND.get(word) {
            0 => return None,
            1 => Bound::Exact,
            2 => Bound::Lower,
            _ => Bound::Upper,
        };
        Some(TtEntry {
            step: Step::from_bits(STEP.get(word) as u16),
            score: (SCORE.get(word) as i16).into(),
            depth: DEPTH.get(word) as i32,
            bound,
            was_pv: WAS_PV.get(word) != 0,
        })
    }

    /// The slot in which to store a position, and the word that it holds now.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> (usize, u64) {
        if USES_TAGS
            && !self.tags.may_hold(self.index(key), key)
            && let Some(slot) = self.tags.first_empty_slot(self.index(key))
        {
            return (slot, 0);
        }
        let bucket = self.bucket(key);
        let is_same = |word| CHECK.get(word) == CHECK.get(key);
        // The slot's index rides in the low bits, so that finding the least is free of branches.
        let mut least = i64::MAX;
        for (index, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            let searches_ago = AGE.get(AGE.put(self.age.wrapping_sub(AGE.get(word))));
            let worth = DEPTH.get(word) as i64 - DEPTH_PER_AGE * searches_ago as i64;
            let worth = std::hint::select_unpredictable(word == 0, i16::MIN.into(), worth);
            let worth = std::hint::select_unpredictable(is_same(word), i32::MIN.into(), worth);
            least = least.min(worth << 2 | index as i64);
        }
        let slot = least as usize & 3;
        (slot, bucket[slot].load(Relaxed))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: TtEntry) {
        let (slot, old) = self.slot_for(key);
        let mut step = entry.step.map_or(0, |step| step.bits().into());
        if CHECK.get(old) == CHECK.get(key) {
            let is_deeper = DEPTH.get(old) as i32 > entry.depth + DEPTH_SLACK;
            if is_deeper && entry.bound != Bound::Exact && AGE.get(old) == self.age {
                return;
            }
            if step == 0 {
                step = STEP.get(old);
            }
        }
        let word = CHECK.put(key)
            | BOUND.put(entry.bound as u64 + 1)
            | WAS_PV.put(entry.was_pv.into())
            | AGE.put(self.age)
            | DEPTH.put(entry.depth.clamp(0, TtEntry::TABLEBASE_DEPTH) as u64)
            | STEP.put(step)
            | SCORE.put(entry.score as u64);
        self.bucket(key)[slot].store(word, Relaxed);
        if USES_TAGS {
            self.tags.set(self.index(key), slot, key);
        }
    }

    /// How many of a thousand entries this search has written.
    pub fn hashfull(&self) -> u32 {
        let words = self.buckets.as_slice().iter().flatten().take(1000).map(|slot| slot.load(Relaxed));
        words.filter(|&word| word != 0 && AGE.get(word) == self.age).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::{Kind, Square};

    use super::*;

    #[test]
    fn entries_come_back_as_stored_until_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        let step =
            Step::new(Square::parse("g7").unwrap(), Square::parse("h8").unwrap()).promoting(Kind::Queen);
        let entries = [(Bound::Exact, -31_990, 127), (Bound::Lower, 31_990, 0), (Bound::Upper, 0, 5)].map(
            |(bound, score, depth)| TtEntry { step: Some(step), score, depth, bound, was_pv: score < 0 },
        );
        for (key, entry) in (1..).zip(entries) {
            table.store(key, entry);
        }
        assert_eq!([1, 2, 3].map(|key| table.probe(key)), entries.map(Some));
        assert_eq!(table.probe(4), None);
        table.clear();
        assert_eq!(table.probe(1), None);
    }

    #[test]
    fn empty_slots_are_filled_before_any_entry_is_replaced() {
        let mut table = TranspositionTable::new(1).unwrap();
        // Small keys share the first bucket. Each entry is shallow, and older than the next by several searches.
        for key in 1..=4 {
            (0..4).for_each(|_| table.begin_search());
            table.store(key, TtEntry { step: None, score: 1, depth: 0, bound: Bound::Exact, was_pv: false });
        }
        assert!((1..=4).all(|key| table.probe(key).is_some()));
    }
}
