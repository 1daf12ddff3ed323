//! A book's file: the envelope, then blocks. It is only ever added to, so a kill can spoil only the last block.

use std::sync::Arc;

use dilaram_movegen::Variant;
use dilaram_storage::{Envelope, FormatError, take};

use crate::source::{Pages, Source, open_pages, put_pages, stored_length};

const ENVELOPE: Envelope = Envelope { magic: b"DLRM-BOK", version: 1, kind: "book" };
/// A block's kind, the length of its contents, and a checksum of these two.
pub const BLOCK_HEADER_BYTES: usize = 1 + 4 + 4;
/// Most blocks hold one search, and are too small to read one by one.
const READ_AHEAD_BYTES: usize = 1 << 16;

pub const SEARCHES: u8 = b'S';
pub const GAMES: u8 = b'G';

pub enum Block {
    Searches(Vec<u8>),
    Games(Pages),
}

pub fn header(variant: Variant) -> Vec<u8> {
    ENVELOPE.seal(variant, &[])
}

pub fn block(kind: u8, contents: &[u8]) -> Vec<u8> {
    let length = u32::try_from(contents.len()).expect("the writers of blocks keep them small");
    let mut bytes = Vec::with_capacity(BLOCK_HEADER_BYTES + stored_length(length) as usize);
    bytes.push(kind);
    bytes.extend(length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    put_pages(&mut bytes, contents);
    bytes
}

/// Reads a file's blocks in turn.
pub struct Blocks {
    pub variant: Variant,
    /// The end of the last whole block that has been read.
    pub offset: u64,
    source: Arc<dyn Source>,
    size: u64,
    buffer: Vec<u8>,
    buffer_offset: u64,
}

impl Blocks {
    pub fn open(source: Arc<dyn Source>, size: u64) -> Result<Self, FormatError> {
        let variant = ENVELOPE.open(&source.read_at(0, Envelope::BYTES)?)?.game;
        Ok(Self {
            variant,
            offset: Envelope::BYTES as u64,
            source,
            size,
            buffer: Vec::new(),
            buffer_offset: 0,
        })
    }

    /// `None` at the end, or at a last block that was not written to its end.
    pub fn next(&mut self) -> Result<Option<Block>, FormatError> {
        let start = self.offset + BLOCK_HEADER_BYTES as u64;
        if start > self.size {
            return Ok(None);
        }
        let mut header = self.read(self.offset, BLOCK_HEADER_BYTES)?;
        let sum = crc32fast::hash(&header[..BLOCK_HEADER_BYTES - size_of::<u32>()]);
        let ([kind], length) = (take(&mut header)?, u32::from_le_bytes(take(&mut header)?));
        if u32::from_le_bytes(take(&mut header)?) != sum {
            return if self.is_blank_from(start - 1)? { Ok(None) } else { Err(FormatError::Damaged) };
        }
        let stored = stored_length(length);
        if start + stored > self.size {
            return Ok(None);
        }
        let searches =
            if kind == SEARCHES { Some(open_pages(self.read(start, stored as usize)?)) } else { None };
        let last_sum = start + stored - size_of::<u32>() as u64;
        if stored > 0 && self.read(last_sum, size_of::<u32>())? == [0; 4] && self.is_blank_from(last_sum)? {
            return Ok(None);
        }
        let block = match searches {
            Some(contents) => Block::Searches(contents?),
            None if kind == GAMES => Block::Games(Pages { source: self.source.clone(), start, length }),
            None => return Err(FormatError::Damaged),
        };
        self.offset = start + stored;
        Ok(Some(block))
    }

    fn read(&mut self, offset: u64, length: usize) -> Result<&[u8], FormatError> {
        if offset + length as u64 > self.buffer_offset + self.buffer.len() as u64 {
            self.buffer = self.source.read_at(offset, length.max(READ_AHEAD_BYTES))?;
            self.buffer_offset = offset;
        }
        self.buffer[(offset - self.buffer_offset) as usize..].get(..length).ok_or(FormatError::Damaged)
    }

    /// After a power cut, a file may end in zeros where its last bytes were to be.
    fn is_blank_from(&self, start: u64) -> Result<bool, FormatError> {
        for offset in (start..self.size).step_by(READ_AHEAD_BYTES) {
            if self.source.read_at(offset, READ_AHEAD_BYTES)?.iter().any(|&byte| byte != 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
