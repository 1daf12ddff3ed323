//! Files that are replaced all at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const PARTIAL: &str = ".partial";

/// A kill or a power cut leaves either the old file or the new one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = with_suffix(path, PARTIAL);
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(|error| about(path, error))
}

/// Finds out before long work whether [`write_whole`] will be refused at the end of it.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let partial = with_suffix(path, PARTIAL);
    fs::write(&partial, [0]).and_then(|()| fs::remove_file(&partial)).map_err(|error| about(path, error))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
