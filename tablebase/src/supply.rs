//! Tables for those who have set none up: small ones are built in the user's cache folder as they are needed.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;
use std::{io, thread};

use dilaram_movegen::Position;

use crate::{Error, Plan, Slice, Tables, Watch, cache_folder, file};

/// Nobody is kept waiting for a table of more pieces, or for more positions than this.
const MOST_PIECES_BUILT: usize = 4;
const MOST_POSITIONS_BUILT: u64 = 64_000_000;
/// A position costs this many times as much where transports make a table be solved again and again.
const COST_OF_TRANSPORTS: u64 = 16;
const BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// Where tables come from. Any number of threads can ask it.
pub struct Supply {
    source: Source,
    tell: Box<dyn Fn(&str) + Send + Sync>,
    has_failed: AtomicBool,
    /// Whether the user has heard that the folder lacks a game.
    has_lacked: AtomicBool,
}

enum Source {
    Nothing,
    Folder(Arc<Tables>),
    /// With the tables that were last opened.
    Cache(Mutex<Option<Arc<Tables>>>),
}

impl Supply {
    pub fn nothing() -> Self {
        Self::new(Source::Nothing, |_| {})
    }

    /// The tables of a folder, to which nothing is added. `tell` hears of a fault.
    pub fn folder(folder: &Path, tell: impl Fn(&str) + Send + Sync + 'static) -> Result<Self, Error> {
        Ok(Self::new(Source::Folder(Arc::new(Tables::open_some(folder)?)), tell))
    }

    /// `tell` hears of each build, and of a fault.
    pub fn cache(tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self::new(Source::Cache(Mutex::default()), tell)
    }

    fn new(source: Source, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { source, tell: Box::new(tell), has_failed: false.into(), has_lacked: false.into() }
    }

    /// Tells of the first fault, after which there are no more tables.
    pub fn report(&self, fault: &str) {
        if !self.has_failed.swap(true, Ordering::Relaxed) {
            (self.tell)(&format!("going on without tables: {fault}"));
        }
    }

    /// Whether [`Supply::tables`] may take long.
    pub fn may_build(&self, position: &Position) -> bool {
        matches!(self.source, Source::Cache(_))
            && Slice::of(position)
                .is_ok_and(|slice| slice.pieces.len() <= MOST_PIECES_BUILT && !slice.is_trivial())
    }

    /// The tables to search `position` with. A build that is stopped keeps the files that it has finished.
    pub fn tables(&self, position: &Position, should_stop: &dyn Fn() -> bool) -> Option<Arc<Tables>> {
        self.get(position, MOST_POSITIONS_BUILT, should_stop)
    }

    /// As [`Supply::tables`], but it neither builds nor waits for a build.
    pub fn at_hand(&self, position: &Position) -> Option<Arc<Tables>> {
        self.get(position, 0, &|| true)
    }

    fn get(
        &self,
        position: &Position,
        most_cost: u64,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Arc<Tables>> {
        let latest = match &self.source {
            _ if self.has_failed.load(Ordering::Relaxed) => return None,
            Source::Nothing => return None,
            Source::Folder(tables) => {
                let variant = position.variant();
                if tables.most_pieces(variant) == 0 && !self.has_lacked.swap(true, Ordering::Relaxed) {
                    (self.tell)(&Error::OtherGames { folder: tables.folder.clone(), variant }.to_string());
                }
                return Some(tables.clone());
            }
            Source::Cache(latest) => latest,
        };
        let slice = Slice::of(position).ok().filter(|slice| !slice.is_trivial())?;
        let mut latest = loop {
            match latest.try_lock() {
                Ok(latest) => break latest,
                Err(TryLockError::WouldBlock) if !should_stop() => thread::sleep(BETWEEN_POLLS),
                Err(_) => return None,
            }
        };
        let has_it = |tables: &Arc<Tables>| tables.slices(slice.variant).any(|other| *other == slice);
        if !latest.as_ref().is_some_and(has_it) {
            match fetch(position, &slice, most_cost, should_stop, &self.tell) {
                Ok(Some(tables)) => *latest = Some(Arc::new(tables)),
                Ok(None) | Err(Error::Stopped) => {}
                Err(error) => self.report(&error.to_string()),
            }
        }
        latest.clone().filter(has_it)
    }
}

fn fetch(
    position: &Position,
    slice: &Slice,
    most_cost: u64,
    should_stop: &dyn Fn() -> bool,
    tell: &dyn Fn(&str),
) -> Result<Option<Tables>, Error> {
    let folder = cache_folder()?;
    if slice.pieces.len() > MOST_PIECES_BUILT && !file::path(&folder, slice).exists() {
        return Ok(None);
    }
    let plan = Plan::for_position(position, &folder)?;
    let cost = plan.positions() * if slice.variant.info().multi_step { COST_OF_TRANSPORTS } else { 1 };
    if cost > most_cost {
        return Ok(None);
    }
    if plan.slices() > 0 {
        tell(&format!("building the {} table of {} in {folder:?}", slice.material(), slice.variant));
        build(plan, &folder, should_stop)?;
    }
    Tables::open_for(position, &folder).map(Some)
}

/// On a pool of its own: a caller that helped with its own pool's work meanwhile could meet its own lock.
fn build(plan: Plan, folder: &Path, should_stop: &dyn Fn() -> bool) -> Result<(), Error> {
    let pool =
        rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other).map_err(Error::io(folder))?;
    let (stop, (sender, result)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let flag = stop.clone();
    pool.spawn(move || drop(sender.send(plan.build(u64::MAX, Watch { stop: &flag, progress: &|_| {} }))));
    loop {
        match result.recv_timeout(BETWEEN_POLLS) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => stop.fetch_or(should_stop(), Ordering::Relaxed),
            Err(RecvTimeoutError::Disconnected) => return Err(Error::Stopped),
        };
    }
}
