//! Encodes values as numbers, and compresses them in blocks.
//!
//! A slice has two *planes* of numbers, so that the runs are read only when the half-move clock is high.
//! A block is raw DEFLATE of the low bytes of its numbers, followed by their high bytes. The high bytes are
//! left out if they are all zero, and the block is empty if the low bytes are too. The number stored for an
//! illegal position, for a position whose mirror image is stored, or for a draw's run, means nothing.

use dilaram_movegen::internal::{Settings, Stalemate};
use miniz_oxide::{deflate, inflate};

use crate::Error;
use crate::value::{Value, plies, score};

/// Positions in a block.
pub const LEN: usize = 16_384;
/// Stands for a number that is never looked up.
pub const UNUSED: u16 = u16::MAX;
const COMPRESSION_LEVEL: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plane {
    /// The distance and the result, in the game's [`Code`].
    Distance,
    /// The run, or 0 if it is the distance.
    Run,
}

/// The place of a block among those of a slice.
#[inline]
pub fn number(plane: Plane, index: usize) -> usize {
    2 * (index / LEN) + plane as usize
}

pub fn count(positions: usize) -> usize {
    2 * positions.div_ceil(LEN)
}

/// How a game stores a distance: as 0 for a draw, an even number for a win, and an odd one for a loss.
///
/// A win usually takes an odd number of plies and a loss an even one, so the number is the distance plus 1. Where being
/// stalemated wins, either can take any number. The number is then twice the distance, plus 2 for a win or 1 for a loss.
#[derive(Clone, Copy)]
pub struct Code {
    shift: u8,
}

impl Code {
    #[inline]
    pub fn of(settings: &Settings) -> Self {
        Self { shift: (settings.stalemate == Stalemate::Win).into() }
    }

    /// The distance that a number other than 0 stands for.
    #[inline]
    pub fn plies(self, number: u16) -> u16 {
        (number - 1) >> self.shift
    }

    #[inline]
    pub fn is_win(number: u16) -> bool {
        number != 0 && number.is_multiple_of(2)
    }

    /// The two numbers for a value whose run is within the clock's limit.
    #[inline]
    pub fn numbers(self, value: Value) -> (u16, u16) {
        let distance = match value.distance {
            0 => 0,
            distance => (plies(distance) << self.shift | u16::from(distance > 0)) + 1,
        };
        (distance, if value.run == value.distance { 0 } else { plies(value.run) })
    }

    /// The reverse of [`Code::numbers`]. The run is not read if the whole distance fits in `plies_left`.
    #[inline]
    pub fn value(self, plies_left: u16, read: impl Fn(Plane) -> Result<u16, Error>) -> Result<Value, Error> {
        let number @ 1.. = read(Plane::Distance)? else { return Ok(Value::DRAW) };
        let (sign, plies) = (if Self::is_win(number) { 1 } else { -1 }, self.plies(number));
        let run = if plies > plies_left { read(Plane::Run)? } else { 0 };
        Ok(Value { distance: score(sign, plies), run: score(sign, if run == 0 { plies } else { run }) })
    }
}

/// A decompressed block: the low bytes, then the high bytes. Missing bytes are zero.
pub struct Block(Box<[u8]>);

impl Block {
    #[inline]
    pub fn get(&self, index: usize) -> u16 {
        let byte = |place| self.0.get(place).copied().unwrap_or(0);
        u16::from_le_bytes([byte(index % LEN), byte(LEN + index % LEN)])
    }

    pub fn decompress(bytes: &[u8]) -> Option<Self> {
        if bytes.is_empty() {
            return Some(Self(Box::default()));
        }
        let bytes = inflate::decompress_to_vec_with_limit(bytes, 2 * LEN).ok()?;
        bytes.len().is_multiple_of(LEN).then(|| Self(bytes.into()))
    }
}

/// Compresses the first [`LEN`] numbers. An unused number repeats the one before it, which compresses best.
pub fn compress(numbers: impl Iterator<Item = u16>) -> Vec<u8> {
    let (mut bytes, mut last, mut all) = ([0; 2 * LEN], 0, 0);
    for (index, number) in (0..LEN).zip(numbers) {
        last = if number == UNUSED { last } else { number };
        all |= last;
        [bytes[index], bytes[LEN + index]] = last.to_le_bytes();
    }
    match all {
        0 => Vec::new(),
        1..=255 => deflate::compress_to_vec(&bytes[..LEN], COMPRESSION_LEVEL),
        _ => deflate::compress_to_vec(&bytes, COMPRESSION_LEVEL),
    }
}
