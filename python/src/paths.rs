//! Opens a path from Python, so that a bad one raises Python's usual `OSError` with the file's name.

use std::path::Path;

use pyo3::prelude::*;

pub fn check_file(py: Python, path: &Path) -> PyResult<()> {
    py.import("io")?.call_method1("open", (path.as_os_str(), "rb"))?.call_method0("close").map(drop)
}

pub fn check_folder(py: Python, path: &Path) -> PyResult<()> {
    py.import("os")?.call_method1("scandir", (path.as_os_str(),))?.call_method0("close").map(drop)
}
