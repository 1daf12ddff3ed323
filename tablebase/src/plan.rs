//! Which slices to build, in what order, and at what cost.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use dilaram_movegen::{Position, Variant};
use etcetera::BaseStrategy;
use rayon::prelude::*;

use crate::file::{self, Header};
use crate::generate::{self, Watch};
use crate::layout::Layout;
use crate::{Error, Material, Slice, Tables};

/// Slices are built side by side while they take no more than this for each thread.
const MEMORY_PER_THREAD: u64 = 128 << 20;
/// A generous mean. Tables that are mostly drawn take far less.
const POSITIONS_PER_BYTE: u64 = 2;

/// Where tables that are built on demand are kept: `dilaram/tables` in the user's cache folder.
pub fn cache_folder() -> Result<PathBuf, Error> {
    let folders = etcetera::choose_base_strategy().map_err(|_| Error::NoHome)?;
    Ok(folders.cache_dir().join("dilaram").join("tables"))
}

struct Task {
    slice: Slice,
    /// One more than the latest stage of any slice that it leads to.
    stage: usize,
    positions: u64,
    memory: u64,
}

/// The slices that a folder lacks. They are built on the current rayon pool.
pub struct Plan {
    folder: PathBuf,
    tasks: Vec<Task>,
    /// How many of the slices that are needed are there already.
    pub present: usize,
}

impl Plan {
    /// For the tables of `materials` and all that they lead to. `is_ours` picks a shard's slices by number.
    ///
    /// A shard never waits for another. It leaves until last in each stage what it needs of theirs, and
    /// builds that only if it is still missing.
    pub fn new(
        variant: Variant,
        materials: &[Material],
        folder: &Path,
        is_ours: impl Fn(u64) -> bool,
    ) -> Result<Self, Error> {
        let wanted =
            materials.iter().map(|material| material.slices(variant)).collect::<Result<Vec<_>, _>>()?;
        let all = staged(wanted.iter().flatten().map(Slice::canonical));
        let ours: HashSet<&Slice> = (0..).zip(&all).filter(|it| is_ours(it.0)).map(|(_, it)| &it.1).collect();
        let mut needed = staged(ours.iter().copied().cloned());
        needed.sort_by_key(|(stage, slice)| (*stage, !ours.contains(slice)));
        Self::lacking(folder, needed, |slice| {
            let path = file::path(folder, slice);
            if path.exists() { Header::read(&path).map(|_| true) } else { Ok(false) }
        })
    }

    /// For the slices that play can reach from `position`, in a folder that is ours to mend: a damaged file
    /// is deleted. [`Plan::positions`] then tells whether the build is worth its time.
    pub fn for_position(position: &Position, folder: &Path) -> Result<Self, Error> {
        Self::lacking(folder, staged([Slice::of(position)?].into_iter()), |slice| {
            match file::check(folder, slice, Layout::new(slice).len) {
                Ok(()) => Ok(true),
                Err(Error::Damaged(path) | Error::Foreign(path) | Error::Misnamed { path, .. }) => {
                    fs::remove_file(&path).map(|()| false).map_err(Error::io(&path))
                }
                Err(_) if !file::path(folder, slice).exists() => Ok(false),
                Err(error) => Err(error),
            }
        })
    }

    fn lacking(
        folder: &Path,
        needed: Vec<(usize, Slice)>,
        is_present: impl Fn(&Slice) -> Result<bool, Error>,
    ) -> Result<Self, Error> {
        let mut plan = Self { folder: folder.into(), tasks: Vec::new(), present: 0 };
        for (stage, slice) in needed {
            if is_present(&slice)? {
                plan.present += 1;
            } else {
                let (positions, memory) = (Layout::new(&slice).len as u64, generate::memory(&slice));
                plan.tasks.push(Task { slice, stage, positions, memory });
            }
        }
        Ok(plan)
    }

    pub fn slices(&self) -> usize {
        self.tasks.len()
    }

    /// What [`Watch::progress`] will add up to. It counts indices, some of which are no legal position.
    pub fn positions(&self) -> u64 {
        self.tasks.iter().map(|task| task.positions).sum()
    }

    /// About the most bytes of disk that the build takes.
    pub fn disk(&self) -> u64 {
        self.positions() / POSITIONS_PER_BYTE
    }

    /// About the most bytes of memory that the build takes if it keeps within `limit` where it can.
    pub fn memory(&self, limit: u64) -> u64 {
        self.batches(limit).map(|batch| batch.iter().map(|task| task.memory).sum()).max().unwrap_or(0)
    }

    pub fn build(&self, memory_limit: u64, watch: Watch) -> Result<(), Error> {
        for batch in self.batches(memory_limit) {
            fs::create_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
            batch.par_iter().with_max_len(1).try_for_each(|task| {
                // Another shard may have made it by now.
                if Header::read(&file::path(&self.folder, &task.slice)).is_ok() {
                    (watch.progress)(task.positions);
                    return Ok(());
                }
                generate::build(&task.slice, &self.folder, watch)
            })?;
        }
        Ok(())
    }

    /// Runs of tasks that can be done at once.
    fn batches(&self, limit: u64) -> impl Iterator<Item = &[Task]> {
        let limit = limit.min(MEMORY_PER_THREAD * rayon::current_num_threads() as u64);
        let mut rest = &self.tasks[..];
        std::iter::from_fn(move || {
            let (stage, mut memory) = (rest.first()?.stage, 0);
            let fits = |task: &&Task| {
                memory += task.memory;
                task.stage == stage && memory <= limit
            };
            rest.split_off(..rest.iter().take_while(fits).count().max(1))
        })
    }
}

/// The slices that need a file, among `goals` and what they lead to, in the order of their stages.
fn staged(goals: impl Iterator<Item = Slice>) -> Vec<(usize, Slice)> {
    fn stage(slice: Slice, stages: &mut HashMap<Slice, usize>) -> usize {
        if let Some(&known) = stages.get(&slice) {
            return known;
        }
        let latest = slice.successors().into_iter().map(|next| stage(next, stages)).max();
        *stages.entry(slice).or_insert(latest.map_or(0, |latest| latest + 1))
    }
    let mut stages = HashMap::new();
    for goal in goals.filter(|goal| !goal.is_trivial()) {
        stage(goal, &mut stages);
    }
    let mut staged: Vec<_> = stages.into_iter().map(|(slice, stage)| (stage, slice)).collect();
    staged.sort_by_key(|(stage, slice)| (*stage, slice.key()));
    staged
}

impl Tables {
    /// Builds what [`Plan::for_position`] lacks, then does [`Tables::open_for`]. It does not ask whether a
    /// five-piece table fits in memory.
    pub fn prepare(position: &Position, folder: &Path, stop: &AtomicBool) -> Result<Self, Error> {
        Plan::for_position(position, folder)?.build(u64::MAX, Watch { stop, progress: &|_| {} })?;
        Self::open_for(position, folder)
    }
}
