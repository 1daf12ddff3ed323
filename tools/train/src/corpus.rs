//! The games of some self-play files. Only their places are kept, and they are read again for each epoch.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dilaram_movegen::Variant;
use rayon::prelude::*;

use crate::calibration::Results;
use crate::data::{Reader, Stored};
use crate::samples::{Sample, samples};

/// One game in this many is kept out of training. Whole games, as their positions are so alike; and by their
/// numbers, so that it is the same ones whatever other files come with them. A prime falls evenly on
/// shards and on starting arrays.
const VALIDATION_INTERVAL: u64 = 41;
const GAMES_AT_ONCE: usize = 1024;
/// The samples that are in memory at a time: some ten thousand games, and 170 MB.
const WINDOW_SAMPLES: usize = 2 << 20;

/// Where a game is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    file: u32,
    offset: u64,
    bytes: u32,
    samples: u32,
}

pub struct Corpus {
    paths: Vec<PathBuf>,
    lambda: f32,
    pub(crate) variant: Variant,
    pub(crate) training: Vec<Place>,
    pub(crate) validation: Vec<Place>,
    pub(crate) results: Results,
    /// Of all that the samples depend on.
    pub(crate) checksum: crc32fast::Hasher,
}

impl Corpus {
    /// `lambda` is how much of each target comes from the next position's and not from its own score.
    pub fn load(paths: &[PathBuf], lambda: f32) -> anyhow::Result<Self> {
        let first = paths.first().context("no self-play file was given")?;
        let mut corpus = Self {
            paths: paths.to_vec(),
            lambda,
            variant: Reader::open(first).with_context(|| about(first))?.header.variant,
            training: Vec::new(),
            validation: Vec::new(),
            results: Results::default(),
            checksum: crc32fast::Hasher::new(),
        };
        corpus.checksum.update(&lambda.to_le_bytes());
        for (file, path) in (0..).zip(paths) {
            corpus.add(file, path).with_context(|| about(path))?;
        }
        ensure!(count(&corpus.training) > 0, "there are too few games to train on");
        Ok(corpus)
    }

    pub fn games(&self) -> usize {
        self.training.len() + self.validation.len()
    }

    pub fn positions(&self) -> usize {
        count(&self.training) + count(&self.validation)
    }

    fn add(&mut self, file: u32, path: &Path) -> anyhow::Result<()> {
        let mut reader = Reader::open(path)?;
        let variant = reader.header.variant;
        ensure!(variant == self.variant, "it holds {variant}, and the first file {}", self.variant);
        loop {
            let batch = reader.by_ref().take(GAMES_AT_ONCE).collect::<anyhow::Result<Vec<_>>>()?;
            if batch.is_empty() {
                return Ok(());
            }
            let replay = |stored: &Stored| {
                let record = stored.record()?;
                anyhow::Ok((samples(&record, self.lambda)?.len() as u32, record))
            };
            for (stored, game) in batch.iter().zip(batch.par_iter().map(replay).collect::<Vec<_>>()) {
                let (samples, record) = game?;
                let place = Place { file, offset: stored.offset, bytes: stored.bytes.len() as u32, samples };
                let is_held_out = record.index.is_multiple_of(VALIDATION_INTERVAL);
                if is_held_out { &mut self.validation } else { &mut self.training }.push(place);
                self.results.add(&record);
                // A record holds its own checksum, which would cancel its bytes out of a running one.
                self.checksum.update(&stored.checksum().to_le_bytes());
            }
        }
    }

    /// The samples of `games`, in windows of equal numbers of games.
    pub(crate) fn windows(&self, games: &[Place]) -> impl Iterator<Item = anyhow::Result<Vec<Sample>>> {
        let windows = count(games).div_ceil(WINDOW_SAMPLES).max(1);
        games.chunks(games.len().div_ceil(windows).max(1)).map(|games| self.read(games))
    }

    pub(crate) fn read(&self, games: &[Place]) -> anyhow::Result<Vec<Sample>> {
        let mut games = games.to_vec();
        games.sort_unstable();
        let mut window = Vec::with_capacity(count(&games));
        for neighbours in games.chunk_by(|one, next| one.file == next.file) {
            let path = &self.paths[neighbours[0].file as usize];
            self.read_from(path, neighbours, &mut window).with_context(|| about(path))?;
        }
        Ok(window)
    }

    fn read_from(&self, path: &Path, games: &[Place], window: &mut Vec<Sample>) -> anyhow::Result<()> {
        let mut file = File::open(path)?;
        for batch in games.chunks(GAMES_AT_ONCE) {
            let fetch = |place: &Place| {
                let mut bytes = vec![0; place.bytes as usize];
                file.seek(SeekFrom::Start(place.offset))?;
                file.read_exact(&mut bytes)?;
                Ok(Stored { variant: self.variant, offset: place.offset, bytes })
            };
            let batch = batch.iter().map(fetch).collect::<anyhow::Result<Vec<_>>>()?;
            let replay = |stored: &Stored| samples(&stored.record()?, self.lambda);
            window.extend(batch.par_iter().map(replay).collect::<anyhow::Result<Vec<_>>>()?.iter().flatten());
        }
        Ok(())
    }
}

/// The samples in `games`.
pub fn count(games: &[Place]) -> usize {
    games.iter().map(|game| game.samples as usize).sum()
}

fn about(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
