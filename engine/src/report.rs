//! What a search reports while it runs, and what it answers.

use std::time::Duration;

use dilaram_movegen::{Position, Turn};

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// A win by mate, stalemate or baring in this many moves, or a loss if it is not positive.
    Mate(i32),
}

/// Whether a score is exact or only a limit on the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

/// One line of play, as a search finds it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    pub bound: Bound,
    /// The chances of a win, a draw and a loss, in thousandths. They follow [`Score::chances_of_turn`], but a line that
    /// ends in a draw or a repetition has 1000 for the draw, and a long analysis fades a lead that makes no progress.
    pub chances: [u32; 3],
    /// The score in the search's own units, which networks are trained on. The units may change between releases.
    pub value: i32,
    /// Never empty. It replays legally and does not go on past the end of the game.
    pub turns: Vec<Turn>,
    /// Over all threads.
    pub nodes: u64,
    pub time: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_full: u32,
    /// Positions that were found in the endgame tables.
    pub table_hits: u64,
}

impl Report {
    /// A line whose `value` is proved. Its length is given as its depth.
    pub(crate) fn of_certain_line(
        rank: usize,
        turns: Vec<Turn>,
        value: i32,
        position: &Position,
        time: Duration,
    ) -> Self {
        let (depth, score) = (turns.len() as u32, crate::score::for_users(value, position.variant()));
        let (bound, selective_depth) = (Bound::Exact, depth);
        Self {
            rank,
            depth,
            selective_depth,
            score,
            bound,
            chances: score.chances_of_line(position, &turns, value == crate::score::DRAW),
            value,
            turns,
            nodes: 0,
            time,
            hash_full: 0,
            table_hits: 0,
        }
    }

    /// This line, with the time and the counts of the search that made `other`.
    pub(crate) fn with_progress_of(&self, other: &Self) -> Self {
        let Self { nodes, time, hash_full, table_hits, .. } = *other;
        Self { nodes, time, hash_full, table_hits, ..self.clone() }
    }
}

/// What a search concluded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// `None` only if there is no legal turn.
    pub best: Option<Turn>,
    /// The reply expected to `best`.
    pub ponder: Option<Turn>,
    /// The last report of each line, best first. Empty only if there is no legal turn. If the search stopped
    /// before it had scored one, there is a line of depth 0 with the position's evaluation.
    pub lines: Vec<Report>,
    pub nodes: u64,
    /// Why an endgame table could not be read, if one could not. The search went on without tables.
    pub table_fault: Option<String>,
}
