//! Turns games into training samples: quiet positions with TD(lambda) targets.

use anyhow::Context;
use dilaram_eval::features::{self, Feature, View};
use dilaram_eval::{Network, faded};
use dilaram_movegen::Position;
use dilaram_movegen::internal::{PositionExt, Rights, VariantExt};

use crate::game_file::GameRecord;

/// Positions with larger scores are skipped, since the search has found a forced result.
pub const MAX_SCORE: u16 = 10_000;
/// 32 pieces, and each king's right to leap.
const MAX_INPUTS: usize = 34;

#[derive(Clone, Copy)]
pub struct Sample {
    inputs: [Feature; MAX_INPUTS],
    count: u8,
    /// The output bucket.
    pub bucket: u8,
    /// The perspectives of the side to move and of its opponent.
    pub views: [View; 2],
    /// The factor by which the search scales the network's output as the half-move clock rises. The stored
    /// scores include it, so training applies it too. Otherwise it would be learnt and then applied twice.
    pub fade: f32,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        const WHOLE: i32 = 1 << 16;
        let (board, side, info) = (position.board(), position.side_to_move(), position.variant().info());
        let mut sample = Self {
            inputs: [Feature::default(); MAX_INPUTS],
            count: 0,
            bucket: features::bucket(board.occupied().len()) as u8,
            views: [side, !side].map(|color| View::new(board, color)),
            fade: faded(WHOLE, board.clock(), info.clock_limit) as f32 / WHOLE as f32,
            target,
        };
        let leaps = features::leaps(board).filter(|_| info.rights == Rights::Leap);
        features::pieces(board).chain(leaps).for_each(|piece| sample.add(piece));
        sample
    }

    #[inline(always)]
    pub fn inputs(&self) -> &[Feature] {
        &self.inputs[..self.count.into()]
    }

    pub fn add(&mut self, piece: Feature) {
        self.inputs[usize::from(self.count)] = piece;
        self.count += 1;
    }

    pub fn without(mut self, index: usize) -> Self {
        self.count -= 1;
        self.inputs.swap(index, self.count.into());
        self
    }
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The quiet positions of a game. Each target is a TD(lambda) return: an exponentially weighted mean of the
/// later scores and the game's result. That is far less noisy than the result alone.
pub fn samples(record: &GameRecord, lambda: f32) -> anyhow::Result<Vec<Sample>> {
    let mut position = record.start;
    let mut quiet = Vec::with_capacity(record.turns.len());
    for (turn, score) in &record.turns {
        let next = position.play(turn).with_context(|| format!("game {}", record.index))?;
        let is_quiet = !position.is_noisy(turn) && !position.in_check() && score.unsigned_abs() < MAX_SCORE;
        quiet.push(is_quiet.then(|| Sample::new(&position, 0.0)));
        position = next;
    }

    let mut target = record.winner.map_or(0.5, |winner| f32::from(winner == position.side_to_move()));
    for (sample, &(_, score)) in quiet.iter_mut().zip(&record.turns).rev() {
        target = lambda * (1.0 - target)
            + (1.0 - lambda) * sigmoid(f32::from(score) / Network::SCORE_SCALE as f32);
        if let Some(sample) = sample {
            sample.target = target;
        }
    }
    Ok(quiet.into_iter().flatten().collect())
}
