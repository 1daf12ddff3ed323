//! A file that one run at a time adds whole records to, and that others may read meanwhile.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

/// Open for as long as a run writes to it. A kill can harm only the last record, which the next run finds
/// with [`Ledger::read`] and drops with [`Ledger::truncate`].
pub struct Ledger {
    file: File,
}

impl Ledger {
    /// Fails with [`io::ErrorKind::AlreadyExists`] if there is such a file.
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::claim(File::options().create_new(true), path)
    }

    /// Makes an empty file if there is none. Fails with [`io::ErrorKind::ResourceBusy`] if another run has it.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::claim(File::options().create(true).truncate(false), path)
    }

    fn claim(options: &mut OpenOptions, path: &Path) -> io::Result<Self> {
        let busy = || io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it");
        let file = open_as_only_writer(options.read(true).write(true), path)?.ok_or_else(busy)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(Self { file })
    }

    /// In bytes.
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// From the beginning.
    pub fn read(&mut self) -> io::Result<BufReader<&File>> {
        self.file.rewind()?;
        Ok(BufReader::new(&self.file))
    }

    /// Keeps the first `size` bytes.
    pub fn truncate(&mut self, size: u64) -> io::Result<()> {
        self.file.set_len(size)
    }

    /// Adds all of `record` or, on a full disk for instance, none of it.
    pub fn append(&mut self, record: &[u8]) -> io::Result<()> {
        let size = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(record).inspect_err(|_| drop(self.truncate(size)))
    }
}

/// `None` if there is a writer already.
#[cfg(not(windows))]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some cluster file systems have no locks, which is no reason to refuse a run.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock on Windows would keep readers out too, so there the file is shared for reading only.
#[cfg(windows)]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Read;

    use super::*;

    #[test]
    fn a_writer_keeps_out_other_writers_and_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger");
        let mut ledger = Ledger::create(&path).unwrap();
        ledger.append(b"one ").unwrap();
        assert_eq!(Ledger::open(&path).err().unwrap().kind(), io::ErrorKind::ResourceBusy);
        assert_eq!(fs::read(&path).unwrap(), b"one ");
        drop(ledger);
        assert_eq!(Ledger::create(&path).err().unwrap().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(Ledger::open(&path).unwrap().size().unwrap(), 4);
    }

    #[test]
    fn records_go_to_the_end_whatever_was_read_or_cut() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger");
        fs::write(&path, "one tw").unwrap();
        let mut ledger = Ledger::open(&path).unwrap();
        ledger.truncate(4).unwrap();
        ledger.append(b"two ").unwrap();
        let mut first = [0; 3];
        ledger.read().unwrap().read_exact(&mut first).unwrap();
        ledger.append(b"three").unwrap();
        assert_eq!((&first, fs::read_to_string(&path).unwrap().as_str()), (b"one", "one two three"));
    }
}
