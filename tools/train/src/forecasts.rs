//! Compares the chances that the engine gave in played games with their results, and fits the model of timed games.

use anyhow::ensure;
use dilaram_arena::{centipawns_in, fair_result};
use dilaram_engine::Score;
use dilaram_eval::{Stage, TimedModel, WinRateModel};
use dilaram_movegen::Variant;
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::pgn::Record;

use crate::calibration::MAX_MODEL_PARAMETER;
use crate::compass_search::maximise;
use crate::dataset::evenly_spaced;

pub const BANDS: usize = 10;
/// Neighbouring positions say much the same, so the fit needs no more than these.
const MAX_FITTED_FORECASTS: usize = 20_000;
/// The fit gives every result this much chance, so that one game that was thrown away cannot bend it.
const UPSET_CHANCE: f64 = 0.001;
const PRIOR_LOG_DEVIATION: f64 = 2.0;
/// A 95% interval reaches this many standard errors to each side.
const STANDARD_ERRORS: f64 = 1.96;

/// One scored position.
#[derive(Clone, Copy)]
struct Forecast {
    stage: Stage,
    evaluation: f64,
    /// An index into the chances: 0 if the side to move won, 1 for a draw and 2 if it lost.
    result: usize,
}

/// The forecasts of one kind whose chance lay in one tenth of the range.
#[derive(Clone, Copy, Default)]
pub struct Band {
    pub games: u64,
    pub forecasts: u64,
    chances: f64,
    successes: f64,
    /// Each game's total error, squared and summed. A game's forecasts all come true or fail together.
    squared_errors: f64,
}

impl Band {
    pub fn mean_chance(&self) -> f64 {
        self.chances / self.forecasts as f64
    }

    pub fn success_rate(&self) -> f64 {
        self.successes / self.forecasts as f64
    }

    /// Half the width of the 95% interval of the difference between those two.
    pub fn margin(&self) -> f64 {
        (STANDARD_ERRORS * self.squared_errors.sqrt() / self.forecasts as f64).min(1.0)
    }

    fn add_game(&mut self, game: Self) {
        self.games += u64::from(game.forecasts > 0);
        self.forecasts += game.forecasts;
        self.chances += game.chances;
        self.successes += game.successes;
        self.squared_errors += (game.successes - game.chances).powi(2);
    }
}

/// The scored positions of some games of one variant.
#[derive(Default)]
pub struct Forecasts {
    pub variant: Option<Variant>,
    pub games: usize,
    /// The chances of a win by either side, and those of a draw.
    pub bands: [[Band; BANDS]; 2],
    all: Vec<Forecast>,
}

impl Forecasts {
    /// Adds a game whose comments have this engine's scores. Unfinished and forfeited games are left out. So are scores
    /// of zero, because a comment does not tell a level position from a line that ends in a draw.
    pub fn add(&mut self, record: &Record) -> anyhow::Result<()> {
        let Some(verdict) = fair_result(record) else { return Ok(()) };
        let variant = *self.variant.get_or_insert(record.start.variant());
        ensure!(
            record.start.variant() == variant,
            "it is {}, and the first game {variant}",
            record.start.variant()
        );

        let (mut bands, count) = ([[Band::default(); BANDS]; 2], self.all.len());
        for (positions, node) in record.game().positions().windows(2).zip(&record.moves.nodes) {
            let (position, stage) = (&positions[0], Stage::of(positions[1].board()));
            let lead = node.comments.iter().find_map(|comment| centipawns_in(comment));
            let Some(lead) = lead.filter(|&lead| lead != 0) else { continue };
            let result =
                verdict.winner().map_or(1, |winner| 2 * usize::from(winner != position.side_to_move()));
            let evaluation = WinRateModel::of(variant).evaluation(lead);
            self.all.push(Forecast { stage, evaluation, result });
            let chances = Score::Centipawns(lead).chances_of_turn(position, &node.turn);
            for (index, thousandths) in chances.into_iter().enumerate() {
                let band = &mut bands[index % 2][(thousandths as usize * BANDS / 1000).min(BANDS - 1)];
                band.forecasts += 1;
                band.chances += f64::from(thousandths) / 1000.0;
                band.successes += f64::from(index == result);
            }
        }
        self.games += usize::from(self.all.len() > count);
        for (total, &game) in self.bands.as_flattened_mut().iter_mut().zip(bands.as_flattened()) {
            total.add_game(game);
        }
        Ok(())
    }

    /// The likeliest model, as [`TimedModel::from_list`] takes it. There must be a game.
    pub fn fit(&self) -> [i16; 5] {
        let fitted = evenly_spaced(&self.all, MAX_FITTED_FORECASTS);
        maximise([100; 5], |list @ [.., clock_percent]| {
            // A running clock only ever brings a draw nearer.
            if clock_percent < 100 || !list.iter().all(|number| (1..=MAX_MODEL_PARAMETER).contains(number)) {
                return f64::NEG_INFINITY;
            }
            let model = TimedModel::from_list(list);
            let log_likelihood: f64 = fitted.iter().map(|forecast| forecast.log_likelihood(model)).sum();
            // A game has one result however many positions it has, so it counts as one observation.
            log_likelihood * self.games as f64 / fitted.len() as f64 + log_prior(model)
        })
    }
}

impl Forecast {
    fn log_likelihood(&self, model: TimedModel) -> f64 {
        let [win, loss] = model.win_and_loss(self.stage, self.evaluation);
        ([win, 1.0 - win - loss, loss][self.result] + UPSET_CHANCE).ln()
    }
}

/// Favours numbers that change little, where the games do not reach far enough to show how they do.
fn log_prior(model: TimedModel) -> f64 {
    let growths = [model.even_odds.growth(), model.spread.growth(), model.clock_growth];
    growths.iter().map(|growth| -(growth.ln() / PRIOR_LOG_DEVIATION).powi(2) / 2.0).sum()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let (truth, mut random) =
            (TimedModel::from_list([60, 300, 120, 50, 200]), ChaCha8Rng::seed_from_u64(1));
        let mut forecast = || {
            let stage = Stage { captured: random.random(), clock: random.random() };
            let (evaluation, luck) = (random.random_range(-600.0..600.0), random.random::<f64>());
            let [win, loss] = truth.win_and_loss(stage, evaluation);
            Forecast { stage, evaluation, result: usize::from(luck > win) + usize::from(luck > 1.0 - loss) }
        };
        let all: Vec<_> = (0..5000).map(|_| forecast()).collect();
        let forecasts = Forecasts { games: all.len(), all, ..Forecasts::default() };
        let fitted = TimedModel::from_list(forecasts.fit());
        for Forecast { stage, evaluation, .. } in forecasts.all {
            let [expected, found] = [truth, fitted].map(|model| model.win_and_loss(stage, evaluation)[0]);
            assert!((expected - found).abs() < 0.1, "{fitted:?}");
        }
    }
}
