//! Plans a build: which slices are missing, their order, and the memory and disk that they need.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use dilaram_movegen::{Position, Variant};
use etcetera::BaseStrategy;
use rayon::prelude::*;

use crate::file::{self, Header, Owner, State};
use crate::generate::{self, Watch};
use crate::indexing::Layout;
use crate::{Error, Material, Slice, Tables, resources};

/// Several slices are built at once as long as they need no more than this many bytes per thread.
const MEMORY_PER_THREAD: u64 = 128 << 20;
/// A cautious estimate of compression. Tables that are mostly drawn take far less disk.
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

/// The slices that a folder is missing. They are built on the current rayon pool.
pub struct Plan {
    folder: PathBuf,
    owner: Owner,
    tasks: Vec<Task>,
    /// How many of the slices that are needed are there already.
    pub present: usize,
    /// The files that were built under an earlier rule, which the build replaces.
    pub outdated: Vec<PathBuf>,
}

impl Plan {
    /// Plans the tables of `materials` and all that they lead to. `is_ours` picks a shard's slices by number.
    ///
    /// A shard never waits for another. In each stage it builds its own slices first, and then those of
    /// other shards that it needs and that are still missing.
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
        // A whole set is too large to read on every run, so a sound header is trusted.
        Self::of_missing(folder, Owner::User, needed, |slice| {
            let path = file::path(folder, slice);
            match path.exists().then(|| Header::read(&path)).transpose() {
                Ok(Some(_)) => Ok(State::Sound),
                Ok(None) => Ok(State::Missing),
                Err(Error::Outdated { .. }) => Ok(State::Outdated),
                Err(error) => Err(error),
            }
        })
    }

    /// Plans the slices that play can reach from `position`, in a cache folder. Damaged files are built
    /// again. [`Plan::positions`] then tells whether the build is worth its time.
    pub fn for_position(position: &Position, folder: &Path) -> Result<Self, Error> {
        let needed = staged([Slice::of(position)?].into_iter());
        Self::of_missing(folder, Owner::Cache, needed, |slice| file::state(folder, slice, Owner::Cache))
    }

    fn of_missing(
        folder: &Path,
        owner: Owner,
        needed: Vec<(usize, Slice)>,
        state_of: impl Fn(&Slice) -> Result<State, Error>,
    ) -> Result<Self, Error> {
        let mut plan =
            Self { folder: folder.into(), owner, tasks: Vec::new(), present: 0, outdated: Vec::new() };
        for (stage, slice) in needed {
            let state = state_of(&slice)?;
            if state == State::Outdated {
                plan.outdated.push(file::path(folder, &slice));
            }
            if state == State::Sound {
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

    /// Refuses the build if a single slice needs more than `available` bytes.
    pub fn check_memory(&self, available: u64) -> Result<(), Error> {
        let needed = self.memory(available);
        if needed > available { Err(Error::Memory { needed, available }) } else { Ok(()) }
    }

    /// Builds the slices, unless they do not fit in `memory_limit` bytes or in what the system can give.
    pub fn build(&self, memory_limit: u64, watch: Watch) -> Result<(), Error> {
        let available = resources::available_bytes(memory_limit);
        self.check_memory(available)?;
        for batch in self.batches(available) {
            fs::create_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
            batch.par_iter().with_max_len(1).try_for_each(|task| {
                // Another shard may have made it by now.
                if file::state(&self.folder, &task.slice, self.owner)? == State::Sound {
                    (watch.progress)(task.positions);
                    return Ok(());
                }
                generate::build(&task.slice, &self.folder, self.owner, watch)
            })?;
        }
        Ok(())
    }

    /// Groups the tasks into batches that can be built in parallel.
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
pub(crate) fn staged(goals: impl Iterator<Item = Slice>) -> Vec<(usize, Slice)> {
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
    /// Builds the slices that play can reach from `position`, and opens them.
    pub fn prepare(position: &Position, folder: &Path, stop: &AtomicBool) -> Result<Self, Error> {
        Plan::for_position(position, folder)?.build(u64::MAX, Watch { stop, progress: &|_| {} })?;
        Self::open_for(position, folder)
    }
}
