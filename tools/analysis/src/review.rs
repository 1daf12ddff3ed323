//! Game review: judges each move by the expected points that it gave away. `analyse`, Python and the board
//! all use it.

use std::ops::Range;

use dilaram_movegen::{Color, Game, Turn};

use crate::analyst::{Analyst, PrincipalVariation};
use crate::evaluation::Evaluation;
use crate::game_history::GameHistory;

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

/// How well one side played, gathered from what each of its moves gave away.
#[derive(Clone, Copy, Default)]
pub struct Accuracy {
    moves: u32,
    loss: u32,
}

impl Accuracy {
    /// The mean loss that halves the accuracy, in thousandths of a point: an inaccuracy on every move.
    const HALVING_LOSS: f64 = 100.0;

    pub fn add(&mut self, loss: u32) {
        self.moves += 1;
        self.loss += loss;
    }

    /// From 0 to 100, or `None` for a side that made no move.
    pub fn percent(self) -> Option<u8> {
        let mean_loss = f64::from(self.loss) / f64::from(self.moves);
        (self.moves > 0).then(|| (100.0 * (-mean_loss / Self::HALVING_LOSS).exp2()).round() as u8)
    }
}

/// What a review needs from the search of one position.
pub trait BestPlay: Clone {
    /// The thousandths of a point that `side` can expect.
    fn expectation(&self, side: Color) -> u32;

    /// The principal variation. It is empty if the game is over.
    fn turns(&mut self) -> &mut Vec<Turn>;
}

/// A move, with the searches of the positions before and after it.
pub struct JudgedMove<B> {
    pub ply: usize,
    pub before: B,
    pub after: B,
    /// What the move gave away, in thousandths of a point.
    pub loss: u32,
    /// For a move that gave away enough: how bad it was, and the line to play instead.
    pub mistake: Option<(Judgement, B)>,
}

/// Judges some moves of a game, from the last to the first, so that what the transposition table holds of
/// later positions helps with earlier ones. `search` is also given positions in which the game is over.
pub fn judge_moves<B: BestPlay>(
    played: &GameHistory,
    plies: Range<usize>,
    mut search: impl FnMut(&Game) -> B,
) -> impl Iterator<Item = JudgedMove<B>> {
    let mut later = None;
    plies.rev().map(move |ply| {
        let after = later.take().unwrap_or_else(|| search(&played.until(ply + 1)));
        let mut game = played.until(ply);
        let mover = game.position().side_to_move();
        let mut judged = JudgedMove { ply, before: search(&game), after, loss: 0, mistake: None };
        later = Some(judged.before.clone());
        let best = judged.before.turns().first().filter(|&best| *best != played.game.turns()[ply]).cloned();
        let Some(best) = best else { return judged };
        let loss = |line: &B| line.expectation(mover).saturating_sub(judged.after.expectation(mover));
        judged.loss = loss(&judged.before);

        // The played move was searched from one ply further on. Before it is blamed, the engine's move gets
        // the same search, which may find the same trouble there.
        if Judgement::of(judged.loss).is_some() && game.play(&best).is_ok() {
            let mut better = search(&game);
            better.turns().insert(0, best);
            judged.loss = loss(&better);
            judged.mistake = Judgement::of(judged.loss).map(|judgement| (judgement, better));
        }
        judged
    })
}

impl BestPlay for PrincipalVariation {
    fn expectation(&self, side: Color) -> u32 {
        self.evaluation.expectation(side)
    }

    fn turns(&mut self) -> &mut Vec<Turn> {
        &mut self.turns
    }
}

/// What `analyse` reports of one move that was played.
pub struct Review {
    /// Of the position after the move.
    pub evaluation: Evaluation,
    pub depth: u32,
    /// What the move gave away, in thousandths of a point.
    pub loss: u32,
    /// For a move that gave away enough: how bad it was, and the line to play instead.
    pub fault: Option<(Judgement, PrincipalVariation)>,
}

impl Analyst {
    /// Reviews some moves of a game, starting with an empty transposition table.
    pub(crate) fn review(
        &mut self,
        played: &GameHistory,
        plies: Range<usize>,
        on_move: &dyn Fn(),
    ) -> Vec<Review> {
        self.clear();
        let mut reviews = Vec::new();
        for JudgedMove { after, loss, mistake, .. } in judge_moves(played, plies, |game| self.pv(game)) {
            reviews.push(Review { evaluation: after.evaluation, depth: after.depth, loss, fault: mistake });
            on_move();
        }
        reviews.reverse();
        reviews
    }

    fn pv(&mut self, game: &Game) -> PrincipalVariation {
        match game.outcome() {
            Some(outcome) => PrincipalVariation { evaluation: outcome.into(), depth: 0, turns: Vec::new() },
            None => self.search(game).swap_remove(0),
        }
    }
}

#[test]
fn accuracy_halves_with_each_tenth_of_a_point_that_a_move_loses_on_average() {
    for (losses, percent) in
        [(&[][..], None), (&[0, 0], Some(100)), (&[0, 200], Some(50)), (&[200], Some(25)), (&[1000], Some(0))]
    {
        let mut accuracy = Accuracy::default();
        losses.iter().for_each(|&loss| accuracy.add(loss));
        assert_eq!(accuracy.percent(), percent, "{losses:?}");
    }
}
