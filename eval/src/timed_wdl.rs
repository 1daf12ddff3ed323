//! How the win-rate model of timed games depends on the position.
//!
//! `dilaram calibrate` fits the numbers, and docs/networks.md says to which games.

use dilaram_movegen::Variant;
use dilaram_movegen::internal::Board;

use crate::{WinRateModel, nearest_preset};

const FULL_BOARD: f64 = 32.0;

/// How far a game has gone, by two measures that each run from 0 to 1.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The share of the pieces that have left the board.
    pub captured: f64,
    /// The share of the half-move clock that has run.
    pub clock: f64,
}

impl Stage {
    pub fn of(board: &Board) -> Self {
        Self {
            captured: (1.0 - f64::from(board.occupied().len()) / FULL_BOARD).max(0.0),
            clock: (f64::from(board.clock()) / f64::from(board.settings().clock_limit)).min(1.0),
        }
    }
}

/// A number that changes geometrically as pieces leave the board.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Trend {
    pub full_board: i16,
    pub empty_board: i16,
}

impl Trend {
    /// What the number is multiplied by between a full board and an empty one.
    pub fn growth(self) -> f64 {
        f64::from(self.empty_board) / f64::from(self.full_board)
    }

    fn at(self, stage: Stage) -> f64 {
        f64::from(self.full_board) * self.growth().powf(stage.captured)
    }
}

/// The two numbers of a [`WinRateModel`], at every stage of a timed game.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct TimedModel {
    pub even_odds: Trend,
    pub spread: Trend,
    /// What `even_odds` is multiplied by while the half-move clock runs out.
    pub clock_growth: f64,
}

impl TimedModel {
    /// A preset that has not been fitted uses its network's model at every stage.
    pub fn of(variant: Variant) -> Self {
        Self::from_list(match nearest_preset(variant) {
            Variant::Shatranj => [120, 186, 50, 42, 181],
            Variant::ShatranjLeap => [77, 173, 68, 44, 328],
            Variant::Chaturanga => [60, 232, 45, 47, 161],
            Variant::Chess => [52, 248, 61, 51, 189],
            Variant::Conversion => [16, 413, 79, 90, 202],
            Variant::Overload => [20, 391, 48, 80, 171],
            Variant::Transchess => [3, 736, 142, 83, 211],
            _ => {
                let WinRateModel { even_odds, spread, .. } = WinRateModel::of(variant);
                [even_odds.max(1), even_odds.max(1), spread, spread, 100]
            }
        })
    }

    /// From `even_odds` on a full and an empty board, the same for `spread`, and `clock_growth` in percent. All must be
    /// positive.
    pub fn from_list(list: [i16; 5]) -> Self {
        let [even_odds, spread] =
            [0, 2].map(|first| Trend { full_board: list[first], empty_board: list[first + 1] });
        Self { even_odds, spread, clock_growth: f64::from(list[4]) / 100.0 }
    }

    /// The chances of a win and of a loss for a side that leads by `evaluation`.
    pub fn win_and_loss(self, stage: Stage, evaluation: f64) -> [f64; 2] {
        let even_odds = self.even_odds.at(stage) * self.clock_growth.powf(stage.clock);
        crate::wdl::win_and_loss(even_odds, self.spread.at(stage), evaluation)
    }
}
