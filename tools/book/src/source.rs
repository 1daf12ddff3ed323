//! Reads parts of a book, from memory or from a file, and checks only the pages that it reads.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use dilaram_storage::FormatError;

/// The contents of a page. Its checksum follows.
const PAGE_BYTES: usize = 4092;
const STORED_PAGE_BYTES: usize = PAGE_BYTES + size_of::<u32>();

pub trait Source: Send + Sync {
    /// Up to `length` bytes. There are fewer only at the end.
    fn read_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, FormatError>;
}

impl Source for Vec<u8> {
    fn read_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, FormatError> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default();
        Ok(rest[..length.min(rest.len())].to_vec())
    }
}

impl Source for Mutex<File> {
    fn read_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, FormatError> {
        let mut file = self.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        let mut bytes = Vec::with_capacity(length);
        Read::take(&mut *file, length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The length of `contents` bytes once they are cut into pages.
pub fn stored_length(contents: u32) -> u64 {
    u64::from(contents) + u64::from(contents.div_ceil(PAGE_BYTES as u32)) * size_of::<u32>() as u64
}

pub fn put_pages(out: &mut Vec<u8>, contents: &[u8]) {
    for page in contents.chunks(PAGE_BYTES) {
        out.extend(page);
        out.extend(crc32fast::hash(page).to_le_bytes());
    }
}

/// Checks whole pages, and returns their contents.
pub fn open_pages(stored: &[u8]) -> Result<Vec<u8>, FormatError> {
    let mut contents = Vec::with_capacity(stored.len());
    for page in stored.chunks(STORED_PAGE_BYTES) {
        match page.split_last_chunk() {
            Some((page, &sum)) if crc32fast::hash(page) == u32::from_le_bytes(sum) => contents.extend(page),
            _ => return Err(FormatError::Damaged),
        }
    }
    Ok(contents)
}

/// The contents of one block, which are read only when they are asked for.
#[derive(Clone)]
pub struct Pages {
    pub source: Arc<dyn Source>,
    pub start: u64,
    pub length: u32,
}

impl Pages {
    pub fn read(&self, offset: u64, length: u64) -> Result<Vec<u8>, FormatError> {
        let end = offset.checked_add(length).filter(|&end| end <= self.length.into());
        let (page, stored_page) = (PAGE_BYTES as u64, STORED_PAGE_BYTES as u64);
        let to =
            (end.ok_or(FormatError::Damaged)?.div_ceil(page) * stored_page).min(stored_length(self.length));
        let from = offset / page * stored_page;
        let contents =
            open_pages(&self.source.read_at(self.start + from, to.saturating_sub(from) as usize)?)?;
        let skipped = (offset % page) as usize;
        Ok(contents.get(skipped..skipped + length as usize).ok_or(FormatError::Damaged)?.to_vec())
    }

    pub fn array<const N: usize>(&self, offset: u64) -> Result<[u8; N], FormatError> {
        self.read(offset, N as u64)?.try_into().map_err(|_| FormatError::Damaged)
    }
}
