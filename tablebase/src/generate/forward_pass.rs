//! The forward pass over a layer, which counts each position's plain moves and finds its best exit.

use dilaram_movegen::Color;
use dilaram_movegen::internal::{Bitboard, Board};
use foldhash::HashMap;
use rayon::prelude::*;

use super::Builder;
use crate::Error;
use crate::indexing::Squares;
use crate::move_gen::Moves;
use crate::value::{Score, Value};

pub const ILLEGAL: Score = Score::MIN;
/// Positions in one task.
const CHUNK: usize = 1 << 14;

/// The results for each index of the layer. A position with no exit has the scores of a lost game.
pub struct ForwardPass {
    pub moves: Vec<u8>,
    pub distances: Vec<Score>,
    pub runs: Vec<Score>,
}

impl Builder<'_> {
    pub(super) fn forward_pass(&self, start: usize) -> Result<ForwardPass, Error> {
        let len = self.layout.layer_len();
        let mut forward_pass =
            ForwardPass { moves: vec![0; len], distances: vec![ILLEGAL; len], runs: vec![ILLEGAL; len] };
        let ForwardPass { moves, distances, runs } = &mut forward_pass;
        let chunks =
            (moves.par_chunks_mut(CHUNK), distances.par_chunks_mut(CHUNK), runs.par_chunks_mut(CHUNK));
        chunks.into_par_iter().enumerate().try_for_each(|(chunk, (moves, distances, runs))| {
            self.watch.check()?;
            (self.watch.progress)(moves.len() as u64);
            self.scan_chunk(start + chunk * CHUNK, moves, distances, runs)
        })?;
        Ok(forward_pass)
    }

    fn scan_chunk(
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
        let mut scanner =
            Scanner { builder: self, moves: Moves::listing(Bitboard::EMPTY), turns: HashMap::default() };
        for row in (0..counts.len()).step_by(last.squares.len()) {
            let (side, mut squares) = self.layout.position(start + row);
            let Some(others) = self.layout.board(side, &squares, Some(self.layout.last)) else { continue };
            for (index, &square) in (row..).zip(&last.squares) {
                if others.occupied().has(square) {
                    continue;
                }
                let mut board = others;
                board.add_piece(last.piece, square);
                if self.slice_map.rules.is_legal(&board) {
                    squares[self.layout.last] = square;
                    scanner.moves.chosen = self.pieces_to_play_out(&board, &squares, &paired);
                    let (count, exit) = scanner.scan(&board)?;
                    (counts[index], distances[index], runs[index]) = (count, exit.distance, exit.run);
                }
            }
        }
        Ok(())
    }

    /// The pieces whose quiet moves must be played out, because an effect or a check that removes a leap
    /// could make them exits.
    fn pieces_to_play_out(&self, board: &Board, squares: &Squares, paired: &[usize]) -> Bitboard {
        let all =
            Bitboard::FULL.when(self.slice_map.rules.check_takes_leap() && board.has_leap(!board.side()));
        paired.iter().fold(all, |pieces, &piece| pieces | Bitboard::of(squares[piece]))
    }
}

struct Scanner<'a> {
    builder: &'a Builder<'a>,
    moves: Moves,
    /// The values of unfinished turns, by key. They are cached because many moves lead to each.
    turns: HashMap<u64, Value>,
}

impl Scanner<'_> {
    fn scan(&mut self, board: &Board) -> Result<(u8, Value), Error> {
        let (builder, move_gen) = (self.builder, &self.builder.slice_map.rules.move_gen);
        let value = |next: &Board| {
            // After a reset, the run that follows does not matter.
            let plies_left = if next.clock() == 0 { u16::MAX } else { 0 };
            builder
                .slice_map
                .value(builder, next, plies_left)?
                .ok_or_else(|| Error::Missing(builder.slice.to_string()))
        };
        move_gen.generate(board, &mut self.moves);
        let (mut plain, mut best) = (self.moves.counted as u8, Value::LOST);
        if plain == 0 && self.moves.listed.is_empty() {
            return Ok((0, Value::of(move_gen.no_moves_outcome(board), board.side())));
        }
        for &step in &self.moves.listed {
            let mut next = *board;
            let lifted = move_gen.play(&mut next, step);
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
