//! Looks a position up in one segment, reading only the pages that it needs.

use dilaram_movegen::pgn::Record;
use dilaram_movegen::{Turn, Variant};
use dilaram_storage::FormatError;

use super::{FoundGame, Results, Row, record};
use crate::key::{Key, stable_hash};
use crate::source::Pages;

const FINGERPRINTS_OFFSET: u64 = 8;

#[derive(Clone)]
pub struct Segment {
    pub pages: Pages,
    pub game_count: u64,
    row_count: u64,
    variant: Variant,
}

impl Segment {
    pub fn open(pages: Pages, variant: Variant) -> Result<Self, FormatError> {
        let counts = u64::from_le_bytes(pages.array(0)?);
        Ok(Self { pages, game_count: counts & u64::from(u32::MAX), row_count: counts >> 32, variant })
    }

    fn offsets_offset(&self) -> u64 {
        FINGERPRINTS_OFFSET + 8 * self.game_count
    }

    fn row_offset(&self, row: u64) -> u64 {
        self.offsets_offset() + 4 * (self.game_count + 1) + Row::BYTES as u64 * row
    }

    pub fn fingerprints(&self) -> Result<Vec<u64>, FormatError> {
        let bytes = self.pages.read(FINGERPRINTS_OFFSET, 8 * self.game_count)?;
        Ok(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
    }

    pub fn game(&self, index: u64) -> Result<Record, FormatError> {
        let [a, b, c, d, end @ ..] = self.pages.array::<8>(self.offsets_offset() + 4 * index)?;
        let [start, end] = [[a, b, c, d], end].map(|bytes| u64::from(u32::from_le_bytes(bytes)));
        let length = end.checked_sub(start).ok_or(FormatError::Damaged)?;
        record::read(&self.pages.read(self.row_offset(self.row_count) + start, length)?, self.variant)
    }

    /// The first row from `low` on whose hash is not `is_before` the one sought.
    fn partition_point(&self, mut low: u64, is_before: impl Fn(u64) -> bool) -> Result<u64, FormatError> {
        let mut high = self.row_count;
        while low < high {
            let middle = low.midpoint(high);
            if is_before(Row::read(self.pages.array(self.row_offset(middle))?).hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }

    fn rows(&self, key: Key) -> Result<Vec<Row>, FormatError> {
        let hash = stable_hash(&key.0);
        let first = self.partition_point(0, |other| other < hash)?;
        let end = self.partition_point(first, |other| other == hash)?;
        let bytes = self.pages.read(self.row_offset(first), Row::BYTES as u64 * (end - first))?;
        Ok(bytes.as_chunks().0.iter().copied().map(Row::read).collect())
    }

    /// Replays a game up to the position. `None` if it reached only another position with the same hash.
    fn replay(&self, row: Row, key: Key) -> Result<Option<FoundGame>, FormatError> {
        let record = self.game(row.game().into())?;
        let (mut position, mut ply) = (record.start, 0);
        while Key::of(&position) != key {
            let next = record.moves.nodes.get(ply).and_then(|node| position.play(&node.turn).ok());
            let Some(next) = next else { return Ok(None) };
            (position, ply) = (next, ply + 1);
        }
        Ok(Some(FoundGame { record, ply }))
    }

    /// The moves that were played in a position, and `None` for the games that ended there.
    pub fn moves(&self, key: Key) -> Result<Vec<(Option<Turn>, Results)>, FormatError> {
        let mut moves = Vec::new();
        for rows in self.rows(key)?.chunk_by(|one, other| one.turn == other.turn) {
            if let Some(FoundGame { record, ply }) = self.replay(rows[0], key)? {
                let mut results = Results::default();
                rows.iter().for_each(|row| results.count(row.result()));
                moves.push((record.moves.nodes.get(ply).map(|node| node.turn.clone()), results));
            }
        }
        Ok(moves)
    }

    /// The games that reached a position, the last added first.
    pub fn games(&self, key: Key) -> impl Iterator<Item = Result<FoundGame, FormatError>> {
        let (mut rows, fault) = match self.rows(key) {
            Ok(rows) => (rows, None),
            Err(error) => (Vec::new(), Some(Err(error))),
        };
        rows.sort_unstable_by_key(|row| row.game());
        fault
            .into_iter()
            .chain(rows.into_iter().rev().filter_map(move |row| self.replay(row, key).transpose()))
    }
}
