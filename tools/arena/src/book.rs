//! Opening books, read from EPD or PGN files.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use dilaram_movegen::{Game, Turn, Variant, epd, pgn};
use dilaram_text::Encoding;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::opening::Opening;

/// Holds at least one opening. None of them is a finished game.
pub struct Book {
    openings: Vec<Opening>,
}

impl Book {
    /// Reads the first `plies` of each game if the file's name ends in `.pgn`, and otherwise reads EPD.
    pub fn read(
        path: &Path,
        variant: Variant,
        plies: Option<usize>,
        encoding: Encoding,
    ) -> anyhow::Result<Self> {
        let file = encoding.decode(File::open(path)?);
        let explain = |error| anyhow!(dilaram_storage::with_encoding_hint(&error));
        let mut book = Self { openings: Vec::new() };
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            for (record, number) in pgn::Reader::new(file, variant).zip(1_u64..) {
                let mut record = record.map_err(explain)?;
                record.moves.nodes.truncate(plies.unwrap_or(usize::MAX));
                let opening = playable(&record.game(), variant).with_context(|| format!("game {number}"))?;
                book.openings.push(opening.named_from(&record));
            }
        } else {
            for record in epd::Reader::new(file, variant).positions_only() {
                let record = record.map_err(|error| match error.kind() {
                    pgn::ErrorKind::Invalid if book.openings.is_empty() => {
                        anyhow!("{error}; a file is read as EPD unless its name ends in .pgn")
                    }
                    _ => explain(error),
                })?;
                let opening = playable(&Game::new(record.position), variant);
                let opening = opening.with_context(|| format!("line {}", record.line))?;
                book.openings.push(opening.named([record.operand("eco"), record.operand("id"), None]));
            }
        }
        ensure!(!book.openings.is_empty(), "it holds no openings");
        Ok(book)
    }

    /// Stored matches are resumed in this order, so it must never change. `rand`'s own shuffle may change
    /// between versions.
    pub fn shuffle(&mut self, seed: u64) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for last in (1..self.openings.len()).rev() {
            self.openings.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
        }
    }

    pub fn size(&self) -> u64 {
        self.openings.len() as u64
    }

    /// Wraps around to the first opening after the last.
    pub fn opening(&self, index: u64) -> &Opening {
        &self.openings[(index % self.size()) as usize]
    }

    /// Identifies the openings and their order, whatever the file is called. Resuming compares it.
    pub fn fingerprint(&self) -> String {
        const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let texts = self.openings.iter();
        let texts = texts
            .flat_map(|Opening { start, turns, .. }| turns.iter().map(Turn::to_string).chain([start.fen()]));
        let bytes = texts.flat_map(String::into_bytes);
        let hash = bytes.fold(FNV_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
        format!("book of {}, {hash:016x}", self.size())
    }
}

/// Fails unless a match of `variant` can be played on from the end of `game`.
fn playable(game: &Game, variant: Variant) -> anyhow::Result<Opening> {
    let found = game.position().variant();
    ensure!(found == variant, "it is of {found}, and the game to be played is {variant}");
    let advice = if game.turns().is_empty() { "" } else { "; cut it short with --plies" };
    if let Some(outcome) = game.outcome() {
        anyhow::bail!("the game is over ({outcome}){advice}");
    }
    ensure!(game.turns().len() < Game::MAX_TURNS, "the game can hold no more moves{advice}");
    Ok(Opening::new(game))
}
