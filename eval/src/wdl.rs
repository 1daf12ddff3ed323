//! Score normalisation, and the model of win, draw and loss (WDL) chances.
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

    pub fn chance_of_win(self, evaluation: f64) -> f64 {
        1.0 / (1.0 + ((f64::from(self.even_odds) - evaluation) / f64::from(self.spread)).exp())
    }

    /// The chances of a win, a draw and a loss for a side that leads by `centipawns`, in thousandths.
    pub fn chances(self, centipawns: i32) -> [u32; 3] {
        let lead = f64::from(centipawns) * f64::from(self.pawn) / 100.0;
        let [win, loss] = [lead, -lead].map(|lead| (1000.0 * self.chance_of_win(lead)) as u32);
        [win, 1000 - win - loss, loss]
    }
}
