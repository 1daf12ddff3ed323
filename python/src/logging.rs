//! Passes notices to Python's `logging`.

use pyo3::prelude::*;

/// Warns through the logger `dilaram`, from any thread.
pub fn log(message: &str) {
    Python::try_attach(|py| {
        let logger = py.import("logging").and_then(|logging| logging.call_method1("getLogger", ("dilaram",)));
        if let Err(error) = logger.and_then(|logger| logger.call_method1("warning", (message,))) {
            error.write_unraisable(py, None);
        }
    });
}
