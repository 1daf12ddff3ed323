//! An append-only file of records, with one writer at a time and any number of readers.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::lock::open_locked;

/// Self-play appends hundreds of games a second, and cannot wait for the disk after each.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// Stays open and locked for as long as a run writes to it. A kill can damage only the last record, which
/// the next run finds with [`AppendFile::read`] and drops with [`AppendFile::truncate`].
///
/// Call [`AppendFile::sync`] after the last record.
pub struct AppendFile {
    file: File,
    last_sync: Instant,
}

impl AppendFile {
    /// Fails with [`io::ErrorKind::AlreadyExists`] if the file exists.
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::open_with(File::options().create_new(true), path)
    }

    /// Creates the file if there is none. Fails with [`io::ErrorKind::ResourceBusy`] if another run has it.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::open_with(File::options().create(true).truncate(false), path)
    }

    fn open_with(options: &mut OpenOptions, path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(Self { file: open_locked(options, path)?, last_sync: Instant::now() })
    }

    /// The file's length in bytes.
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Reads the file from its beginning.
    pub fn read(&mut self) -> io::Result<BufReader<&File>> {
        self.file.rewind()?;
        Ok(BufReader::new(&self.file))
    }

    /// Keeps the first `size` bytes.
    pub fn truncate(&mut self, size: u64) -> io::Result<()> {
        self.file.set_len(size)
    }

    /// Adds all of `record` or, on a full disk for instance, none of it. Syncs every few seconds.
    pub fn append(&mut self, record: &[u8]) -> io::Result<()> {
        let size = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(record).inspect_err(|_| drop(self.truncate(size)))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Waits until every record is on the disk. NFS reports a full disk only here, and not on a write.
    pub fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        self.last_sync = Instant::now();
        Ok(())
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
        let path = folder.path().join("append_file");
        let mut append_file = AppendFile::create(&path).unwrap();
        append_file.append(b"one ").unwrap();
        assert_eq!(AppendFile::open(&path).err().unwrap().kind(), io::ErrorKind::ResourceBusy);
        assert_eq!(fs::read(&path).unwrap(), b"one ");
        drop(append_file);
        assert_eq!(AppendFile::create(&path).err().unwrap().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(AppendFile::open(&path).unwrap().size().unwrap(), 4);
    }

    #[test]
    fn records_go_to_the_end_whatever_was_read_or_cut() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("append_file");
        fs::write(&path, "one tw").unwrap();
        let mut append_file = AppendFile::open(&path).unwrap();
        append_file.truncate(4).unwrap();
        append_file.append(b"two ").unwrap();
        let mut first = [0; 3];
        append_file.read().unwrap().read_exact(&mut first).unwrap();
        append_file.append(b"three").unwrap();
        assert_eq!((&first, fs::read_to_string(&path).unwrap().as_str()), (b"one", "one two three"));
    }
}
