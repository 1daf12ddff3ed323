//! The hash table that the threads share. It starts small and grows, so a short problem touches little memory.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::transposition::memory::{Bucket, Buckets, prefetch};

/// Two buckets make a cluster of four entries, which fills a cache line.
const CLUSTER_BYTES: usize = 2 * size_of::<Bucket>();
const FIRST_CLUSTERS: usize = 1 << 9;
const HUGE_PAGE_CLUSTERS: usize = 1 << 14;
/// The table grows when it has this many entries for each cluster.
const GREATEST_LOAD: usize = 2;
const WORTH_SHIFT: u32 = 56;

/// An entry is its data, and its key XOR its data, so that one that two threads tore matches no key.
pub struct Table {
    buckets: Buckets,
    /// The number of clusters in use.
    clusters: AtomicUsize,
    most_clusters: usize,
    entries: Mutex<usize>,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let most_clusters = (bytes / CLUSTER_BYTES).max(1);
        let clusters = FIRST_CLUSTERS.min(most_clusters).into();
        Ok(Self {
            buckets: Buckets::with_small_pages(most_clusters * CLUSTER_BYTES)?,
            clusters,
            most_clusters,
            entries: 0.into(),
        })
    }

    #[inline(always)]
    fn index(&self, key: u64, clusters: usize) -> usize {
        // The last growth may fall short of doubling. Clusters that were not split keep all their keys.
        let index = key as usize & (clusters.next_power_of_two() - 1);
        if index < clusters { index } else { index - clusters.next_power_of_two() / 2 }
    }

    #[inline(always)]
    fn cluster(&self, index: usize) -> &[[AtomicU64; 2]] {
        self.buckets.as_slice()[2 * index..2 * index + 2].as_flattened().as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.buckets.as_slice()[2 * self.index(key, self.clusters.load(Relaxed))]);
    }

    /// The 56 bits that are stored for `key`, or zero.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> u64 {
        let mut entries = self.cluster(self.index(key, self.clusters.load(Relaxed))).iter().map(read);
        entries.find(|&(found, _)| found == key).map_or(0, |(_, data)| data & ((1 << WORTH_SHIFT) - 1))
    }

    /// Stores 56 bits that cost `nodes` to find, in place of the cheapest entry. Returns whether that was empty.
    #[inline(always)]
    pub fn store(&self, key: u64, data: u64, nodes: u64) -> bool {
        let cluster = self.cluster(self.index(key, self.clusters.load(Relaxed)));
        let mut worth = u64::from((nodes | 1).ilog2() + 1);
        let (mut replaced, mut least) = (&cluster[0], u64::MAX);
        for entry in cluster {
            let (found, old) = read(entry);
            if found == key {
                (replaced, least, worth) = (entry, old, worth.max(old >> WORTH_SHIFT));
                break;
            }
            if old < least {
                (replaced, least) = (entry, old);
            }
        }
        write(replaced, key, data | worth << WORTH_SHIFT);
        least == 0
    }

    /// Counts new entries, and grows the table if it is crowded. Other threads go on meanwhile, and may miss
    /// an entry.
    pub fn count_entries(&self, new: &mut usize) {
        let Ok(mut entries) = self.entries.try_lock() else { return };
        *entries += std::mem::take(new);
        let old = self.clusters.load(Relaxed);
        if *entries < GREATEST_LOAD * old || old == self.most_clusters {
            return;
        }
        let clusters = self.most_clusters.min(2 * old);
        if clusters == HUGE_PAGE_CLUSTERS {
            self.buckets.use_huge_pages();
        }
        for index in 0..clusters - old {
            for (entry, twin) in self.cluster(index).iter().zip(self.cluster(index + old)) {
                let (key, data) = read(entry);
                if self.index(key, clusters) != index && data != 0 {
                    write(twin, key, data);
                    write(entry, 0, 0);
                }
            }
        }
        self.clusters.store(clusters, Relaxed);
    }
}

#[inline(always)]
fn read([check, data]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

#[inline(always)]
fn write(entry: &[AtomicU64; 2], key: u64, data: u64) {
    entry[0].store(key ^ data, Relaxed);
    entry[1].store(data, Relaxed);
}
