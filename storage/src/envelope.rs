//! The header of every binary file: a magic number, a format version, a checksum and the game.

use std::io;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{UnknownName, Variant};

/// The checksum follows the magic number and the version.
const CHECKSUM_OFFSET: usize = 8 + 2;
const NAME_BYTES: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Dilaram {0}")]
    WrongKind(&'static str),
    #[error("it has format version {found}, and this release reads up to version {known}")]
    Version { found: u16, known: u16 },
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it is for an {0}")]
    Game(#[from] UnknownName),
    #[error("its shape does not fit its game or its size")]
    Shape,
}

/// The header of one kind of file.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub magic: &'static [u8; 8],
    /// The version that is written. Earlier versions are read too.
    pub version: u16,
    /// The name of this kind of file in error messages.
    pub kind: &'static str,
}

/// A file whose header and checksum are valid.
pub struct Opened<'a> {
    pub version: u16,
    pub game: Variant,
    pub contents: &'a [u8],
}

impl Envelope {
    /// The header's length.
    pub const BYTES: usize = CHECKSUM_OFFSET + 4 + NAME_BYTES;

    /// Puts the header in front of `contents`.
    pub fn seal(&self, game: Variant, contents: &[u8]) -> Vec<u8> {
        let mut body = game.short_name().into_bytes();
        body.resize(NAME_BYTES, 0);
        body.extend(contents);
        [&self.magic[..], &self.version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// The checksum that [`Envelope::seal`] put into `sealed`.
    pub fn checksum(sealed: &[u8]) -> u32 {
        sealed
            .get(CHECKSUM_OFFSET..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    /// The version of a file that begins with `bytes`, if this release reads it.
    pub fn version_of(&self, bytes: &[u8]) -> Result<u16, FormatError> {
        let mut rest = bytes.strip_prefix(self.magic).ok_or(FormatError::WrongKind(self.kind))?;
        let found = u16::from_le_bytes(take(&mut rest)?);
        let is_known = (1..=self.version).contains(&found);
        is_known.then_some(found).ok_or(FormatError::Version { found, known: self.version })
    }

    /// Checks the header and the checksum, and returns the contents.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, FormatError> {
        let (version, mut rest) = (self.version_of(bytes)?, &bytes[CHECKSUM_OFFSET..]);
        if u32::from_le_bytes(take(&mut rest)?) != crc32fast::hash(rest) {
            return Err(FormatError::Damaged);
        }
        let name: [u8; NAME_BYTES] = take(&mut rest)?;
        let game = Variant::from_short_name(String::from_utf8_lossy(&name).trim_end_matches('\0'))?;
        Ok(Opened { version, game, contents: rest })
    }
}

/// Takes `N` bytes off the front.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FormatError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(FormatError::Damaged)?;
    *bytes = rest;
    Ok(*taken)
}
