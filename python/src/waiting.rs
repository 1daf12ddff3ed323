//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use dilaram_engine::Signals;
use pyo3::prelude::*;

const BETWEEN_POLLS: Duration = Duration::from_millis(20);

/// Does `work` on another thread, and gives what it sends to `on_news` on this one. An exception from that
/// or from a signal's handler stops the work, and is raised once it has ended.
pub fn listen<News: Send, T: Send>(
    py: Python,
    work: impl FnOnce(&Signals, Sender<News>) -> T + Send,
    mut on_news: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (signals, (sender, mut receiver)) = (Signals::new(), mpsc::channel());
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || work(&signals, sender))?;
        let heard = loop {
            let receiver = &mut receiver;
            let news = match py.detach(move || receiver.recv_timeout(BETWEEN_POLLS)) {
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                news => news.ok(),
            };
            if let Err(error) = py.check_signals().and_then(|()| news.map_or(Ok(()), &mut on_news)) {
                signals.stop();
                break Err(error);
            }
        };
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        heard.map(|()| result)
    })
}

/// The same for work that has no news.
pub fn wait<T: Send>(py: Python, work: impl FnOnce(&Signals) -> T + Send) -> PyResult<T> {
    listen(py, |signals, _kept_to_the_end| work(signals), |()| Ok(()))
}
