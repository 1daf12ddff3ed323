//! Checksums of an engine's files, which show whether it was rebuilt between two games.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::ensure;

use crate::Player;

/// The setting that names the engine's executable.
pub const EXECUTABLE: &str = "cmd";

/// The CRC-32 of each of an engine's files, by the setting that names the file.
/// Displays as the value of a PGN tag: `cmd 0a1b2c3d, option.EvalFile 4e5f6a7b`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BuildId(BTreeMap<String, u32>);

impl BuildId {
    /// Games from other programs, and from the first release, have no such tag and give an empty id.
    pub fn from_tag(value: &str) -> Self {
        let entry = |text: &str| {
            let (setting, checksum) = text.rsplit_once(' ')?;
            Some((setting.to_owned(), u32::from_str_radix(checksum, 16).ok()?))
        };
        Self(value.split(", ").filter_map(entry).collect())
    }

    /// The first setting whose file has different checksums in the two ids.
    pub fn difference(&self, other: &Self) -> Option<&str> {
        let differs = |(setting, ours): &(&String, &u32)| other.0.get(*setting).is_some_and(|it| it != *ours);
        self.0.iter().find(differs).map(|(setting, _)| setting.as_str())
    }
}

impl fmt::Display for BuildId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entries: Vec<_> = self.0.iter().map(|(setting, sum)| format!("{setting} {sum:08x}")).collect();
        f.write_str(&entries.join(", "))
    }
}

/// An engine's files as they were when the match began.
pub struct Build {
    files: Vec<Snapshot>,
}

struct Snapshot {
    setting: String,
    path: PathBuf,
    stamp: (u64, SystemTime),
    checksum: u32,
}

impl Build {
    /// Leaves out whatever is not a readable file. Most of an engine's settings are not files at all.
    pub fn read(player: &Player) -> Self {
        let snapshot = |(setting, path): (String, PathBuf)| {
            Some(Snapshot { setting, stamp: stamp(&path)?, checksum: checksum(&path).ok()?, path })
        };
        Self { files: player.files().into_iter().filter_map(snapshot).collect() }
    }

    /// Call this after the engine has run once. A file that it wrote to, such as its own debug log,
    /// is not part of the build.
    pub fn forget_written_files(&mut self) {
        self.files.retain(|file| file.setting == EXECUTABLE || file.is_untouched());
    }

    pub fn id(&self) -> BuildId {
        BuildId(self.files.iter().map(|file| (file.setting.clone(), file.checksum)).collect())
    }

    /// Fails if a file has changed since the match began.
    pub fn check_unchanged(&self) -> anyhow::Result<()> {
        for file in self.files.iter().filter(|file| !file.is_untouched()) {
            ensure!(
                checksum(&file.path).is_ok_and(|checksum| checksum == file.checksum),
                "{} has changed during the match; restore it, or add --allow-rebuilt",
                file.path.display()
            );
        }
        Ok(())
    }
}

impl Snapshot {
    fn is_untouched(&self) -> bool {
        stamp(&self.path) == Some(self.stamp)
    }
}

/// The length and modification time of a regular file.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let length @ 1.. = file.fill_buf()?.len() {
        hasher.update(file.buffer());
        file.consume(length);
    }
    Ok(hasher.finalize())
}
