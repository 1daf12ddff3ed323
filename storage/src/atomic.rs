//! Atomic writes: after a kill, a power cut or a full disk, a file is either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::paths::{is_stream, resolve};

const TEMPORARY_SUFFIX: &str = ".partial";

/// Creates or replaces a file. A replaced file keeps its permissions, and a symbolic link is written through.
/// A pipe or a device such as `/dev/stdout` cannot be replaced, so it is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, true)
}

/// Like [`write_atomically`], but a power cut may damage the file. It is for one of many files that are quick to make
/// again, where waiting for the disk would take most of the time.
pub fn write_without_syncing(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, false)
}

fn replace(path: &Path, bytes: &[u8], syncs: bool) -> io::Result<()> {
    let write = || {
        let target = resolve(path)?;
        if is_stream(&target) {
            return File::options().append(true).open(target)?.write_all(bytes);
        }
        if syncs {
            temporary_file(&target, bytes)?.persist(&target)?;
            sync_folder(&target);
        } else {
            unsynced_file(&target, bytes)?.persist(&target)?;
        }
        Ok(())
    };
    write().map_err(|error| about(path, error))
}

/// Like [`write_atomically`], but fails with [`io::ErrorKind::AlreadyExists`] if the file exists.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let write = || {
        let target = resolve(path)?;
        temporary_file(&target, bytes)?.persist_noclobber(&target)?;
        sync_folder(&target);
        Ok(())
    };
    write().map_err(|error| about(path, error))
}

/// Checks that [`write_atomically`] could write the file, so that a long job can fail at its start.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let check = || {
        let target = resolve(path)?;
        if is_stream(&target) { Ok(()) } else { temporary_file(&target, &[0]).map(drop) }
    };
    check().map_err(|error| about(path, error))
}

/// Deletes the temporary files that killed runs left while writing `path`. The caller must be its only writer.
pub fn remove_temporary_files(path: &Path) {
    let Ok(target) = resolve(path) else { return };
    let prefix = temporary_prefix(&target);
    let is_temporary = |name: &str| name.starts_with(&prefix) && name.ends_with(TEMPORARY_SUFFIX);
    for entry in fs::read_dir(target.parent().unwrap_or(&target)).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) {
            // A file that cannot be deleted only wastes space.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Uses a checksum of the name, since the name itself may already be as long as the system allows.
fn temporary_prefix(target: &Path) -> String {
    format!(".dilaram-{:08x}-", crc32fast::hash(target.file_name().unwrap_or_default().as_encoded_bytes()))
}

/// Writes `bytes` to a file beside `target`, which is deleted again unless it is persisted.
fn temporary_file(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let file = unsynced_file(target, bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn unsynced_file(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opening the old file for writing refuses one that is read-only, which a rename would replace.
    let permissions = match File::options().append(true).open(target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // The library's own way of creating the file would make it private to its owner.
    let mut file = tempfile::Builder::new()
        .prefix(&temporary_prefix(target))
        .suffix(TEMPORARY_SUFFIX)
        .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        fs::set_permissions(file.path(), permissions)?;
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Makes a rename survive a power cut. Not every system can sync a folder, and the file is whole either way.
fn sync_folder(file: &Path) {
    let _ = File::open(file.parent().unwrap_or(file)).and_then(|folder| folder.sync_all());
}

fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_write_whole_replaces_a_file_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        check_writable(&path).unwrap();
        write_new(&path, b"one").unwrap();
        assert_eq!(write_new(&path, b"two").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"one");
        write_atomically(&path, b"three").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"three");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(check_writable(folder.path()).is_err());
        assert!(check_writable(&folder.path().join("no/file")).is_err());
    }

    #[test]
    fn only_the_temporary_files_of_the_named_file_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["one", "other"].map(|name| folder.path().join(name));
        let left = paths.each_ref().map(|path| temporary_file(path, b"").unwrap().keep().unwrap().1);
        remove_temporary_files(&paths[0]);
        assert_eq!(left.map(|path| path.exists()), [false, true]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link, ordinary] = ["file", "link", "ordinary"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        symlink("file", &link).unwrap();
        fs::write(&ordinary, "").unwrap();
        write_atomically(&link, b"one").unwrap();
        assert_eq!(mode(&file), mode(&ordinary));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&file).unwrap(), mode(&file)), (b"two".to_vec(), 0o640));
    }

    #[cfg(unix)]
    #[test]
    fn a_file_behind_a_descriptor_is_added_to() {
        use std::os::fd::AsRawFd;
        let mut log = NamedTempFile::new().unwrap();
        log.write_all(b"one ").unwrap();
        write_atomically(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), b"two").unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), b"one two");
    }
}
