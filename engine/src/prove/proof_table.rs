//! The proof table: the transposition table of df-pn. It starts small and doubles as it fills.

use super::node::{Node, ProofNumbers, Value};

const BUCKET_ENTRIES: usize = 8;
const INITIAL_BUCKETS: usize = 64;
/// A proof or disproof number is stored as the exponent and the first eight fraction bits of an `f32`.
const DROPPED_BITS: u32 = 15;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The proof number, which is 0 for a proven node.
    proof: u16,
    /// The disproof number, which is 0 for a disproven node.
    disproof: u16,
    plies: u8,
    quiet: u8,
    /// The plies that the move clock had left.
    plies_left: u8,
    /// The bit length of the number of nodes searched for this entry, or 0 if it is empty.
    work: u8,
}

impl Entry {
    /// The value that this entry implies for a node with the same position and these limits.
    #[inline(always)]
    fn value_for(&self, plies: u8, quiet: u8, plies_left: u8) -> Option<Value> {
        if self.proof == 0 {
            let is_in_time = plies_left >= self.plies_left.min(self.plies);
            (self.plies <= plies && is_in_time).then_some(Value::Proven(self.plies))
        } else if self.disproof == 0 {
            // If the clock now has more left, the disproof holds only for the plies before the clock ran out.
            let disproven =
                if plies_left > self.plies_left { self.plies.min(self.plies_left) } else { self.plies };
            (disproven >= plies && self.quiet >= quiet).then_some(Value::Disproven(disproven))
        } else {
            let widen = |number| f32::from_bits(u32::from(number) << DROPPED_BITS) as u32;
            (self.plies == plies && self.quiet == quiet).then(|| {
                Value::Unknown(ProofNumbers { proof: widen(self.proof), disproof: widen(self.disproof) })
            })
        }
    }

    fn is_unknown(&self) -> bool {
        self.proof != 0 && self.disproof != 0
    }

    /// Whether `older` adds nothing to this entry.
    fn supersedes(&self, older: &Self) -> bool {
        self.key == older.key
            && match self.value_for(older.plies, older.quiet, older.plies_left) {
                Some(Value::Unknown(_)) => older.is_unknown(),
                value_for => value_for.is_some(),
            }
    }
}

type Bucket = [Entry; BUCKET_ENTRIES];

pub struct ProofTable {
    /// The length is a power of two.
    buckets: Vec<Bucket>,
    max_buckets: usize,
    filled: usize,
}

impl ProofTable {
    pub fn new(max_bytes: usize) -> Self {
        let buckets = vec![Bucket::default(); INITIAL_BUCKETS];
        Self { buckets, max_buckets: max_bytes / size_of::<Bucket>(), filled: 0 }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub fn probe(&self, node: &Node, plies_left: u8) -> Option<Value> {
        let key = node.board.key();
        let mut best = None;
        for entry in &self.buckets[self.index(key)] {
            if entry.key != key || entry.work == 0 {
                continue;
            }
            best = match (best, entry.value_for(node.plies, node.quiet, plies_left)) {
                (Some(Value::Proven(known)), Some(Value::Proven(other))) => {
                    Some(Value::Proven(known.min(other)))
                }
                (None | Some(Value::Unknown(_)), value_for @ Some(_))
                | (_, value_for @ Some(Value::Proven(_))) => value_for,
                _ => best,
            };
        }
        best
    }

    /// Stores `value`, which took `nodes` to find. It replaces the entries that it supersedes, or else the
    /// one with the least work.
    pub fn store(&mut self, node: &Node, plies_left: u8, value: Value, nodes: u64) {
        let narrow = |number: u32| ((number as f32).to_bits() >> DROPPED_BITS) as u16;
        let (plies, proof, disproof) = match value {
            Value::Proven(plies) => (plies, 0, 1),
            Value::Disproven(plies) => (plies, 1, 0),
            Value::Unknown(numbers) => (node.plies, narrow(numbers.proof), narrow(numbers.disproof)),
        };
        let (key, work) = (node.board.key(), nodes.max(1).ilog2() as u8 + 1);
        let mut new = Entry { key, proof, disproof, plies, quiet: node.quiet, plies_left, work };

        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let mut cheapest = 0;
        for slot in 0..BUCKET_ENTRIES {
            let old = &mut bucket[slot];
            if old.work != 0 && new.supersedes(old) {
                new.work = new.work.max(std::mem::take(old).work);
                self.filled -= 1;
            }
            if bucket[slot].work < bucket[cheapest].work {
                cheapest = slot;
            }
        }
        self.filled += usize::from(bucket[cheapest].work == 0);
        bucket[cheapest] = new;
        if self.filled > self.buckets.len() * BUCKET_ENTRIES / 2 {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let half = self.buckets.len();
        if 2 * half > self.max_buckets {
            return;
        }
        if self.buckets.try_reserve_exact(half).is_err() {
            self.max_buckets = half;
            return;
        }
        for index in 0..half {
            let moving = |entry: &mut Entry| match entry.key as usize & half {
                0 => Entry::default(),
                _ => std::mem::take(entry),
            };
            let moved = self.buckets[index].each_mut().map(moving);
            self.buckets.push(moved);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_that_resets_the_clock_needs_as_much_time_as_it_had() {
        let win = Entry { proof: 0, disproof: 1, plies: 9, plies_left: 4, ..Entry::default() };
        assert_eq!(win.value_for(9, 0, 4), Some(Value::Proven(9)));
        assert_eq!(win.value_for(9, 0, 3), None);
    }

    #[test]
    fn a_win_with_time_to_spare_needs_only_its_length() {
        let win = Entry { proof: 0, disproof: 1, plies: 9, plies_left: 50, ..Entry::default() };
        assert_eq!(win.value_for(21, 0, 9), Some(Value::Proven(9)));
        assert_eq!(win.value_for(21, 0, 8), None);
    }

    #[test]
    fn a_failure_that_the_clock_may_have_caused_counts_for_less_with_more_time() {
        let failure = Entry { proof: 1, disproof: 0, plies: 21, plies_left: 5, ..Entry::default() };
        assert_eq!(failure.value_for(21, 0, 5), Some(Value::Disproven(21)));
        assert_eq!(failure.value_for(7, 0, 6), None);
        assert_eq!(failure.value_for(5, 0, 6), Some(Value::Disproven(5)));
    }
}
