//! The training and validation sets. Games stay on disk and are read again for each epoch.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dilaram_movegen::Variant;
use rayon::prelude::*;

use crate::calibration::ResultsByScore;
use crate::game_file::{GameReader, RawRecord};
use crate::samples::{Keep, Lambda, Sample, samples};

/// One game in this many is held out for validation. Whole games are held out, since their positions are
/// correlated. They are chosen by index, so the choice does not depend on the other files. A prime spreads
/// them evenly over shards and starting arrays.
const VALIDATION_INTERVAL: u64 = 41;
const GAMES_AT_ONCE: usize = 1024;
/// The size of the shuffle buffer, which holds about ten thousand games of shatranj in 350 MB.
const WINDOW_SAMPLES: usize = 2 << 20;

/// Where a game is stored, and how many samples it gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameLocation {
    file: u32,
    offset: u64,
    bytes: u32,
    samples: u32,
}

pub struct Dataset {
    paths: Vec<PathBuf>,
    lambda: Lambda,
    pub variant: Variant,
    pub(crate) training: Vec<GameLocation>,
    pub(crate) validation: Vec<GameLocation>,
    pub(crate) results: ResultsByScore,
    /// Covers the games and lambda, so that a checkpoint can tell whether it belongs to this dataset.
    pub(crate) checksum: crc32fast::Hasher,
}

impl Dataset {
    /// Indexes the games in `paths`.
    pub fn load(paths: &[PathBuf], lambda: Lambda) -> anyhow::Result<Self> {
        let first = paths.first().context("no self-play file was given")?;
        let mut dataset = Self {
            paths: paths.to_vec(),
            lambda,
            variant: GameReader::open(first).with_context(|| about(first))?.header.variant,
            training: Vec::new(),
            validation: Vec::new(),
            results: ResultsByScore::default(),
            checksum: crc32fast::Hasher::new(),
        };
        dataset.checksum.update(&lambda.middlegame.to_le_bytes());
        if lambda.ending != lambda.middlegame {
            dataset.checksum.update(&lambda.ending.to_le_bytes());
        }
        for (file, path) in (0..).zip(paths) {
            dataset.add(file, path).with_context(|| about(path))?;
        }
        ensure!(count(&dataset.training) > 0, "there are too few games to train on");
        Ok(dataset)
    }

    pub fn games(&self) -> usize {
        self.training.len() + self.validation.len()
    }

    pub fn positions(&self) -> usize {
        count(&self.training) + count(&self.validation)
    }

    fn add(&mut self, file: u32, path: &Path) -> anyhow::Result<()> {
        let mut reader = GameReader::open(path)?;
        let variant = reader.header.variant;
        ensure!(variant == self.variant, "it holds {variant}, and the first file {}", self.variant);
        loop {
            let batch = reader.by_ref().take(GAMES_AT_ONCE).collect::<anyhow::Result<Vec<_>>>()?;
            if batch.is_empty() {
                return Ok(());
            }
            let replay = |stored: &RawRecord| {
                let record = stored.record()?;
                anyhow::Ok((samples(&record, self.lambda, |_, _| ())?.len() as u32, record))
            };
            for (stored, game) in batch.iter().zip(batch.par_iter().map(replay).collect::<Vec<_>>()) {
                let (samples, record) = game?;
                let location =
                    GameLocation { file, offset: stored.offset, bytes: stored.bytes.len() as u32, samples };
                let is_held_out = record.index.is_multiple_of(VALIDATION_INTERVAL);
                if is_held_out { &mut self.validation } else { &mut self.training }.push(location);
                self.results.add(&record);
                // Hash the record's CRC and not its bytes: a CRC over data plus its own CRC cancels out.
                self.checksum.update(&stored.checksum().to_le_bytes());
            }
        }
    }

    /// Reads the samples of `games` one shuffle buffer at a time, with as many games in each.
    pub(crate) fn windows(
        &self,
        games: &[GameLocation],
    ) -> impl Iterator<Item = anyhow::Result<Vec<Sample>>> {
        let windows = count(games).div_ceil(WINDOW_SAMPLES).max(1);
        games.chunks(games.len().div_ceil(windows).max(1)).map(|games| self.read(games, Sample::new))
    }

    pub(crate) fn read<T: Copy + Send>(
        &self,
        games: &[GameLocation],
        keep: Keep<T>,
    ) -> anyhow::Result<Vec<T>> {
        let mut games = games.to_vec();
        games.sort_unstable();
        let mut window = Vec::with_capacity(count(&games));
        for same_file in games.chunk_by(|one, next| one.file == next.file) {
            let path = &self.paths[same_file[0].file as usize];
            self.read_from(path, same_file, keep, &mut window).with_context(|| about(path))?;
        }
        Ok(window)
    }

    fn read_from<T: Copy + Send>(
        &self,
        path: &Path,
        games: &[GameLocation],
        keep: Keep<T>,
        window: &mut Vec<T>,
    ) -> anyhow::Result<()> {
        let mut file = File::open(path)?;
        for batch in games.chunks(GAMES_AT_ONCE) {
            let fetch = |location: &GameLocation| {
                let mut bytes = vec![0; location.bytes as usize];
                file.seek(SeekFrom::Start(location.offset))?;
                file.read_exact(&mut bytes)?;
                Ok(RawRecord { variant: self.variant, offset: location.offset, bytes })
            };
            let batch = batch.iter().map(fetch).collect::<anyhow::Result<Vec<_>>>()?;
            let replay = |stored: &RawRecord| samples(&stored.record()?, self.lambda, keep);
            window.extend(batch.par_iter().map(replay).collect::<anyhow::Result<Vec<_>>>()?.iter().flatten());
        }
        Ok(())
    }
}

/// The number of samples in `games`.
pub fn count(games: &[GameLocation]) -> usize {
    games.iter().map(|game| game.samples as usize).sum()
}

/// Picks up to `limit` of the items.
pub fn evenly_spaced<T: Copy>(items: &[T], limit: usize) -> Vec<T> {
    items.iter().copied().step_by(items.len().div_ceil(limit).max(1)).collect()
}

fn about(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
