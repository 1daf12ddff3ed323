//! File locks, which keep a second run from writing what one is writing already.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::paths::{resolve, with_suffix};

/// Reserves an output that is replaced atomically, and so cannot hold a lock itself. The lock is held on
/// `FILE.lock`. The system releases it when the process ends, so a lock file left by a kill does no harm.
pub struct OutputLock {
    path: PathBuf,
    handle: Option<Handle>,
}

impl OutputLock {
    /// Fails with [`io::ErrorKind::ResourceBusy`] if another run has reserved `output`.
    pub fn acquire(output: &Path) -> io::Result<Self> {
        let path = with_suffix(&resolve(output)?, ".lock");
        let handle = Handle::from_file(open_locked(File::options().create(true).truncate(false), &path)?)?;
        // The run that held the lock may have deleted the file just after we opened it.
        if !Handle::from_path(&path).is_ok_and(|current| current == handle) {
            return Err(busy());
        }
        Ok(Self { path, handle: Some(handle) })
    }
}

impl Drop for OutputLock {
    fn drop(&mut self) {
        // Windows cannot delete the file while it is open. Elsewhere it must stay locked until it is gone.
        if cfg!(windows) {
            self.handle.take();
        }
        // A file with something in it is the user's.
        if self.path.symlink_metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}

/// Opens a file as its only writer. Others may still read it.
#[cfg(not(windows))]
pub(crate) fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.read(true).write(true).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(busy()),
        Err(fs::TryLockError::Error(error)) => Err(io::Error::other(format!(
            "it cannot be locked against other runs ({error}); use a file system that has locks"
        ))),
    }
}

/// A lock on Windows would keep readers out too, so there the file is shared for reading only.
#[cfg(windows)]
pub(crate) fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.read(true).write(true).share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Err(busy()),
        file => file,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_is_reserved_by_one_run_at_a_time_and_nothing_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("output");
        let lock = OutputLock::acquire(&output).unwrap();
        assert_eq!(OutputLock::acquire(&output).err().unwrap().kind(), io::ErrorKind::ResourceBusy);
        drop(lock);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

        fs::write(folder.path().join("output.lock"), "notes").unwrap();
        drop(OutputLock::acquire(&output).unwrap());
        assert_eq!(fs::read(folder.path().join("output.lock")).unwrap(), b"notes");
    }
}
