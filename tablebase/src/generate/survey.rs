//! The one forward look at each position of a layer: how many plain moves it has, and its best exit.

use dilaram_movegen::Color;
use dilaram_movegen::internal::{Bitboard, Board};
use foldhash::HashMap;
use rayon::prelude::*;

use super::Builder;
use crate::Error;
use crate::laws::Moves;
use crate::layout::Squares;
use crate::value::{Score, Value};

pub const ILLEGAL: Score = Score::MIN;
/// Positions in one task.
const CHUNK: usize = 1 << 14;

/// By index within the layer. A position with no exit has the scores of a lost game.
pub struct Survey {
    pub moves: Vec<u8>,
    pub distances: Vec<Score>,
    pub runs: Vec<Score>,
}

impl Builder<'_> {
    pub(super) fn survey(&self, start: usize) -> Result<Survey, Error> {
        let len = self.layout.layer_len();
        let mut survey =
            Survey { moves: vec![0; len], distances: vec![ILLEGAL; len], runs: vec![ILLEGAL; len] };
        let Survey { moves, distances, runs } = &mut survey;
        let chunks =
            (moves.par_chunks_mut(CHUNK), distances.par_chunks_mut(CHUNK), runs.par_chunks_mut(CHUNK));
        chunks.into_par_iter().enumerate().try_for_each(|(chunk, (moves, distances, runs))| {
            self.watch.check()?;
            (self.watch.progress)(moves.len() as u64);
            self.survey_chunk(start + chunk * CHUNK, moves, distances, runs)
        })?;
        Ok(survey)
    }

    fn survey_chunk(
        &self,
        start: usize,
        counts: &mut [u8],
        distances: &mut [Score],
        runs: &mut [Score],
    ) -> Result<(), Error> {
        let last = &self.layout.axes[self.layout.last];
        let paired: Vec<usize> = (0..self.slice.pieces.len())
            .filter(|&piece| self.slice.is_paired(self.slice.pieces[piece]))
            .collect();
        let mut scout =
            Scout { builder: self, moves: Moves::listing(Bitboard::EMPTY), turns: HashMap::default() };
        for row in (0..counts.len()).step_by(last.squares.len()) {
            let (side, mut squares) = self.layout.position(start + row);
            let Some(others) = self.layout.board(side, &squares, Some(self.layout.last)) else { continue };
            for (index, &square) in (row..).zip(&last.squares) {
                if others.occupied().has(square) {
                    continue;
                }
                let mut board = others;
                board.add_piece(last.piece, square);
                if self.atlas.rules.is_legal(&board) {
                    squares[self.layout.last] = square;
                    scout.moves.chosen = self.doubtful_pieces(&board, &squares, &paired);
                    let (count, exit) = scout.look(&board)?;
                    (counts[index], distances[index], runs[index]) = (count, exit.distance, exit.run);
                }
            }
        }
        Ok(())
    }

    /// The pieces whose quiet moves may not be plain, through an effect or through a check that takes a leap.
    fn doubtful_pieces(&self, board: &Board, squares: &Squares, paired: &[usize]) -> Bitboard {
        let all = Bitboard::FULL.when(self.atlas.rules.check_takes_leap && board.has_leap(!board.side()));
        paired.iter().fold(all, |pieces, &piece| pieces | Bitboard::of(squares[piece]))
    }
}

struct Scout<'a> {
    builder: &'a Builder<'a>,
    moves: Moves,
    /// The values of unfinished turns, by key. Many moves lead to each.
    turns: HashMap<u64, Value>,
}

impl Scout<'_> {
    fn look(&mut self, board: &Board) -> Result<(u8, Value), Error> {
        let (builder, laws) = (self.builder, &self.builder.atlas.rules.laws);
        let value = |next: &Board| {
            // After a reset, the run that follows does not matter.
            let room = if next.clock() == 0 { u16::MAX } else { 0 };
            builder.atlas.value(builder, next, room)?.ok_or_else(|| Error::Missing(builder.slice.to_string()))
        };
        laws.generate(board, &mut self.moves);
        let (mut plain, mut best) = (self.moves.counted as u8, Value::LOST);
        if plain == 0 && self.moves.listed.is_empty() {
            return Ok((0, Value::of(laws.stuck_outcome(board), board.side())));
        }
        for &step in &self.moves.listed {
            let mut next = *board;
            let lifted = laws.play(&mut next, step);
            let keeps_leaps =
                Color::ALL.into_iter().all(|color| next.has_leap(color) == board.has_leap(color));
            if next.waiting().any() {
                // A capture resets the clock, but is not part of the key.
                let key = next.key() ^ u64::from(next.clock());
                let turn = self.turns.get(&key).copied().map_or_else(|| value(&next), Ok)?;
                self.turns.insert(key, turn);
                best = best.or(turn);
            } else if lifted == 1 && next.clock() > 0 && keeps_leaps {
                plain += 1;
            } else {
                best = best.or(value(&next)?.before_move(next.clock()));
            }
        }
        Ok((plain, best))
    }
}
