//! Runs a search or a proof on a thread of its own, and stops it when nobody listens.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use dilaram_web_core::{Error, Question, Search};
use serde_json::json;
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
    pub fn search(engines: &Arc<EnginePool>, request: &[u8]) -> Result<Self, Error> {
        let (search, mut pooled, tables) = (Search::new(request)?, engines.take()?, engines.tables.clone());
        Self::start(move |signals, on_report| {
            let last = tablebase::search(&search, &mut pooled.engine, &tables, signals, on_report);
            // This comes first, so that a search which follows at once gets this engine and its hash table.
            pooled.give_back();
            last
        })
    }

    pub fn prove(engines: &Arc<EnginePool>, request: &[u8]) -> Result<Self, Error> {
        let (question, permit) = (Question::new(request)?, engines.permit()?);
        Self::start(move |signals, on_report| {
            let _permit = permit;
            question.answer(signals, on_report).unwrap_or_else(|error| refusal(&error))
        })
    }

    /// `work` returns its last report.
    fn start(
        work: impl FnOnce(&Signals, &mut (dyn FnMut(String) + Send)) -> String + Send + 'static,
    ) -> Result<Self, Error> {
        let (sender, reports) = watch::channel(String::new());
        let running = Self { reports, has_reported: false, signals: Arc::default() };
        let signals = running.signals.clone();
        thread::Builder::new().name("search".into()).spawn(move || {
            let last = work(&signals, &mut |report| drop(sender.send(report)));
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

/// The report that says why a request was not carried out.
pub fn refusal(error: &Error) -> String {
    json!({ "refusal": error.cause }).to_string()
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
