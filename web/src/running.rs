//! A search on a thread of its own, which stops when nobody listens.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use dilaram_web_core::{Refusal, Search};
use tokio::sync::watch;

use crate::endings;
use crate::engines::Engines;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The listener's end of a search. Dropping it stops the engine.
pub struct Running {
    reports: watch::Receiver<String>,
    has_reported: bool,
    signals: Arc<Signals>,
}

impl Running {
    pub fn start(engines: &Arc<Engines>, request: &[u8]) -> Result<Self, Refusal> {
        let (search, mut loan) = (Search::new(request)?, engines.lend()?);
        let (sender, reports) = watch::channel(String::new());
        let running = Self { reports, has_reported: false, signals: Arc::default() };
        let (signals, tables) = (running.signals.clone(), engines.tables.clone());
        thread::Builder::new().name("search".into()).spawn(move || {
            let on_report = &mut |report| drop(sender.send(report));
            let last = endings::search(&search, &mut loan.engine, &tables, &signals, on_report);
            // First, so that a search which follows at once gets this engine and its hash table.
            loan.give_back();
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

    /// Lets reports gather, but does not hold back the last, after which the channel closes.
    async fn rest(&self) {
        let mut reports = self.reports.clone();
        let _ = tokio::time::timeout(REPORT_INTERVAL, reports.wait_for(|_| false)).await;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
