//! Gives each running search an engine. Idle ones are kept for their transposition tables.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dilaram_engine::Engine;
use dilaram_tablebase::TableProvider;
use dilaram_web_core::{Error, ErrorKind};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Settings;

const MAX_SEARCHES: usize = 16;

pub struct EnginePool {
    idle: Mutex<Vec<Engine>>,
    permits: Arc<Semaphore>,
    threads: usize,
    hash_mb: usize,
    pub tables: Arc<TableProvider>,
}

pub struct PooledEngine {
    pub engine: Engine,
    pool: Arc<EnginePool>,
    _permit: OwnedSemaphorePermit,
}

impl EnginePool {
    /// Makes the first engine at once, so that a bad setting is an error at the start.
    pub fn new(&Settings { threads, hash_mb, ref tables, .. }: &Settings) -> Result<Arc<Self>, Error> {
        let permits = Arc::new(Semaphore::new(MAX_SEARCHES));
        let engines =
            Arc::new(Self { idle: Mutex::default(), permits, threads, hash_mb, tables: tables.clone() });
        engines.take()?.give_back();
        Ok(engines)
    }

    /// A place among the running searches. A proof takes one too, though it needs no engine.
    pub fn permit(&self) -> Result<OwnedSemaphorePermit, Error> {
        self.permits.clone().try_acquire_owned().map_err(|_| {
            Error::new(ErrorKind::Busy, format!("{MAX_SEARCHES} searches are running already; close a tab"))
        })
    }

    pub fn take(self: &Arc<Self>) -> Result<PooledEngine, Error> {
        let permit = self.permit()?;
        let idle = self.idle().pop();
        let engine = idle.map_or_else(|| self.make(), Ok)?;
        Ok(PooledEngine { engine, pool: self.clone(), _permit: permit })
    }

    fn make(&self) -> Result<Engine, Error> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        engine.set_hash(self.hash_mb)?;
        Ok(engine)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PooledEngine {
    pub fn give_back(self) {
        self.pool.idle().push(self.engine);
    }
}
