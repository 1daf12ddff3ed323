//! Provides the endgame tables for a position, and builds small ones on demand in the user's cache folder.

use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, TryLockError};
use std::thread;
use std::time::Duration;

use dilaram_movegen::Position;
use dilaram_movegen::internal::VariantExt;

use crate::resources::{default_thread_pool, thread_pool};
use crate::ruleset::most_pieces;
use crate::{Error, Plan, Slice, Tables, Watch, cache_folder, file};

/// Larger tables take too long to build while a user waits.
pub(crate) const MAX_PIECES_BUILT: usize = 4;
const MAX_POSITIONS_BUILT: u64 = 64_000_000;
/// A Transchess position costs this many times as much, because its table is solved many times over.
const COST_OF_TRANSPORTS: u64 = 16;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The source of endgame tables: none, a given folder, or the cache. Threads can share it.
pub struct TableProvider {
    source: Source,
    notify: Box<dyn Fn(&str) + Send + Sync>,
    has_failed: AtomicBool,
    /// Whether the user has been told that there are no tables of some game.
    has_reported_missing_game: AtomicBool,
}

enum Source {
    Nothing,
    Folder(Arc<Tables>),
    /// Holds the tables that were opened last. The lock also keeps two threads from building at once.
    Cache(Mutex<Option<Arc<Tables>>>),
}

impl TableProvider {
    pub fn nothing() -> Self {
        Self::new(Source::Nothing, |_| {})
    }

    /// Uses the tables in `folder`, and builds none. `notify` receives messages for the user.
    pub fn folder(folder: &Path, notify: impl Fn(&str) + Send + Sync + 'static) -> Result<Self, Error> {
        Ok(Self::new(Source::Folder(Arc::new(Tables::open_some(folder)?)), notify))
    }

    /// Uses the cache folder, and builds tables there as needed. `notify` receives messages for the user.
    pub fn cache(notify: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self::new(Source::Cache(Mutex::default()), notify)
    }

    fn new(source: Source, notify: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            source,
            notify: Box::new(notify),
            has_failed: false.into(),
            has_reported_missing_game: false.into(),
        }
    }

    /// Reports the first fault to the user. No tables are provided after that.
    pub fn report(&self, fault: &str) {
        if !self.has_failed.swap(true, Ordering::Relaxed) {
            (self.notify)(&format!("going on without tables: {fault}"));
        }
    }

    fn report_missing_game(&self, error: &Error) {
        if !self.has_reported_missing_game.swap(true, Ordering::Relaxed) {
            (self.notify)(&error.to_string());
        }
    }

    /// Whether [`TableProvider::tables`] may take long.
    pub fn may_build(&self, position: &Position) -> bool {
        matches!(self.source, Source::Cache(_))
            && Slice::of(position)
                .is_ok_and(|slice| slice.pieces.len() <= MAX_PIECES_BUILT && !slice.is_trivial())
    }

    /// Returns the tables for `position`, building them on all cores if need be. A build that is stopped keeps
    /// the files that it has finished.
    pub fn tables(&self, position: &Position, should_stop: &dyn Fn() -> bool) -> Option<Arc<Tables>> {
        self.get(position, MAX_POSITIONS_BUILT, None, should_stop)
    }

    /// Like [`TableProvider::tables`], but it builds on only this many threads.
    pub fn tables_on_threads(
        &self,
        position: &Position,
        threads: NonZero<usize>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Arc<Tables>> {
        self.get(position, MAX_POSITIONS_BUILT, Some(threads), should_stop)
    }

    /// Like [`TableProvider::tables`], but it neither builds nor waits for a build.
    pub fn at_hand(&self, position: &Position) -> Option<Arc<Tables>> {
        self.get(position, 0, None, &|| true)
    }

    fn get(
        &self,
        position: &Position,
        max_cost: u64,
        threads: Option<NonZero<usize>>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Arc<Tables>> {
        let variant = position.variant();
        let latest = match &self.source {
            _ if self.has_failed.load(Ordering::Relaxed) => return None,
            Source::Nothing => return None,
            _ if most_pieces(variant) == 0 => {
                if position.pieces().count() <= MAX_PIECES_BUILT {
                    self.report_missing_game(&Error::NoTables(variant));
                }
                return None;
            }
            Source::Folder(tables) => {
                if tables.most_pieces(variant) == 0 {
                    self.report_missing_game(&tables.lack(variant));
                }
                return Some(tables.clone());
            }
            Source::Cache(latest) => latest,
        };
        let slice = Slice::of(position).ok().filter(|slice| !slice.is_trivial())?;
        let mut latest = loop {
            match latest.try_lock() {
                Ok(latest) => break latest,
                Err(TryLockError::WouldBlock) if !should_stop() => thread::sleep(POLL_INTERVAL),
                Err(_) => return None,
            }
        };
        let has_it = |tables: &Arc<Tables>| tables.slices(slice.variant).any(|other| *other == slice);
        if !latest.as_ref().is_some_and(has_it) {
            match open_or_build(position, &slice, max_cost, threads, should_stop, &self.notify) {
                Ok(Some(tables)) => *latest = Some(Arc::new(tables)),
                Ok(None) | Err(Error::Stopped) => {}
                Err(error) => self.report(&error.to_string()),
            }
        }
        latest.clone().filter(has_it)
    }
}

/// The work of building this many positions of the slice's game.
pub(crate) fn cost(slice: &Slice, positions: u64) -> u64 {
    positions * if slice.variant.settings().multi_step() { COST_OF_TRANSPORTS } else { 1 }
}

fn open_or_build(
    position: &Position,
    slice: &Slice,
    max_cost: u64,
    threads: Option<NonZero<usize>>,
    should_stop: &dyn Fn() -> bool,
    notify: &dyn Fn(&str),
) -> Result<Option<Tables>, Error> {
    let folder = cache_folder()?;
    if slice.pieces.len() > MAX_PIECES_BUILT && !file::path(&folder, slice).exists() {
        return Ok(None);
    }
    let plan = Plan::for_position(position, &folder)?;
    if cost(slice, plan.positions()) > max_cost {
        return Ok(None);
    }
    if plan.slices() > 0 {
        notify(&format!("building the {} table of {} in {folder:?}", slice.material(), slice.variant));
        build(plan, &folder, threads, should_stop)?;
    }
    Tables::open_for(position, &folder).map(Some)
}

/// Builds on a new thread pool. On the caller's pool, the waiting thread could steal a job that asks for
/// tables, and deadlock on the lock that it already holds.
fn build(
    plan: Plan,
    folder: &Path,
    threads: Option<NonZero<usize>>,
    should_stop: &dyn Fn() -> bool,
) -> Result<(), Error> {
    let pool = threads.map_or_else(default_thread_pool, |count| thread_pool(count.get(), 0));
    let pool = pool.map_err(Error::io(folder))?;
    let (stop, (sender, result)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let flag = stop.clone();
    pool.spawn(move || drop(sender.send(plan.build(u64::MAX, Watch { stop: &flag, progress: &|_| {} }))));
    loop {
        match result.recv_timeout(POLL_INTERVAL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => stop.fetch_or(should_stop(), Ordering::Relaxed),
            Err(RecvTimeoutError::Disconnected) => return Err(Error::Stopped),
        };
    }
}
