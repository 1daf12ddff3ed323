//! An engine for each search that is running. Idle ones are kept for what their hash tables hold.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use dilaram_engine::Engine;
use dilaram_engine::background::EngineThread;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Settings;
use crate::refusal::Refusal;

const MAX_SEARCHES: usize = 16;

pub struct Engines {
    idle: Mutex<Vec<Arc<EngineThread>>>,
    permits: Arc<Semaphore>,
    threads: usize,
    hash_mb: usize,
}

/// Gives its engine back when dropped.
pub struct Loan {
    pub engine: Arc<EngineThread>,
    lender: Arc<Engines>,
    _permit: OwnedSemaphorePermit,
}

impl Engines {
    /// Makes the first engine at once, so that a bad setting is an error at the start.
    pub fn new(&Settings { threads, hash_mb, .. }: &Settings) -> Result<Arc<Self>, Refusal> {
        let permits = Arc::new(Semaphore::new(MAX_SEARCHES));
        let engines = Arc::new(Self { idle: Mutex::default(), permits, threads, hash_mb });
        engines.lend()?;
        Ok(engines)
    }

    pub fn lend(self: &Arc<Self>) -> Result<Loan, Refusal> {
        let permit = self.permits.clone().try_acquire_owned().map_err(|_| {
            let cause = format!("{MAX_SEARCHES} searches are running already; close a tab");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        })?;
        let idle = self.idle().pop();
        let engine = idle.map_or_else(|| self.make(), Ok)?;
        Ok(Loan { engine, lender: self.clone(), _permit: permit })
    }

    fn make(&self) -> Result<Arc<EngineThread>, Refusal> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        engine.set_hash(self.hash_mb)?;
        Ok(Arc::new(EngineThread::spawn(engine, ())?))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Arc<EngineThread>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.lender.idle().push(self.engine.clone());
    }
}
