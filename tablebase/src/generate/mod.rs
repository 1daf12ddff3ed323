//! Builds one slice by retrograde analysis, from the files of the slices that it leads to.
//!
//! The slice is solved one layer, or placement of the pawns, at a time. A *plain* move stays in the layer: it
//! moves one piece other than a pawn and changes nothing else. Every other move is an *exit* to a position
//! whose value is already known. A forward pass counts each position's plain moves and looks up its exits.
//! Results then propagate backwards, once for the runs and once for the distances.

mod forward_pass;
mod retrograde;
mod unmove;

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use dilaram_movegen::{Kind, Square};
use rayon::prelude::*;

use self::forward_pass::{ForwardPass, ILLEGAL};
use crate::block::{self, Block, Code, Plane, UNUSED};
use crate::counts::Counts;
use crate::file::{self, Owner};
use crate::indexing::Layout;
use crate::slice_map::{SliceMap, Store};
use crate::value::{Value, plies};
use crate::{Error, Slice};

/// The bytes that a build needs per position of the slice, and per position of the layer being solved.
const SLICE_BYTES: u64 = 5;
const LAYER_BYTES: u64 = 11;

/// Lets the caller follow a build's progress and stop it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Set it to end the build soon with [`Error::Stopped`]. Finished slices are kept.
    pub stop: &'a AtomicBool,
    /// Called with the number of positions done since the last call.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Watch<'_> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// An estimate of the most bytes that [`build`] takes.
pub fn memory(slice: &Slice) -> u64 {
    let layout = Layout::new(slice);
    let successors: u64 = slice.successors().iter().map(|next| Layout::new(next).len as u64).sum();
    SLICE_BYTES * layout.len as u64 + LAYER_BYTES * layout.layer_len() as u64 + 2 * successors
}

pub fn build(slice: &Slice, folder: &Path, owner: Owner, watch: Watch) -> Result<(), Error> {
    let (counts, blocks) = solve(slice, &|other, number| file::read_block(folder, other, number), watch)?;
    file::write(folder, owner, slice, counts, &blocks)
}

/// Reads a block of a slice that has been built.
type ReadBlock<'a> = &'a (dyn Fn(&Slice, usize) -> Result<Block, Error> + Sync);

/// The slice's counts and its compressed blocks.
pub fn solve(
    slice: &Slice,
    read_block: ReadBlock,
    watch: Watch,
) -> Result<([Counts; 2], Vec<Vec<u8>>), Error> {
    let slice_map = SliceMap::new(slice.rules(), slice.reachable());
    let layout = &slice_map.slices[0].1;
    let mut builder = Builder {
        slice,
        layout,
        slice_map: &slice_map,
        code: Code::of(slice_map.rules.settings),
        watch,
        read_block,
        blocks: slice_map.slices.iter().map(|_| OnceLock::new()).collect(),
        distances: vec![0; layout.len],
        runs: vec![0; layout.len],
    };
    // A Transchess transport is an exit that leads back into the slice. It first counts as a draw. Each
    // further round allows one more transport, until no value changes.
    while builder.solve_layers()? && slice.has_transports() {
        builder.watch.progress = &|_| {};
    }
    layout.misordered().for_each(|indices| builder.distances[indices].fill(UNUSED));
    let counts = builder.count_results();
    layout.reflected().for_each(|indices| builder.distances[indices].fill(UNUSED));
    let blocks: Vec<_> =
        (0..block::count(layout.len)).into_par_iter().map(|it| builder.compress(it)).collect();
    watch.check()?;
    Ok((counts, blocks))
}

struct Builder<'a> {
    slice: &'a Slice,
    layout: &'a Layout,
    /// The slice being built comes first.
    slice_map: &'a SliceMap,
    code: Code,
    watch: Watch<'a>,
    read_block: ReadBlock<'a>,
    /// The blocks of the other slices that exits have led to.
    blocks: Vec<OnceLock<Vec<OnceLock<Block>>>>,
    distances: Vec<u16>,
    runs: Vec<u16>,
}

impl Builder<'_> {
    /// Returns whether any value changed.
    fn solve_layers(&mut self) -> Result<bool, Error> {
        let (len, limit) = (self.layout.layer_len(), self.slice_map.rules.settings.clock_limit);
        let mut changed = false;
        for start in (0..self.layout.len).step_by(len) {
            let ForwardPass { mut moves, mut distances, mut runs } = self.forward_pass(start)?;
            if distances == runs {
                runs = self.propagate(start, moves, runs)?;
                distances.copy_from_slice(&runs);
            } else {
                runs = self.propagate(start, moves.clone(), runs)?;
                // No win may pass through a position that the clock draws.
                for ((moves, distance), &run) in moves.iter_mut().zip(&mut distances).zip(&runs) {
                    if run != ILLEGAL && plies(run) > limit {
                        (*moves, *distance) = (0, 0);
                    }
                }
                distances = self.propagate(start, moves, distances)?;
            }
            let stored = self.distances[start..].iter_mut().zip(&mut self.runs[start..]);
            for (stored, (distance, run)) in stored.zip(distances.into_iter().zip(runs)) {
                let numbers = match run {
                    ILLEGAL => (UNUSED, 0),
                    _ => self.code.numbers(Value { distance, run }.within(limit)),
                };
                changed |= (*stored.0, *stored.1) != numbers;
                (*stored.0, *stored.1) = numbers;
            }
        }
        Ok(changed)
    }

    fn compress(&self, number: usize) -> Vec<u8> {
        let start = number / 2 * block::LEN;
        let distances = self.distances[start..].iter();
        if number == block::number(Plane::Distance, start) {
            return block::compress(distances.copied());
        }
        let has_run = |distance| distance > 1 && distance != UNUSED;
        let runs = distances.zip(&self.runs[start..]);
        block::compress(runs.map(|(&distance, &run)| if has_run(distance) { run } else { UNUSED }))
    }

    fn count_results(&self) -> [Counts; 2] {
        let Layout { lead, folds, .. } = self.layout;
        let mut counts = [Counts::default(); 2];
        for indices in self.layout.spans(*lead) {
            let start = indices.start;
            let (side, squares) = self.layout.position(start);
            let is_folded_here = |square: &Square| folds[square.index()].square(*square) == squares[*lead];
            let images = Square::all().filter(is_folded_here).count() as u64;
            let (distances, runs) = (&self.distances[indices.clone()], &self.runs[indices]);
            counts[side as usize].add(self.code, start, distances, runs, images);
        }
        counts
    }

    fn is_pawn(&self, piece: usize) -> bool {
        self.slice.pieces[piece].kind() == Kind::Pawn
    }
}

impl Store for Builder<'_> {
    #[inline]
    fn read(&self, slice: usize, index: usize, plies_left: u16) -> Result<Value, Error> {
        self.code.value(plies_left, |plane| {
            if slice == 0 {
                return Ok(if plane == Plane::Run { self.runs[index] } else { self.distances[index] });
            }
            let (other, layout) = &self.slice_map.slices[slice];
            let blocks = || (0..block::count(layout.len)).map(|_| OnceLock::new()).collect();
            let number = block::number(plane, index);
            let cell = &self.blocks[slice].get_or_init(blocks)[number];
            if let Some(block) = cell.get() {
                return Ok(block.get(index));
            }
            let block = (self.read_block)(other, number)?;
            Ok(cell.get_or_init(|| block).get(index))
        })
    }
}
