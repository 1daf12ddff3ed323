//! An engine for each search that is running. Idle ones are kept for what their hash tables hold.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dilaram_engine::Engine;
use dilaram_tablebase::Supply;
use dilaram_web_core::{Fault, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Settings;

const MAX_SEARCHES: usize = 16;

pub struct Engines {
    idle: Mutex<Vec<Engine>>,
    permits: Arc<Semaphore>,
    threads: usize,
    hash_mb: usize,
    pub tables: Arc<Supply>,
}

pub struct Loan {
    pub engine: Engine,
    lender: Arc<Engines>,
    _permit: OwnedSemaphorePermit,
}

impl Engines {
    /// Makes the first engine at once, so that a bad setting is an error at the start.
    pub fn new(&Settings { threads, hash_mb, ref tables, .. }: &Settings) -> Result<Arc<Self>, Refusal> {
        let permits = Arc::new(Semaphore::new(MAX_SEARCHES));
        let engines =
            Arc::new(Self { idle: Mutex::default(), permits, threads, hash_mb, tables: tables.clone() });
        engines.lend()?.give_back();
        Ok(engines)
    }

    pub fn lend(self: &Arc<Self>) -> Result<Loan, Refusal> {
        let permit = self.permits.clone().try_acquire_owned().map_err(|_| {
            Refusal::new(Fault::Busy, format!("{MAX_SEARCHES} searches are running already; close a tab"))
        })?;
        let idle = self.idle().pop();
        let engine = idle.map_or_else(|| self.make(), Ok)?;
        Ok(Loan { engine, lender: self.clone(), _permit: permit })
    }

    fn make(&self) -> Result<Engine, Refusal> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        engine.set_hash(self.hash_mb)?;
        Ok(engine)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loan {
    pub fn give_back(self) {
        self.lender.idle().push(self.engine);
    }
}
