//! Reads and writes the file of one slice. Numbers are little-endian, and checksums are CRC-32.
//!
//! | Bytes | Contents |
//! | --- | --- |
//! | 30 | The [`Envelope`], with `DLRM-TAB` and the version. It covers the next 112 bytes |
//! | 8 | The slice's [key](crate::slice::key) |
//! | 8 | The file's length |
//! | 2 x 48 | The [`Counts`] of each side to move |
//! | 4 each | The offset of each block, and of the file's end |
//! | the rest | The [blocks](crate::block), each after its checksum |
//!
//! A block's checksum covers the game's name, the key, the block's number in 8 bytes, and the block.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use dilaram_movegen::Variant;
use dilaram_storage::{Envelope, FormatError};

use crate::block::{self, Block};
use crate::counts::Counts;
use crate::indexing::Layout;
use crate::{Error, Slice};

pub const EXTENSION: &str = "dtw";
const ENVELOPE: Envelope = Envelope { magic: b"DLRM-TAB", version: 2, kind: "table" };
/// The slice's key, the file's length, and the counts for each side.
const WORDS: usize = 2 + 2 * Counts::WORDS;
const HEADER_BYTES: usize = Envelope::BYTES + 8 * WORDS;
/// An upper bound on the size of a compressed block.
const MAX_BLOCK_BYTES: usize = 4 * block::LEN;

pub struct Header {
    pub slice: Slice,
    pub bytes: u64,
    pub counts: [Counts; 2],
    version: u16,
}

/// What is at a slice's path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Sound,
    Missing,
    /// Built under an earlier rule.
    Outdated,
    Damaged,
}

/// Whose folder it is, which decides what a build may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// Only Dilaram's own tables are replaced.
    User,
    /// Any file that has a slice's name is taken for a damaged table.
    Cache,
}

/// The version that a slice is written with, and the earliest in which its values are right.
///
/// The two versions have the same layout. Version 1 scored king against king as a draw in chaturanga, where a
/// king that has its leap can still stalemate. No other slice can reach such a position.
fn version_for(slice: &Slice) -> u16 {
    if slice.variant == Variant::Chaturanga && slice.leaps.contains(&true) { 2 } else { 1 }
}

/// Reads all of the slice's file, if it has one.
pub fn state(folder: &Path, slice: &Slice, owner: Owner) -> Result<State, Error> {
    match check(folder, slice) {
        Ok(()) => Ok(State::Sound),
        Err(Error::Io { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => Ok(State::Missing),
        Err(Error::Outdated { .. }) => Ok(State::Outdated),
        Err(Error::Damaged(_)) => Ok(State::Damaged),
        Err(Error::Foreign(_) | Error::Misnamed { .. }) if owner == Owner::Cache => Ok(State::Damaged),
        Err(error) => Err(error),
    }
}

fn name(slice: &Slice) -> String {
    format!("{slice}.{EXTENSION}")
}

pub fn path(folder: &Path, slice: &Slice) -> PathBuf {
    folder.join(name(slice))
}

/// The checksum covers the block's number and slice, so that a misplaced block fails it.
fn checksum(slice: &Slice, number: usize, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(slice.variant.name().as_bytes());
    hasher.update([slice.key(), number as u64].map(u64::to_le_bytes).as_flattened());
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// Writes the contents of a slice's file.
pub fn encode(
    slice: &Slice,
    counts: [Counts; 2],
    blocks: &[Vec<u8>],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut offsets = vec![HEADER_BYTES + 4 * (blocks.len() + 1)];
    for (number, block) in blocks.iter().enumerate() {
        offsets.push(offsets[number] + 4 + block.len());
    }
    let words = [slice.key(), offsets[blocks.len()] as u64].into_iter();
    let words = words.chain(counts.into_iter().flat_map(Counts::to_words));
    let envelope = Envelope { version: version_for(slice), ..ENVELOPE };
    out.write_all(&envelope.seal(slice.variant, &words.flat_map(u64::to_le_bytes).collect::<Vec<_>>()))?;
    for &offset in &offsets {
        out.write_all(&u32::try_from(offset).map_err(io::Error::other)?.to_le_bytes())?;
    }
    for (number, block) in blocks.iter().enumerate() {
        out.write_all(&checksum(slice, number, block))?;
        out.write_all(block)?;
    }
    Ok(())
}

/// The file appears whole or not at all. If another process has written it meanwhile, that one is kept: it
/// may be in use, and replacing an open file fails on Windows and breaks its readers on NFS.
pub fn write(
    folder: &Path,
    owner: Owner,
    slice: &Slice,
    counts: [Counts; 2],
    blocks: &[Vec<u8>],
) -> Result<(), Error> {
    let path = path(folder, slice);
    let write = || {
        // `File` gives the usual permissions. A temporary file would be private to its owner.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut out = BufWriter::new(draft.as_file());
        encode(slice, counts, blocks, &mut out)?;
        out.into_inner()?.sync_all()?;
        Ok(draft)
    };
    let Err(refused) = write().map_err(Error::io(&path))?.persist_noclobber(&path) else { return Ok(()) };
    if state(folder, slice, owner)? != State::Sound {
        refused.file.persist(&path).map_err(|refused| Error::io(&path)(refused.error))?;
    }
    Ok(())
}

impl Header {
    /// Refuses a table that was built under an earlier rule.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let header = Self::read_any_version(path)?;
        if header.version < version_for(&header.slice) {
            return Err(Error::Outdated { path: path.into(), material: header.slice.material().to_string() });
        }
        Ok(header)
    }

    pub fn read_any_version(path: &Path) -> Result<Self, Error> {
        let (foreign, damaged) = (|| Error::Foreign(path.into()), || Error::Damaged(path.into()));
        // Opening a pipe would wait for ever.
        let metadata = Some(path.metadata().map_err(Error::io(path))?).filter(|it| it.is_file());
        let length = metadata.ok_or_else(foreign)?.len();
        let mut bytes = Vec::with_capacity(HEADER_BYTES);
        let read = File::open(path).and_then(|file| file.take(HEADER_BYTES as u64).read_to_end(&mut bytes));
        read.map_err(Error::io(path))?;

        let opened = ENVELOPE.open(&bytes).map_err(|error| match error {
            FormatError::Version { found, known } => Error::Version { path: path.into(), found, known },
            FormatError::Damaged => damaged(),
            _ => foreign(),
        })?;
        let words: [[u8; 8]; WORDS] = opened.contents.as_chunks().0.try_into().map_err(|_| damaged())?;
        let word = |number: usize| u64::from_le_bytes(words[number]);
        let slice = Slice::from_key(opened.game, word(0)).ok_or_else(foreign)?;
        if word(1) != length {
            return Err(damaged());
        }
        let name = name(&slice);
        if !path.ends_with(&name) {
            return Err(Error::Misnamed { path: path.into(), name });
        }
        let side_counts =
            |side| Counts::from_words(std::array::from_fn(|at| word(2 + side * Counts::WORDS + at)));
        Ok(Self { slice, bytes: length, counts: [0, 1].map(side_counts), version: opened.version })
    }
}

/// Opens the file for each block, because a folder can have too many files to keep open.
pub fn read_block(folder: &Path, slice: &Slice, number: usize) -> Result<Block, Error> {
    let path = path(folder, slice);
    if version_for(slice) > 1 {
        // An outdated file is refused here, so that it does not keep the rest of its folder from opening.
        Header::read(&path)?;
    }
    let bytes = read_checked(&path, slice, number)?;
    Block::decompress(&bytes).ok_or(Error::Damaged(path))
}

/// Checks the header and every checksum.
pub fn check(folder: &Path, slice: &Slice) -> Result<(), Error> {
    let path = path(folder, slice);
    Header::read(&path)?;
    (0..block::count(Layout::new(slice).len))
        .try_for_each(|number| read_checked(&path, slice, number).map(drop))
}

fn read_checked(path: &Path, slice: &Slice, number: usize) -> Result<Vec<u8>, Error> {
    read_checked_from(File::open(path).map_err(Error::io(path))?, path, slice, number)
}

/// A compressed block, from the contents of the slice's file. Errors name `path`.
pub fn read_checked_from(
    mut file: impl Read + Seek,
    path: &Path,
    slice: &Slice,
    number: usize,
) -> Result<Vec<u8>, Error> {
    let mut read_at = |offset: u64, bytes: &mut [u8]| {
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes)).map_err(|cause| {
            match cause.kind() {
                io::ErrorKind::UnexpectedEof => Error::Damaged(path.into()),
                _ => Error::io(path)(cause),
            }
        })
    };
    let mut offsets = [[0; 4]; 2];
    read_at((HEADER_BYTES + 4 * number) as u64, offsets.as_flattened_mut())?;
    let [start, end] = offsets.map(u32::from_le_bytes);
    let mut bytes = vec![0; (end.saturating_sub(start) as usize).clamp(4, MAX_BLOCK_BYTES)];
    read_at(start.into(), &mut bytes)?;
    let block = bytes.split_off(4);
    if bytes == checksum(slice, number, &block) { Ok(block) } else { Err(Error::Damaged(path.into())) }
}
