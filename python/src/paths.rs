//! Python tries each path too, so that one that cannot be opened raises its usual `OSError`.

use std::path::Path;

use pyo3::prelude::*;

pub fn check_file(py: Python, path: &Path) -> PyResult<()> {
    py.import("io")?.call_method1("open", (path.as_os_str(), "rb"))?.call_method0("close").map(drop)
}

pub fn check_folder(py: Python, path: &Path) -> PyResult<()> {
    py.import("os")?.call_method1("scandir", (path.as_os_str(),))?.call_method0("close").map(drop)
}
