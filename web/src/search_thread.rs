//! Runs a search on a thread of its own, and stops it when nobody listens.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use dilaram_web_core::{Error, Search};
use tokio::sync::watch;

use crate::engine_pool::EnginePool;
use crate::tablebase;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The listener's end of a search. Dropping it stops the engine.
pub struct SearchThread {
    reports: watch::Receiver<String>,
    has_reported: bool,
    signals: Arc<Signals>,
}

impl SearchThread {
    pub fn start(engines: &Arc<EnginePool>, request: &[u8]) -> Result<Self, Error> {
        let (search, mut pooled) = (Search::new(request)?, engines.take()?);
        let (sender, reports) = watch::channel(String::new());
        let running = Self { reports, has_reported: false, signals: Arc::default() };
        let (signals, tables) = (running.signals.clone(), engines.tables.clone());
        thread::Builder::new().name("search".into()).spawn(move || {
            let on_report = &mut |report| drop(sender.send(report));
            let last = tablebase::search(&search, &mut pooled.engine, &tables, &signals, on_report);
            // This comes first, so that a search which follows at once gets this engine and its hash table.
            pooled.give_back();
            sender.send_replace(last);
        })?;
        Ok(running)
    }

    /// The latest report, or nothing once the search is over.
    pub async fn next(&mut self) -> Option<String> {
        if std::mem::replace(&mut self.has_reported, true) {
            self.rest().await;
        }
        self.reports.changed().await.ok()?;
        Some(self.reports.borrow_and_update().clone())
    }

    /// Waits between reports, so that the page is not flooded. The last report closes the channel, which ends the wait.
    async fn rest(&self) {
        let mut reports = self.reports.clone();
        let _ = tokio::time::timeout(REPORT_INTERVAL, reports.wait_for(|_| false)).await;
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
