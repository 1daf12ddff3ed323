//! What a score says about the result: the chances of a win, a draw and a loss, and the expected points.

use dilaram_eval::{Stage, TimedModel, WinRateModel};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Position, Turn, Variant};

use crate::Score;

const CERTAIN_DRAW: [u32; 3] = [0, 1000, 0];

impl Score {
    /// The chances of a win, a draw and a loss, in thousandths, from the score alone. They are those of the quick
    /// games that networks learn from. [`Score::chances_in`] is more exact.
    pub fn chances(self, variant: Variant) -> [u32; 3] {
        self.chances_by(variant, |evaluation| WinRateModel::of(variant).win_and_loss(evaluation))
    }

    /// The chances of a win, a draw and a loss, in thousandths, for the side to move in a timed game that has reached
    /// `position`.
    pub fn chances_in(self, position: &Position) -> [u32; 3] {
        self.chances_at(position, Stage::of(position.board()))
    }

    /// The same for the score of a legal `turn`, which may restart the half-move clock.
    pub fn chances_of_turn(self, position: &Position, turn: &Turn) -> [u32; 3] {
        self.chances_at(position, Stage::of(position.play(turn).unwrap_or(*position).board()))
    }

    /// The thousandths of a point that the side to move can expect, for comparing moves. It follows
    /// [`Score::chances`], so that an exchange which keeps the score keeps the expectation too.
    pub fn expectation(self, position: &Position) -> u32 {
        let [win, _, loss] = match self {
            Self::Centipawns(0) => CERTAIN_DRAW,
            _ => self.without_impossible_wins(position, self.chances(position.variant())),
        };
        // Rounded towards a draw, so that the two sides' expectations add up to one point.
        500_u32.saturating_add_signed((win as i32 - loss as i32) / 2)
    }

    /// The chances of a line, which `is_drawn` if it ends in a draw.
    pub(crate) fn chances_of_line(self, position: &Position, turns: &[Turn], is_drawn: bool) -> [u32; 3] {
        if is_drawn { CERTAIN_DRAW } else { self.chances_of_turn(position, &turns[0]) }
    }

    fn chances_at(self, position: &Position, stage: Stage) -> [u32; 3] {
        let model = TimedModel::of(position.variant());
        let chances = self.chances_by(position.variant(), |evaluation| model.win_and_loss(stage, evaluation));
        self.without_impossible_wins(position, chances)
    }

    fn chances_by(self, variant: Variant, win_and_loss: impl Fn(f64) -> [f64; 2]) -> [u32; 3] {
        let [win, loss] = match self {
            Self::Centipawns(lead) => win_and_loss(WinRateModel::of(variant).evaluation(lead)),
            Self::Mate(1..) => [1.0, 0.0],
            Self::Mate(_) => [0.0, 1.0],
        }
        .map(|chance| (1000.0 * chance) as u32);
        [win, 1000 - win - loss, loss]
    }

    fn without_impossible_wins(self, position: &Position, [win, _, loss]: [u32; 3]) -> [u32; 3] {
        let side = position.side_to_move();
        // `winner_on_time` is `None` only if the other side cannot win at all.
        let [win, loss] = [(win, !side), (loss, side)].map(|(chance, loser)| match self {
            Self::Centipawns(_) if position.winner_on_time(loser).is_none() => 0,
            _ => chance,
        });
        [win, 1000 - win - loss, loss]
    }
}
