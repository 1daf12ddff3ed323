//! Finds the file that a path names, whatever its spelling and through any links.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The limit of Linux.
const MAX_LINKS: usize = 40;
/// The usual file systems of Windows and macOS do not tell `a.pgn` from `A.pgn`.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// Fails if two outputs, or an output and an input, are the same file. The files need not exist yet.
/// Pipes and devices such as `/dev/null` may be named more than once, since they store nothing.
pub fn ensure_distinct(outputs: &[&Path], inputs: &[&Path]) -> io::Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        for (others, fault) in [(&outputs[..index], "written twice"), (inputs, "both read and written")] {
            let Some(other) = others.iter().find(|other| is_same_file(output, other)) else { continue };
            let alias = if other == output { String::new() } else { format!(" (as {})", other.display()) };
            let message = format!("the same file would be {fault}: {}{alias}", output.display());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
    }
    Ok(())
}

/// Adds to the end of a file's name, and keeps any extension that it has.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.exists() || other.exists() {
        // The library opens both files, which would block on a pipe.
        return one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    }
    let [one, other] = [one, other].map(|path| resolve(path).unwrap_or_else(|_| path.into()));
    one == other || IGNORES_CASE && one.as_os_str().eq_ignore_ascii_case(other)
}

/// Follows symbolic links like [`fs::canonicalize`], but also to a file that does not exist yet.
/// It stops at a file descriptor, such as the one that `/dev/stdout` links to.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return Ok(path) };
        let folder = folder.canonicalize()?;
        let resolved = folder.join(name);
        if is_descriptor(&resolved) || !resolved.is_symlink() {
            return Ok(resolved);
        }
        path = folder.join(fs::read_link(resolved)?);
    }
    Err(io::Error::other("it is a loop of symbolic links"))
}

/// Whether a resolved path is a pipe, a device or an open file descriptor.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_descriptor(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn one_file_is_recognised_under_any_name_whether_or_not_it_exists() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("sub")).unwrap();
        symlink("file", path("link")).unwrap();
        symlink(".", path("here")).unwrap();
        let (file, other) = (path("file"), path("other"));
        let check = |names: &[&str]| {
            for alias in names.iter().map(|name| path(name)) {
                assert!(ensure_distinct(&[&file, &other, &alias], &[]).is_err(), "{alias:?}");
                assert!(ensure_distinct(&[&file], &[&other, &alias]).is_err(), "{alias:?}");
                ensure_distinct(&[&other], &[&file, &alias]).unwrap();
            }
        };
        check(&["file", "./file", "sub/../file", "link", "here/file", "here/link"]);
        fs::write(&file, "").unwrap();
        fs::hard_link(&file, path("hard")).unwrap();
        check(&["file", "sub/../file", "here/link", "hard"]);
    }

    #[test]
    fn a_device_may_be_named_twice() {
        let null = Path::new("/dev/null");
        ensure_distinct(&[null, null], &[null]).unwrap();
    }
}
