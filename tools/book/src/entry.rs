//! What a book knows of one position from searching it.

use dilaram_movegen::Turn;
use dilaram_storage::{FormatError, take};

use crate::codec::{put_number, put_turn, take_list, take_number, take_turn};
use crate::key::Key;
use crate::value::{Value, WIN, is_decisive};

/// A move with the score that a search gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub turn: Turn,
    pub value: Value,
    pub depth: u8,
}

/// It holds no backed-up score. Those depend on the rest of the book, so storing them would make a kill or a
/// merge leave stale ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The nodes that the search was given for each candidate.
    pub nodes: u64,
    /// The best moves of one MultiPV search, best first. Empty if the position has not been searched.
    pub candidates: Vec<Candidate>,
    /// Whether the position has no other moves.
    pub is_complete: bool,
    /// Other moves that may lead to analysis: the user's own, and the candidates of replaced searches.
    pub links: Vec<Turn>,
}

impl Entry {
    pub fn is_searched(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// The most that the search thought any other move could be worth, if there are others.
    pub fn others(&self) -> Option<Value> {
        let last = self.candidates.last().filter(|_| !self.is_complete).map(|it| it.value);
        // A search scores one placement of a move, so refuting that proves nothing about the other placements.
        let placed = self.candidates.iter().rfind(|it| it.turn.steps().len() > 1 && !is_decisive(it.value));
        last.filter(|&value| !is_decisive(value)).or(last.max(placed.map(|it| it.value)))
    }

    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.candidates.iter().map(|candidate| &candidate.turn).chain(&self.links)
    }

    /// Keeps the better of two searches, and the moves of both. The order of merging makes no difference.
    pub fn merge(&mut self, mut other: Self) {
        let rank = |entry: &Self| {
            let lines = entry.candidates.iter().map(|it| (it.depth, it.value, turn_order(&it.turn)));
            (entry.nodes, entry.candidates.len(), lines.collect::<Vec<_>>())
        };
        if rank(&other) > rank(self) {
            std::mem::swap(self, &mut other);
        }
        self.links.extend(other.turns().cloned());
        self.links.retain(|link| self.candidates.iter().all(|candidate| candidate.turn != *link));
        self.links.sort_by_cached_key(turn_order);
        self.links.dedup();
    }

    pub fn write(&self, key: Key, out: &mut Vec<u8>) {
        out.extend(key.0);
        put_number(out, self.nodes);
        out.push(self.is_complete.into());
        put_number(out, self.candidates.len() as u64);
        for candidate in &self.candidates {
            put_turn(out, &candidate.turn);
            out.extend(candidate.value.to_le_bytes());
            out.push(candidate.depth);
        }
        put_number(out, self.links.len() as u64);
        self.links.iter().for_each(|link| put_turn(out, link));
    }

    pub fn read(bytes: &mut &[u8]) -> Result<(Key, Self), FormatError> {
        let (key, nodes, is_complete) = (Key(take(bytes)?), take_number(bytes)?, take(bytes)? != [0]);
        let candidates = take_list(bytes, |bytes| {
            let (turn, value, [depth]) =
                (take_turn(bytes)?, Value::from_le_bytes(take(bytes)?), take(bytes)?);
            (-WIN..=WIN)
                .contains(&value)
                .then_some(Candidate { turn, value, depth })
                .ok_or(FormatError::Damaged)
        })?;
        Ok((key, Self { nodes, candidates, is_complete, links: take_list(bytes, take_turn)? }))
    }
}

fn turn_order(turn: &Turn) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_turn(&mut bytes, turn);
    bytes
}
