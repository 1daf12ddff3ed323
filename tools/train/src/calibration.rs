//! Fits a trained network's win-rate (WDL) model, centipawn scale and piece values to its training games.

use std::collections::BTreeMap;

use dilaram_eval::{Calibration, Network, PieceValues, WinRateModel};
use dilaram_movegen::internal::Board;
use dilaram_movegen::{Color, Family, Kind, Piece, Square};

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

pub fn calibrate(model: &Model, results: &ResultsByScore, boards: &[Board]) -> Calibration {
    let values = values(model, boards);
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
fn values(model: &Model, boards: &[Board]) -> PieceValues {
    let listed = PieceValues::listed();
    let logit = |board: &Board| model.logit(&Sample::of_board(board, 0.0));
    let mut losses = [(0.0, 0); 12];
    for board in boards {
        let whole = logit(board);
        for square in board.color(board.side()).when(whole.abs() <= MAX_LOGIT) {
            let piece = board.piece_on(square);
            let is_like =
                |it: &Piece| (it.kind(), it.is_overloaded()) == (piece.kind(), piece.is_overloaded());
            let Some(slot) = listed.iter().position(is_like) else { continue };
            losses[slot] = (losses[slot].0 + whole - logit(&without(board, square)), losses[slot].1 + 1);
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

/// The board without one piece. A king stays, but is no longer overloaded.
fn without(board: &Board, removed: Square) -> Board {
    let leaps = Color::ALL.map(|color| board.has_leap(color));
    let mut less = Board::without_pieces(board.variant(), board.side(), leaps);
    for square in board.occupied() {
        match board.piece_on(square) {
            piece if square != removed => less.add_piece(piece, square),
            king if king.kind() == Kind::King => less.add_piece(Piece::new(king.color(), Kind::King), square),
            _ => {}
        }
    }
    less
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
