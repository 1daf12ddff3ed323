//! Reads and writes self-play files: a header, then one record for each game. See docs/training.md.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use dilaram_movegen::{Color, Position, Step, Turn, Variant};
use dilaram_storage::{Envelope, FormatError, Opened, take};

const ENVELOPE: Envelope = Envelope { magic: b"DLRM-DAT", version: 2, kind: "self-play file" };
/// The header's length in versions 1 and 2.
const HEADER_BYTES: [usize; 2] = [Envelope::BYTES + 16, Envelope::BYTES + 24];
/// Each record begins with its length and its checksum.
const PREFIX_BYTES: usize = 8;
/// Stored in place of a score beside a Transchess placement, which continues the same move.
const SAME_MOVE: i16 = i16::MIN;
/// No game is this long, so a larger length is damage.
const MAX_RECORD_BYTES: usize = 4 << 20;
const RESULTS: [Option<Color>; 3] = [Some(Color::Black), None, Some(Color::White)];

/// What all the games of a file have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub variant: Variant,
    pub seed: u64,
    pub nodes: u64,
    /// Absent in version 1.
    pub checksums: Option<Checksums>,
}

/// Identifies the starting positions and the network, so that a resumed run cannot mix in other games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksums {
    pub starts: u32,
    pub network: u32,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let Checksums { starts, network } = self.checksums.unwrap_or_default();
        let (numbers, checksums) =
            ([self.seed, self.nodes].map(u64::to_le_bytes), [starts, network].map(u32::to_le_bytes));
        ENVELOPE.seal(self.variant, &[numbers.as_flattened(), checksums.as_flattened()].concat())
    }

    /// Returns the header and its length in bytes.
    fn read(source: &mut impl Read) -> Result<(Self, usize), FormatError> {
        let mut bytes = read_up_to(&mut *source, HEADER_BYTES[0])?;
        if ENVELOPE.version_of(&bytes)? > 1 {
            bytes.extend(read_up_to(source, HEADER_BYTES[1] - HEADER_BYTES[0])?);
        }
        let Opened { version, game: variant, contents: mut rest } = ENVELOPE.open(&bytes)?;
        let (seed, nodes) = (u64::from_le_bytes(take(&mut rest)?), u64::from_le_bytes(take(&mut rest)?));
        let mut checksum = || take(&mut rest).map(u32::from_le_bytes);
        let checksums =
            if version > 1 { Some(Checksums { starts: checksum()?, network: checksum()? }) } else { None };
        Ok((Self { variant, seed, nodes, checksums }, bytes.len()))
    }
}

/// One game of self-play.
#[derive(Debug, PartialEq)]
pub struct GameRecord {
    /// With the seed, this decides the opening.
    pub index: u64,
    pub winner: Option<Color>,
    pub start: Position,
    /// The moves, each with the search's score for the side that played it.
    pub turns: Vec<(Turn, i16)>,
}

impl GameRecord {
    pub fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.fen();
        let result =
            RESULTS.iter().position(|&winner| winner == self.winner).expect("every result is listed");
        let mut body =
            [&self.index.to_le_bytes()[..], &[result as u8, fen.len() as u8], fen.as_bytes()].concat();
        for (turn, score) in &self.turns {
            for (step, score) in
                turn.steps().iter().zip([*score].into_iter().chain(std::iter::repeat(SAME_MOVE)))
            {
                body.extend([step.bits().to_le_bytes(), score.to_le_bytes()].as_flattened());
            }
        }
        [&(body.len() as u32).to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    fn from_body(variant: Variant, mut body: &[u8]) -> anyhow::Result<Self> {
        let index = u64::from_le_bytes(take(&mut body)?);
        let [result, fen_length] = take(&mut body)?;
        let winner = *RESULTS.get(usize::from(result)).context("it has no valid result")?;
        let (fen, steps) = body.split_at_checked(fen_length.into()).context("its FEN is cut short")?;
        let start = Position::from_fen(variant, std::str::from_utf8(fen)?)?;
        let (steps, []) = steps.as_chunks::<4>() else { bail!("its last step is cut short") };
        let score = |bytes: &[u8; 4]| i16::from_le_bytes([bytes[2], bytes[3]]);
        let turn = |chunk: &[[u8; 4]]| {
            let steps = chunk.iter().map(|bytes| Step::from_bits(u16::from_le_bytes([bytes[0], bytes[1]])));
            Some((Turn::new(&steps.collect::<Option<Vec<_>>>()?)?, score(&chunk[0])))
        };
        let turns = steps.chunk_by(|_, later| score(later) == SAME_MOVE).map(turn).collect::<Option<_>>();
        Ok(Self { index, winner, start, turns: turns.context("one of its moves is not valid")? })
    }
}

/// A record that has not been decoded yet.
pub struct RawRecord {
    pub variant: Variant,
    pub offset: u64,
    /// Includes the length and the checksum.
    pub bytes: Vec<u8>,
}

impl RawRecord {
    pub fn record(&self) -> anyhow::Result<GameRecord> {
        let read = || {
            ensure!(self.has_valid_checksum(), "its checksum does not match");
            GameRecord::from_body(self.variant, self.body())
        };
        read().with_context(|| damage_at(self.offset))
    }

    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes([self.bytes[4], self.bytes[5], self.bytes[6], self.bytes[7]])
    }

    fn body(&self) -> &[u8] {
        &self.bytes[PREFIX_BYTES..]
    }

    fn has_valid_checksum(&self) -> bool {
        !self.body().is_empty() && crc32fast::hash(self.body()) == self.checksum()
    }
}

/// Iterates over the records of a file. It skips a last record that a kill cut short, and the trailing zeros
/// that a power cut can leave. Any other damage is an error.
pub struct GameReader<R> {
    source: R,
    pub header: Header,
    /// The length of the file up to the end of the last whole record read.
    pub valid_bytes: u64,
}

impl GameReader<BufReader<File>> {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        // Opening a pipe would block, and the games are read more than once.
        ensure!(path.metadata()?.is_file(), "it is not a plain file");
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: BufRead> GameReader<R> {
    pub fn new(mut source: R) -> anyhow::Result<Self> {
        let (header, length) = Header::read(&mut source)?;
        Ok(Self { source, header, valid_bytes: length as u64 })
    }

    fn read_record(&mut self) -> anyhow::Result<Option<RawRecord>> {
        let mut bytes = read_up_to(&mut self.source, PREFIX_BYTES)?;
        let (&[length, _], []) = bytes.as_chunks::<4>() else { return Ok(None) };
        let length = u32::from_le_bytes(length) as usize;
        ensure!(length <= MAX_RECORD_BYTES, "its length is impossible");
        bytes.extend(read_up_to(&mut self.source, length)?);
        let stored = RawRecord { variant: self.header.variant, offset: self.valid_bytes, bytes };
        if stored.has_valid_checksum() && stored.body().len() == length {
            self.valid_bytes += stored.bytes.len() as u64;
            return Ok(Some(stored));
        }
        // If the checksum matches a prefix, the record is whole and only its length is damaged.
        let mut hasher = crc32fast::Hasher::new();
        for byte in stored.body().chunks(1) {
            hasher.update(byte);
            ensure!(hasher.clone().finalize() != stored.checksum(), "its length is wrong");
        }
        ensure!(stored.body().len() < length || self.ends_in_zeros(&stored)?, "its checksum does not match");
        Ok(None)
    }

    /// Whether the file is all zeros from some point in `last`. A valid record never ends in four zeros.
    fn ends_in_zeros(&mut self, last: &RawRecord) -> std::io::Result<bool> {
        let own = last.bytes.iter().rev().take_while(|&&byte| byte == 0).count();
        let mut zeros = own;
        for byte in self.source.by_ref().bytes() {
            if byte? != 0 {
                return Ok(false);
            }
            zeros += 1;
        }
        Ok(own > 0 && zeros >= 4)
    }
}

impl<R: BufRead> Iterator for GameReader<R> {
    type Item = anyhow::Result<RawRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.valid_bytes;
        self.read_record().with_context(|| damage_at(offset)).transpose()
    }
}

fn damage_at(offset: u64) -> String {
    format!("the game at byte {offset} is damaged")
}

fn read_up_to(source: impl Read, length: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    source.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
