//! Data generation: the engine plays itself, and each game is appended to a file as it ends.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};
use dilaram_arena::{Balance, Openings};
use dilaram_engine::internal::EngineExt;
use dilaram_movegen::Position;
use dilaram_storage::AppendFile;
use dilaram_tablebase::Tables;

use crate::game_file::{Checksums, GameReader, Header};
use crate::play::{engine, in_parallel, play};
use crate::random_endings::random_ending;

pub struct SelfPlay {
    /// The random openings begin from each of these in turn. There is at least one, and all are of one variant.
    pub starts: Vec<Position>,
    /// Whether the games begin from random endings made of those positions' pieces, and not from openings.
    pub from_endings: bool,
    /// A game that reaches a position of these ends with their result.
    pub tables: Option<Tables>,
    pub seed: u64,
    /// The soft node limit for each move.
    pub nodes: u64,
    /// Plays in place of the built-in network.
    pub network: Option<PathBuf>,
    pub threads: usize,
}

/// Whether the games that a file already held could be checked against the options.
#[derive(PartialEq, Eq)]
pub enum FileCheck {
    Checked,
    /// A file of version 1 names neither its start nor its network.
    Unchecked,
}

/// Why the games in a file cannot be mixed with those that were asked for.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("it was made with --variant {} --seed {} --nodes {}", .0.variant, .0.seed, .0.nodes)]
    Options(Header),
    #[error("its games begin from another start, or were adjudicated by other tables")]
    Start,
    #[error("its games were played with another network")]
    Network,
}

impl SelfPlay {
    /// Plays those games of `indices` that the file does not hold yet. `on_game` is called for every game,
    /// old or new, with its number of positions.
    pub fn run(
        &self,
        path: &Path,
        indices: impl Iterator<Item = u64> + Send,
        on_open: impl FnOnce(FileCheck),
        on_game: &(dyn Fn(usize) + Sync),
    ) -> anyhow::Result<()> {
        // A bad network must be refused before a file is made.
        let header = self.header()?;
        let about = || format!("cannot add to {}", path.display());
        let mut file = AppendFile::open(path).with_context(about)?;
        let (check, done) = resume(&mut file, header).with_context(about)?;
        on_open(check);
        done.values().copied().for_each(on_game);

        let file = Mutex::new(file);
        let new_player = || Ok(([engine(self.network.as_deref(), header.variant)?], self.openings()));
        let missing = indices.filter(|index| !done.contains_key(index));
        in_parallel(self.threads, missing, new_player, |(engine, openings), index| {
            let start = match self.from_endings {
                true => random_ending(self.starts[0], self.seed, index, &mut engine[0]),
                false => *openings.opening(index).position(),
            };
            let record = play(engine, start, &[self.nodes], index, self.tables.as_ref())?;
            let mut file = file.lock().map_err(|_| anyhow!("another thread failed"))?;
            file.append(&record.to_bytes()).with_context(about)?;
            on_game(record.turns.len());
            Ok(())
        })?;
        file.into_inner().map_err(|_| anyhow!("another thread failed"))?.sync().with_context(about)
    }

    /// The number of positions in each game of a file that this self-play made, by the game's index.
    pub(crate) fn games_in(&self, path: &Path) -> anyhow::Result<HashMap<u64, usize>> {
        let header = self.header()?;
        let games = GameReader::open(path).and_then(|mut reader| games(&mut reader, header));
        games.with_context(|| format!("cannot use {}", path.display()))
    }

    pub(crate) fn openings(&self) -> Openings {
        Openings::from_each(self.starts.clone(), self.seed, Balance::Varied)
    }

    fn header(&self) -> anyhow::Result<Header> {
        let variant = self.starts[0].variant();
        let network = engine(self.network.as_deref(), variant)?.network(variant);
        let kind = self.from_endings.then(|| "endings".into());
        let tables = self.tables.iter().flat_map(|tables| tables.slices(variant).map(ToString::to_string));
        let starts: String = self.starts.iter().map(Position::fen).chain(kind).chain(tables).collect();
        let checksums = Checksums {
            starts: crc32fast::hash(starts.as_bytes()),
            network: network.map_or(0, |network| network.checksum()),
        };
        Ok(Header { variant, seed: self.seed, nodes: self.nodes, checksums: Some(checksums) })
    }
}

/// Writes the header or drops a half-written last game, and returns the games that the file holds.
fn resume(file: &mut AppendFile, header: Header) -> anyhow::Result<(FileCheck, HashMap<u64, usize>)> {
    if file.size()? == 0 {
        file.append(&header.to_bytes())?;
    }
    let mut reader = GameReader::new(file.read()?)?;
    let done = games(&mut reader, header)?;
    let (valid_bytes, checksums) = (reader.valid_bytes, reader.header.checksums);
    file.truncate(valid_bytes)?;
    Ok((checksums.map_or(FileCheck::Unchecked, |_| FileCheck::Checked), done))
}

/// The number of positions in each game by its index, provided that the header matches `wanted`.
fn games(
    reader: &mut GameReader<impl std::io::BufRead>,
    wanted: Header,
) -> anyhow::Result<HashMap<u64, usize>> {
    let Header { variant, seed, nodes, checksums } = reader.header;
    ensure!(
        (variant, seed, nodes) == (wanted.variant, wanted.seed, wanted.nodes),
        Mismatch::Options(reader.header)
    );
    if let Some((found, wanted)) = checksums.zip(wanted.checksums) {
        ensure!(found.starts == wanted.starts, Mismatch::Start);
        ensure!(found.network == wanted.network, Mismatch::Network);
    }
    reader.map(|stored| stored?.record().map(|record| (record.index, record.turns.len()))).collect()
}
