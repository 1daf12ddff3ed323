//! Checks that memory and threads are available before they are taken, because a failed allocation aborts
//! the process. Table builds, the search and the tools all use these checks.

use std::hint::black_box;
use std::io;

use memmap2::MmapOptions;
use rayon::{ThreadPool, ThreadPoolBuilder};

const MB: usize = 1 << 20;
/// A search thread's stack, history tables and principal variations, with some to spare.
const BYTES_PER_THREAD: usize = 6 * MB;
/// The GNU allocator reserves this much address space for each thread, for up to eight threads per core.
const BYTES_PER_ARENA: usize =
    if cfg!(target_env = "gnu") && cfg!(target_os = "linux") { 64 * MB } else { 0 };
const ARENAS_PER_CORE: usize = 8;
/// Left over for the rest of the program.
const SPARE_BYTES: usize = 16 * MB;
/// A pool whose size the user did not choose takes at most one part in this many of the address space.
const DEFAULT_POOL_SHARE: usize = 4;

/// Starts `count` threads, if there is room for each to hold a search and `megabytes` more.
pub fn thread_pool(count: usize, megabytes: usize) -> io::Result<ThreadPool> {
    let refusal = |cause: String| io::Error::other(format!("no room for {count} more threads: {cause}"));
    check_address_space(pool_bytes(count, megabytes)).map_err(|cause| refusal(cause.to_string()))?;
    let pool = ThreadPoolBuilder::new().num_threads(count).build().map_err(|e| refusal(e.to_string()))?;
    // A thread's first allocation reserves its arena. Make it now, so that later checks count the arenas.
    pool.broadcast(|_| drop(black_box(Box::new(0u8))));
    Ok(pool)
}

/// Starts a thread for each core, or fewer if the address space is limited.
pub fn default_thread_pool() -> io::Result<ThreadPool> {
    let fits = |&count: &usize| check_address_space(DEFAULT_POOL_SHARE * pool_bytes(count, 0)).is_ok();
    thread_pool((1..=cores()).rev().find(fits).unwrap_or(1), 0)
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn pool_bytes(count: usize, megabytes: usize) -> usize {
    let each = megabytes.saturating_mul(MB).saturating_add(BYTES_PER_THREAD);
    count.saturating_mul(each).saturating_add(count.min(ARENAS_PER_CORE * cores()) * BYTES_PER_ARENA)
}

/// Checks that `bytes` can be mapped with some left over. This is what `ulimit -v` and `ulimit -d` limit.
pub fn check_address_space(bytes: usize) -> io::Result<()> {
    MmapOptions::new().len(bytes.saturating_add(SPARE_BYTES)).no_reserve_swap().map_anon().map(drop)
}

/// The most bytes, up to `wanted`, that fit in both the free memory and the address space.
pub fn available_bytes(wanted: u64) -> u64 {
    let most = wanted.min(free_megabytes().map_or(u64::MAX, |free| free * MB as u64));
    let fits = |bytes| usize::try_from(bytes).is_ok_and(|bytes| check_address_space(bytes).is_ok());
    if fits(most) {
        return most;
    }
    let (mut low, mut high) = (0, most);
    while high - low > MB as u64 {
        let middle = low.midpoint(high);
        *(if fits(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The megabytes that the process can fill without being killed, if the system reports them.
pub fn free_megabytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let machine = usable_memory(system.available_memory(), system.total_memory(), cfg!(target_os = "linux"));
    machine.into_iter().chain(container).min().map(|bytes| bytes / MB as u64)
}

/// Only Linux kills a process for using memory that it was promised. Other systems compress or swap, and
/// macOS may then report that none is available. A figure of zero means that it could not be read.
fn usable_memory(available: u64, total: u64, is_linux: bool) -> Option<u64> {
    [available * u64::from(is_linux), total].into_iter().find(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_of_no_free_memory_is_not_believed() {
        assert_eq!(usable_memory(3, 8, true), Some(3));
        assert_eq!(usable_memory(0, 8, true), Some(8));
        assert_eq!([0, 3].map(|available| usable_memory(available, 8, false)), [Some(8); 2]);
        assert_eq!(usable_memory(0, 0, false), None);
    }
}
