//! Score normalisation, and the model of win, draw and loss (WDL) chances in quick self-play.
//!
//! docs/networks.md says how the numbers are fitted.

use dilaram_movegen::{Family, Variant};

use crate::built_in;

/// In the evaluation's units.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct WinRateModel {
    /// The evaluation that is shown as 100 centipawns.
    pub pawn: i16,
    /// The evaluation at which half of all games are won.
    pub even_odds: i16,
    /// The rise in evaluation that multiplies the odds of a win by e.
    pub spread: i16,
}

/// For a game whose network has no scale of its own.
const USUAL_SHATRANJ: WinRateModel = WinRateModel { pawn: 295, even_odds: 295, spread: 160 };
const USUAL_CHESS: WinRateModel = WinRateModel { pawn: 100, even_odds: 140, spread: 255 };

impl WinRateModel {
    pub fn of(variant: Variant) -> Self {
        let fitted = built_in(variant).and_then(|network| network.calibration);
        let usual = if variant.family() == Family::Ancient { USUAL_SHATRANJ } else { USUAL_CHESS };
        fitted.map_or(usual, |calibration| calibration.scale)
    }

    /// Whether the scale is usable: its divisors are positive, and win and loss chances sum to at most 1.
    pub fn is_sound(self) -> bool {
        self.pawn > 0 && self.even_odds >= 0 && self.spread > 0
    }

    pub fn centipawns(self, evaluation: i32) -> i32 {
        evaluation * 100 / i32::from(self.pawn)
    }

    /// The inverse of [`WinRateModel::centipawns`].
    pub fn evaluation(self, centipawns: i32) -> f64 {
        f64::from(centipawns) * f64::from(self.pawn) / 100.0
    }

    /// The chances of a win and of a loss for a side that leads by `evaluation`.
    pub fn win_and_loss(self, evaluation: f64) -> [f64; 2] {
        win_and_loss(self.even_odds.into(), self.spread.into(), evaluation)
    }
}

pub(crate) fn win_and_loss(even_odds: f64, spread: f64, evaluation: f64) -> [f64; 2] {
    [evaluation, -evaluation].map(|lead| 1.0 / (1.0 + ((even_odds - lead) / spread).exp()))
}
