//! Asks the system for room beforehand, since running out of it later would end the process.

use memmap2::MmapOptions;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::SettingError;

const MB: usize = 1 << 20;
/// A thread's stack, histories and lines, with some to spare.
const BYTES_PER_THREAD: usize = 6 * MB;
/// The GNU allocator sets this much address space aside for a thread, for up to eight threads to a core.
const BYTES_PER_ARENA: usize =
    if cfg!(target_env = "gnu") && cfg!(target_os = "linux") { 64 * MB } else { 0 };
const ARENAS_PER_CORE: usize = 8;
/// Left over for the rest of the program.
const SPARE_BYTES: usize = 16 * MB;

/// Of `count` threads, each of which keeps `megabytes` besides a search's own, if there is room for them.
pub fn thread_pool(count: usize, megabytes: usize) -> Result<ThreadPool, SettingError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let each = megabytes.saturating_mul(MB).saturating_add(BYTES_PER_THREAD);
    let bytes =
        count.saturating_mul(each).saturating_add(count.min(ARENAS_PER_CORE * cores) * BYTES_PER_ARENA);
    let refusal = |cause: String| SettingError(format!("no room for {count} more threads: {cause}"));
    check_addresses(bytes).map_err(|cause| refusal(cause.to_string()))?;
    ThreadPoolBuilder::new().num_threads(count).build().map_err(|cause| refusal(cause.to_string()))
}

/// Whether `bytes` can be mapped with some left over. This is what `ulimit -v` limits.
pub fn check_addresses(bytes: usize) -> std::io::Result<()> {
    MmapOptions::new().len(bytes.saturating_add(SPARE_BYTES)).no_reserve_swap().map_anon().map(drop)
}

/// The megabytes that can be filled without being killed for it, if the system says.
pub fn free_megabytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let machine = believable(system.available_memory(), system.total_memory(), cfg!(target_os = "linux"));
    machine.into_iter().chain(container).min().map(|bytes| bytes / MB as u64)
}

/// Only Linux kills for memory that it has promised. Other systems compress or swap, and macOS may then
/// report that none is available. A figure of zero means that it could not be read.
fn believable(available: u64, total: u64, is_linux: bool) -> Option<u64> {
    [available * u64::from(is_linux), total].into_iter().find(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_of_no_free_memory_is_not_believed() {
        assert_eq!(believable(3, 8, true), Some(3));
        assert_eq!(believable(0, 8, true), Some(8));
        assert_eq!([0, 3].map(|available| believable(available, 8, false)), [Some(8); 2]);
        assert_eq!(believable(0, 0, false), None);
    }
}
