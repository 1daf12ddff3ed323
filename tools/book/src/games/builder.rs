//! Gathers games into segments of a bounded size, so that any number can be added in the same memory.

use std::collections::{HashMap, HashSet};

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Game, Position, Turn};
use dilaram_storage::FormatError;

use super::{Row, record, verdict_code};
use crate::key::{Key, stable_hash};
use crate::{Added, Book, file};

const MAX_GAMES: usize = 1 << (u16::BITS - Row::RESULT_BITS);
const MAX_ROWS: usize = 1 << 21;
const MAX_GAME_BYTES: usize = 1 << 25;
/// Leaves numbers for the moves of one more game.
const MAX_TURNS: usize = Row::NO_TURN as usize - Game::MAX_TURNS;

pub struct SegmentBuilder {
    pub added: Added,
    usual_start: Position,
    /// The fingerprints of all the book's games.
    known: HashSet<u64>,
    fingerprints: Vec<u64>,
    offsets: Vec<u32>,
    rows: Vec<Row>,
    games: Vec<u8>,
    turns: HashMap<Turn, u16>,
}

impl SegmentBuilder {
    pub fn new(book: &Book) -> Result<Self, FormatError> {
        let mut known = HashSet::new();
        for segment in &book.segments {
            known.extend(segment.fingerprints()?);
        }
        Ok(Self {
            added: Added::default(),
            usual_start: Position::start(book.variant()),
            known,
            fingerprints: Vec::new(),
            offsets: Vec::new(),
            rows: Vec::new(),
            games: Vec::new(),
            turns: HashMap::new(),
        })
    }

    /// Adds a game, and returns the block of a segment if that fills it.
    pub fn add(&mut self, record: &Record) -> Option<Vec<u8>> {
        if record.start.variant() != self.usual_start.variant() {
            self.added.of_other_games += 1;
            return None;
        }
        let offset = self.games.len();
        let fingerprint = record::write(record, &self.usual_start, &mut self.games);
        if !self.known.insert(fingerprint) {
            self.games.truncate(offset);
            self.added.duplicates += 1;
            return None;
        }
        self.index(record);
        self.fingerprints.push(fingerprint);
        self.offsets.push(offset as u32);
        self.added.games += 1;
        let is_full = self.fingerprints.len() == MAX_GAMES
            || self.rows.len() >= MAX_ROWS
            || self.games.len() >= MAX_GAME_BYTES
            || self.turns.len() >= MAX_TURNS;
        if is_full { self.finish() } else { None }
    }

    fn index(&mut self, record: &Record) {
        let game = (self.fingerprints.len() as u16) << Row::RESULT_BITS;
        let game_and_result = game | u16::from(verdict_code(record.result));
        let (mut position, mut rows) = (record.start, Vec::new());
        let row = |position: &Position, turn| Row {
            hash: stable_hash(&Key::of(position).0),
            turn,
            game_and_result,
        };
        for node in record.moves.nodes.iter().take(Game::MAX_TURNS) {
            let Ok(next) = position.play(&node.turn) else { break };
            let unused = self.turns.len() as u16;
            rows.push(row(&position, *self.turns.entry(node.turn.clone()).or_insert(unused)));
            position = next;
        }
        rows.push(row(&position, Row::NO_TURN));
        // A game that repeats a position counts once, with the move that it played there first.
        rows.sort_by_key(|row| row.hash);
        rows.dedup_by_key(|row| row.hash);
        self.rows.extend(rows);
    }

    /// The block of the games that have been added since the last one, if there are any.
    pub fn finish(&mut self) -> Option<Vec<u8>> {
        if self.fingerprints.is_empty() {
            return None;
        }
        self.rows.sort_unstable();
        self.offsets.push(self.games.len() as u32);
        self.turns.clear();
        let counts = [self.fingerprints.len(), self.rows.len()];
        let mut contents: Vec<u8> =
            counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()).collect();
        contents.extend(self.fingerprints.drain(..).flat_map(u64::to_le_bytes));
        contents.extend(self.offsets.drain(..).flat_map(u32::to_le_bytes));
        self.rows.drain(..).for_each(|row| row.write(&mut contents));
        contents.append(&mut self.games);
        Some(file::block(file::GAMES, &contents))
    }
}
