//! Retrograde analysis of one layer. A position is won as soon as one move leads to a loss, and lost when
//! the last of its moves is found to lead to a win.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicU8};

use rayon::prelude::*;

use super::Builder;
use super::forward_pass::ILLEGAL;
use super::unmove::Unmoves;
use crate::Error;
use crate::value::{Score, plies, score};

/// Atomic updates are slow, so threads share a layer only if it has at least this many positions. Smaller
/// slices are built in parallel with each other instead.
const SHARED_LAYER: usize = 1 << 23;
/// Positions in one task.
const CHUNK: usize = 1 << 12;
/// An upper bound on the un-moves of one position.
const MOST_ORIGINS: usize = 128;

/// The positions to be dealt with at one distance.
#[derive(Clone, Default)]
struct Queue {
    losses: Vec<u32>,
    wins: Vec<u32>,
    /// Won by an exit, unless a plain move has won sooner.
    exits: Vec<u32>,
}

#[derive(Default)]
struct Queues(Vec<Queue>);

impl Queues {
    fn at(&mut self, plies: u16) -> &mut Queue {
        let plies = usize::from(plies);
        if self.0.len() <= plies {
            self.0.resize(plies + 1, Queue::default());
        }
        &mut self.0[plies]
    }
}

struct Layer<'a> {
    unmoves: Unmoves<'a>,
    /// The moves not yet known to lose, or 0 once the position is settled.
    open_moves: Vec<AtomicU8>,
    /// The best exit's score, until the position is settled.
    scores: Vec<AtomicI16>,
    is_shared: bool,
}

impl Builder<'_> {
    /// Given each position's count of plain moves and its best exit, returns its score with best play.
    pub(super) fn propagate(
        &self,
        start: usize,
        mut moves: Vec<u8>,
        exits: Vec<Score>,
    ) -> Result<Vec<Score>, Error> {
        let mut queues = Queues::default();
        for (index, (moves, &exit)) in (0..).zip(moves.iter_mut().zip(&exits)) {
            if exit > 0 {
                queues.at(plies(exit)).exits.push(index);
            } else if exit < 0 && exit != ILLEGAL && *moves == 0 {
                queues.at(plies(exit)).losses.push(index);
            }
            // An exit that does not lose counts as one more open move, so the position can never be lost.
            *moves += u8::from(exit > 0 || exit == 0 && *moves > 0);
        }
        let layer = Layer {
            unmoves: Unmoves::new(self, start),
            is_shared: moves.len() >= SHARED_LAYER && rayon::current_num_threads() > 1,
            open_moves: moves.into_iter().map(AtomicU8::new).collect(),
            scores: exits.into_iter().map(AtomicI16::new).collect(),
        };

        let mut now = 0;
        while usize::from(now) < queues.0.len() {
            let Queue { losses, mut wins, exits } = mem::take(queues.at(now));
            wins.extend(exits.into_iter().filter(|&index| layer.settle(index as usize)));
            for index in self.gather(&layer, &losses, Layer::winners)?.into_iter().flatten() {
                layer.scores[index as usize].store(score(1, now + 1), Relaxed);
                queues.at(now + 1).wins.push(index);
            }
            for index in self.gather(&layer, &wins, Layer::losers)?.into_iter().flatten() {
                let longest = layer.scores[index as usize].load(Relaxed).max(score(-1, now + 1));
                layer.scores[index as usize].store(longest, Relaxed);
                queues.at(plies(longest)).losses.push(index);
            }
            now += 1;
        }
        let settled = layer.scores.into_iter().zip(layer.open_moves);
        Ok(settled
            .map(|(score, open_moves)| if open_moves.into_inner() == 0 { score.into_inner() } else { 0 })
            .collect())
    }

    fn gather<'a>(
        &self,
        layer: &Layer<'a>,
        indices: &[u32],
        find: fn(&Layer<'a>, &[u32]) -> Vec<u32>,
    ) -> Result<Vec<Vec<u32>>, Error> {
        let task = |chunk| self.watch.check().map(|()| find(layer, chunk));
        if layer.is_shared {
            indices.par_chunks(CHUNK).map(task).collect()
        } else {
            indices.chunks(CHUNK).map(task).collect()
        }
    }
}

impl Layer<'_> {
    /// Settles the positions that have a move to one of `losses`.
    fn winners(&self, losses: &[u32]) -> Vec<u32> {
        self.origins(losses, |origin| self.settle(origin))
    }

    /// Settles the positions whose last open move leads to one of `wins`.
    fn losers(&self, wins: &[u32]) -> Vec<u32> {
        self.origins(wins, |origin| self.lower(origin, |open_moves| open_moves.saturating_sub(1)) == 1)
    }

    #[inline(always)]
    fn origins(&self, indices: &[u32], is_settled_now: impl Fn(usize) -> bool) -> Vec<u32> {
        let (mut settled, mut len) = (Vec::new(), 0);
        for &index in indices {
            if settled.len() < len + MOST_ORIGINS {
                settled.resize(len + 4 * MOST_ORIGINS, 0);
            }
            self.unmoves.visit(
                index as usize,
                #[inline(always)]
                |origin| {
                    // Always write, because a branch here would be unpredictable.
                    settled[len] = origin as u32;
                    len += usize::from(is_settled_now(origin));
                },
            );
        }
        settled.truncate(len);
        settled
    }

    /// Returns whether the position was still open.
    #[inline(always)]
    fn settle(&self, index: usize) -> bool {
        self.lower(index, |_| 0) > 0
    }

    /// Updates a position's count of open moves, and returns the previous count.
    #[inline(always)]
    fn lower(&self, index: usize, lower: impl Fn(u8) -> u8) -> u8 {
        let cell = &self.open_moves[index];
        if self.is_shared {
            return cell
                .fetch_update(Relaxed, Relaxed, |open_moves| (open_moves > 0).then(|| lower(open_moves)))
                .unwrap_or(0);
        }
        let open_moves = cell.load(Relaxed);
        cell.store(lower(open_moves), Relaxed);
        open_moves
    }
}
