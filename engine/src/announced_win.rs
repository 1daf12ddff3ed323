//! The win that a search announced, kept for the searches that follow it in the same game.
//!
//! The transposition table may lose the proof of a long win, and a later search may then not find it again.

use dilaram_movegen::internal::GameExt;
use dilaram_movegen::{Game, Position, Turn};

use crate::score::{self, WIN};
use crate::search::RootMove;
use crate::{Bound, Report};

pub struct AnnouncedWin {
    /// The positions that could repeat, then those in which the later `turns` are played.
    positions: Vec<Position>,
    turns: Vec<Turn>,
    score: i32,
}

impl AnnouncedWin {
    pub fn of(game: &Game, line: &Report) -> Option<Self> {
        let is_win = score::is_win(line.value) && line.bound == Bound::Exact;
        if !is_win || line.turns.len() as i32 > WIN - line.value {
            return None;
        }
        let mut positions = game.repeatable().to_vec();
        for turn in &line.turns[..line.turns.len() - 1] {
            positions.push(positions.last()?.play(turn).ok()?);
        }
        Some(Self { positions, turns: line.turns.clone(), score: line.value })
    }

    /// If `game` has followed the winning line, puts its next move first, with the rest of the line and its score.
    pub fn resume(&self, game: &Game, moves: &mut [RootMove]) -> Option<()> {
        let root = self.positions.len() - self.turns.len();
        let mut own_plies = (0..self.turns.len()).step_by(2);
        let ply = own_plies.find(|ply| self.positions[..=root + ply].ends_with(game.repeatable()))?;
        RootMove::put_first(moves, &self.turns[ply..], self.score + ply as i32, 1)
    }
}
