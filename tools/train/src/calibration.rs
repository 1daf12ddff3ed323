//! Fits a trained network's win-rate (WDL) model, centipawn scale and piece values to its training games.

use std::collections::BTreeMap;

use dilaram_eval::{Calibration, Network, PieceValues, WinRateModel};
use dilaram_movegen::{Family, Kind};

use crate::compass_search::maximise;
use crate::game_file::GameRecord;
use crate::model::Model;
use crate::samples::Sample;

const SCORES_PER_BIN: i16 = 8;
/// Larger scores are left out of the fit, since adjudication decides those games.
const MAX_FITTED_SCORE: i16 = 1000;
const MIN_SPREAD: i16 = 20;
pub const MAX_MODEL_PARAMETER: i16 = 4000;
/// Keeps the scores that users see within reason, however odd the games.
const MIN_PAWN: i16 = 50;
const CO_CHESS_PAWN: i16 = 100;
/// Piece values are measured only up to this logit. In more lopsided positions the output saturates.
const MAX_LOGIT: f32 = 2.0;
/// With fewer examples, a piece keeps its value from the plain evaluation.
const MIN_EXAMPLES: u32 = 100;
const MIN_PIECE_VALUE: f32 = 10.0;

/// For each range of scores, how often the side that had it won, drew and lost.
#[derive(Default)]
pub struct ResultsByScore(BTreeMap<i16, [u64; 3]>);

impl ResultsByScore {
    pub fn add(&mut self, record: &GameRecord) {
        let mut side = record.start.side_to_move();
        for &(_, score) in &record.turns {
            if (-MAX_FITTED_SCORE..=MAX_FITTED_SCORE).contains(&score) {
                let result = record.winner.map_or(1, |winner| if winner == side { 0 } else { 2 });
                self.0.entry((score + SCORES_PER_BIN / 2).div_euclid(SCORES_PER_BIN)).or_default()[result] +=
                    1;
            }
            side = !side;
        }
    }

    fn log_likelihood(&self, scale: WinRateModel) -> f64 {
        let of_bin = |(&bin, counts): (&i16, &[u64; 3])| {
            let [win, loss] = scale.win_and_loss(f64::from(bin * SCORES_PER_BIN));
            let chances = [win, 1.0 - win - loss, loss].map(|chance| chance.max(f64::EPSILON));
            counts.iter().zip(chances).map(|(&count, chance)| count as f64 * chance.ln()).sum::<f64>()
        };
        self.0.iter().map(of_bin).sum()
    }

    /// The maximum-likelihood win-rate model.
    fn fit(&self, start: WinRateModel) -> WinRateModel {
        let model = |[even_odds, spread]: [i16; 2]| WinRateModel { even_odds, spread, ..start };
        model(maximise([start.even_odds, start.spread], |numbers @ [even_odds, spread]| {
            let is_in_range =
                even_odds >= 0 && spread >= MIN_SPREAD && even_odds.max(spread) <= MAX_MODEL_PARAMETER;
            if is_in_range { self.log_likelihood(model(numbers)) } else { f64::NEG_INFINITY }
        }))
    }
}

pub fn calibrate(model: &Model, results: &ResultsByScore, samples: &[Sample]) -> Calibration {
    let values = values(model, samples);
    let first_guess = Network::SCORE_SCALE as i16;
    let fitted = results.fit(WinRateModel { pawn: 0, even_odds: first_guess, spread: first_guess });
    let pawn = match model.shape.variant.family() {
        // Pawns vary too much in value in the shatranj family, so the unit is a 50% chance of a win.
        Family::Ancient => fitted.even_odds,
        Family::Chess => values.of_kind(Kind::Pawn) as i16,
        // Co-chess is drawn so seldom that any lead gives even odds, and a pawn counts for little.
        _ => CO_CHESS_PAWN,
    };
    Calibration { scale: WinRateModel { pawn: pawn.max(MIN_PAWN), ..fitted }, values }
}

/// Measures each piece's value as the mean fall in the network's output when the piece is removed.
fn values(model: &Model, samples: &[Sample]) -> PieceValues {
    let listed = PieceValues::listed();
    let mut losses = [(0.0, 0); 12];
    for sample in samples {
        let whole = model.logit(sample);
        let pieces = sample.inputs().iter().enumerate().filter(|_| whole.abs() <= MAX_LOGIT);
        for (index, &piece) in pieces {
            // Seen from the side to move, its own pieces are White's.
            let seen = sample.views[0].seen(piece);
            let Some(slot) = listed.iter().position(|&listed| seen.is(listed)) else { continue };
            let mut less = sample.without(index);
            if listed[slot].kind() == Kind::King {
                less.add(piece.restored());
            }
            losses[slot] = (losses[slot].0 + whole - model.logit(&less), losses[slot].1 + 1);
        }
    }
    let plain = PieceValues::handcrafted(model.shape.variant).to_list();
    PieceValues::from_list(std::array::from_fn(|slot| {
        let (total, examples) = losses[slot];
        let mean = total / examples as f32 * Network::SCORE_SCALE as f32;
        match listed[slot].kind() {
            _ if examples < MIN_EXAMPLES => plain[slot],
            Kind::King => mean.min(0.0).round() as i16,
            _ => mean.max(MIN_PIECE_VALUE).round() as i16,
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WinRateModel { pawn: 100, even_odds: 333, spread: 141 };
        let counts = |bin: i16| {
            let [win, loss] = truth.win_and_loss(f64::from(bin * SCORES_PER_BIN));
            (bin, [win, 1.0 - win - loss, loss].map(|chance| (chance * 1e7) as u64))
        };
        let results = ResultsByScore((-100..=100).map(counts).collect());
        assert_eq!(results.fit(WinRateModel { even_odds: 200, spread: 200, ..truth }), truth);
    }
}
