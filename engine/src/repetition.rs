//! Repetition detection.

use dilaram_movegen::Game;
use dilaram_movegen::internal::{GameExt, PositionExt, VariantExt};

use crate::params::MAX_HEIGHT;

const FILTER_SLOTS: usize = 4096;

/// The Zobrist keys of the game's positions and of the line being searched.
pub struct KeyHistory {
    keys: Vec<u64>,
    /// Counts the keys by their low bits. This shows that most positions are new without a scan, which in
    /// shatranj could be 140 plies long.
    filter: Box<[u16; FILTER_SLOTS]>,
    /// Where the root's key is, once a step has been made from it.
    root: usize,
    /// Keys before this lie behind a null move, and do not count.
    floor: usize,
}

impl KeyHistory {
    pub fn new() -> Self {
        Self { keys: Vec::new(), filter: Box::new([0; FILTER_SLOTS]), root: 0, floor: 0 }
    }

    pub fn reset(&mut self, game: &Game) {
        while !self.keys.is_empty() {
            self.pop();
        }
        let mut earlier = &game.repeatable()[..game.repeatable().len() - 1];
        // A game that goes on past the half-move clock's limit must not make each search slower than the last.
        let limit = game.position().variant().settings().clock_limit;
        if game.position().board().clock() > limit {
            earlier = &earlier[earlier.len().saturating_sub(limit.into())..];
        }
        self.keys.reserve(earlier.len() + MAX_HEIGHT + 1);
        earlier.iter().for_each(|position| self.push(position.board().key()));
        (self.root, self.floor) = (earlier.len(), 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SLOTS] += 1;
        self.keys.push(key);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.filter[key as usize % FILTER_SLOTS] -= 1;
        }
    }

    /// Hides the keys so far, for a null move. Give what is returned to [`KeyHistory::reveal`].
    #[inline(always)]
    pub fn hide(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.keys.len())
    }

    #[inline(always)]
    pub fn reveal(&mut self, floor: usize) {
        self.floor = floor;
    }

    /// Whether `key` occurs for the third time, or for the second since the root, because a side that could
    /// repeat a position once can repeat it again.
    #[inline(always)]
    pub fn is_repetition(&self, key: u64) -> bool {
        if self.filter[key as usize % FILTER_SLOTS] == 0 {
            return false;
        }
        let mut earlier = (self.floor..self.keys.len()).rev().filter(|&index| self.keys[index] == key);
        earlier.next().is_some_and(|index| index > self.root || earlier.next().is_some())
    }
}
