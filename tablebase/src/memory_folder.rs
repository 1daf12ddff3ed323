//! Builds and keeps the files of small tables in memory, for the static site, which has no folder.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dilaram_movegen::Position;

use crate::block::{self, Block};
use crate::indexing::Layout;
use crate::on_demand::{MAX_PIECES_BUILT, cost};
use crate::plan::staged;
use crate::{Error, Slice, Tables, Watch, file, generate};

/// One thread of a browser builds this many positions while a user waits. Any four pieces of shatranj fit.
const MAX_POSITIONS_BUILT: u64 = 25_000_000;

/// The contents of slices' files. A clone shares them.
#[derive(Clone, Default)]
pub struct MemoryFolder(HashMap<Slice, Arc<[u8]>>);

impl MemoryFolder {
    /// The names of the slices that play can reach from `position`, each after those that it leads to. There are
    /// none if the table is too large to build, or if the position has no table.
    pub fn names_for(position: &Position) -> Vec<String> {
        slices_for(position).iter().map(|slice| format!("{}/{}", slice.variant, slice.key())).collect()
    }

    /// Builds a slice from those that it leads to, which must be here. Returns the contents of its file.
    pub fn build(&self, name: &str) -> Result<Vec<u8>, Error> {
        let (slice, mut contents) = (slice_named(name)?, Vec::new());
        let watch = Watch { stop: &AtomicBool::new(false), progress: &|_| {} };
        let (counts, blocks) =
            generate::solve(&slice, &|other, number| self.read_block(other, number), watch)?;
        file::encode(&slice, counts, &blocks, &mut contents).map_err(Error::io(name.as_ref()))?;
        Ok(contents)
    }

    /// Refuses contents that are damaged, or that belong to another slice.
    pub fn insert(&mut self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let slice = slice_named(name)?;
        (0..block::count(Layout::new(&slice).len))
            .try_for_each(|number| compressed_block(contents, &slice, number).map(drop))?;
        self.0.insert(slice, contents.into());
        Ok(())
    }

    /// The tables for `position`, if all of their slices are here.
    pub fn tables_for(&self, position: &Position) -> Option<Tables> {
        let slices = slices_for(position);
        if slices.is_empty() || !slices.iter().all(|slice| self.0.contains_key(slice)) {
            return None;
        }
        let mut tables = Tables::open_for(position, Path::new("")).ok()?;
        tables.memory = Some(self.clone());
        Some(tables)
    }

    pub(crate) fn read_block(&self, slice: &Slice, number: usize) -> Result<Block, Error> {
        let contents = self.0.get(slice).ok_or_else(|| Error::Missing(slice.to_string()))?;
        let bytes = compressed_block(contents, slice, number)?;
        Block::decompress(&bytes).ok_or_else(|| Error::Damaged(slice.to_string().into()))
    }
}

fn slices_for(position: &Position) -> Vec<Slice> {
    let goal = Slice::of(position).ok().filter(|slice| slice.pieces.len() <= MAX_PIECES_BUILT);
    let slices = Vec::from_iter(staged(goal.into_iter()).into_iter().map(|(_, slice)| slice));
    let total: u64 = slices.iter().map(|slice| cost(slice, Layout::new(slice).len as u64)).sum();
    if total <= MAX_POSITIONS_BUILT { slices } else { Vec::new() }
}

fn slice_named(name: &str) -> Result<Slice, Error> {
    let parse = |(game, key): (&str, &str)| Slice::from_key(game.parse().ok()?, key.parse().ok()?);
    name.split_once('/').and_then(parse).ok_or_else(|| Error::Foreign(name.into()))
}

fn compressed_block(contents: &[u8], slice: &Slice, number: usize) -> Result<Vec<u8>, Error> {
    file::read_checked_from(Cursor::new(contents), slice.to_string().as_ref(), slice, number)
}
