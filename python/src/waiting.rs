//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use pyo3::prelude::*;

use crate::values::{Object, wrong_type};

const BETWEEN_POLLS: Duration = Duration::from_millis(20);

/// Whether the caller has given a `threading.Event`, and it is set.
fn is_set(stop: Option<&Object>) -> PyResult<bool> {
    let Some(event) = stop else { return Ok(false) };
    let is_set = event.getattr_opt("is_set")?.ok_or_else(|| wrong_type("a threading.Event", event))?;
    is_set.call0()?.is_truthy()
}

/// Does `work` on another thread until `stop` is set, and gives what it sends to `on_news` on this one. An
/// exception from that or from a signal's handler stops the work too, and is raised once it has ended.
pub fn listen<News: Send, T: Send>(
    py: Python,
    stop: Option<&Object>,
    work: impl FnOnce(&Signals, Sender<News>) -> T + Send,
    mut on_news: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (signals, (sender, mut receiver)) = (Signals::new(), mpsc::channel());
    let heed_stop = || -> PyResult<()> {
        if is_set(stop)? {
            signals.stop();
        }
        Ok(())
    };
    heed_stop()?;
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || work(&signals, sender))?;
        let heard = loop {
            let receiver = &mut receiver;
            let news = match py.detach(move || receiver.recv_timeout(BETWEEN_POLLS)) {
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                news => news.ok(),
            };
            let polled = py.check_signals().and_then(|()| heed_stop());
            if let Err(error) = polled.and_then(|()| news.map_or(Ok(()), &mut on_news)) {
                signals.stop();
                break Err(error);
            }
        };
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        heard.map(|()| result)
    })
}

/// The same for work that has no news.
pub fn wait<T: Send>(
    py: Python,
    stop: Option<&Object>,
    work: impl FnOnce(&Signals) -> T + Send,
) -> PyResult<T> {
    listen(py, stop, |signals, _kept_to_the_end| work(signals), |()| Ok(()))
}
