//! Judges the turns of a game by the winning chances that each gave away.

use std::ops::Range;

use dilaram_movegen::{Game, Turn};

use crate::analyst::{Analyst, Forecast};
use crate::evaluation::Evaluation;
use crate::played::Played;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// Each with the least loss that earns it, in thousandths of a point.
    pub const SCALE: [(Self, u32); 3] = [(Self::Blunder, 300), (Self::Mistake, 200), (Self::Inaccuracy, 100)];

    fn of(loss: u32) -> Option<Self> {
        Self::SCALE.into_iter().find(|&(_, least)| loss >= least).map(|(judgement, _)| judgement)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    /// The PGN glyph for `?!`, `?` or `??`.
    pub fn nag(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }
}

/// What the engine thinks of one turn that was played.
pub struct Review {
    /// Of the position after the turn.
    pub evaluation: Evaluation,
    pub depth: u32,
    /// What the turn gave away, in thousandths of a point.
    pub loss: u32,
    /// For a turn that gave away enough: how bad it was, and the line to play instead.
    pub fault: Option<(Judgement, Forecast)>,
}

impl Analyst {
    /// Reviews some turns of a game. It goes from the last to the first, so that what the hash table holds
    /// of later positions helps with earlier ones.
    pub(crate) fn review(&mut self, played: &Played, plies: Range<usize>, on_turn: &dyn Fn()) -> Vec<Review> {
        self.forget();
        let mut after = self.forecast(&played.until(plies.end));
        let mut reviews = Vec::new();
        for ply in plies.rev() {
            let game = played.until(ply);
            let before = self.forecast(&game);
            reviews.push(self.judge(game, &played.game.turns()[ply], &before, &after));
            after = before;
            on_turn();
        }
        reviews.reverse();
        reviews
    }

    fn forecast(&mut self, game: &Game) -> Forecast {
        match game.outcome() {
            Some(outcome) => Forecast { evaluation: outcome.into(), depth: 0, turns: Vec::new() },
            None => self.search(game).swap_remove(0),
        }
    }

    fn judge(&mut self, mut game: Game, played: &Turn, before: &Forecast, after: &Forecast) -> Review {
        let mut review = Review { evaluation: after.evaluation, depth: after.depth, loss: 0, fault: None };
        let Some(best) = before.turns.first().filter(|&best| best != played) else { return review };
        let mover = game.position().side_to_move();
        let expected = |forecast: &Forecast| forecast.evaluation.expectation(mover);
        review.loss = expected(before).saturating_sub(expected(after));

        // The played turn was searched from one ply further on. Before it is blamed, its rival gets the
        // same search, which may find the same trouble there.
        if Judgement::of(review.loss).is_some() && game.play(best).is_ok() {
            let mut better = self.forecast(&game);
            better.turns.insert(0, best.clone());
            review.loss = expected(&better).saturating_sub(expected(after));
            review.fault = Judgement::of(review.loss).map(|judgement| (judgement, better));
        }
        review
    }
}
