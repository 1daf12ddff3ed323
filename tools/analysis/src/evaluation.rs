//! A score from White's point of view.

use std::fmt;

use dilaram_engine::{Report, Score};
use dilaram_movegen::{Color, Outcome, Position, Turn};

/// A score for White, whoever is to move. Displays as in `[%eval]`: `0.25`, `#3`, `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// `chances` cannot be derived from `lead`, because a proved draw and a level game both score 0.
    Centipawns { lead: i32, chances: [u32; 3], expectation: u32 },
    /// A forced win. If `moves` is 0, the game is over.
    Win { winner: Color, moves: u32 },
}

impl Evaluation {
    /// From a report on `position`.
    pub fn of(report: &Report, position: &Position) -> Self {
        Self::for_white(report.score, report.chances, position)
    }

    /// From the score of a `turn` in `position`, with the chances that are usual at that score.
    pub fn of_turn(score: Score, position: &Position, turn: &Turn) -> Self {
        Self::for_white(score, score.chances_of_turn(position, turn), position)
    }

    fn for_white(score: Score, [win, draw, loss]: [u32; 3], position: &Position) -> Self {
        let to_move = position.side_to_move();
        match score {
            Score::Centipawns(lead) => {
                let (chances, expectation) = match to_move {
                    Color::White => ([win, draw, loss], score.expectation(position)),
                    Color::Black => ([loss, draw, win], 1000 - score.expectation(position)),
                };
                Self::Centipawns { lead: to_move.for_white(lead), chances, expectation }
            }
            Score::Mate(moves) => {
                Self::Win { winner: if moves > 0 { to_move } else { !to_move }, moves: moves.unsigned_abs() }
            }
        }
    }

    /// White's chances of a win, a draw and a loss, in thousandths.
    pub fn chances(self) -> [u32; 3] {
        match self {
            Self::Centipawns { chances, .. } => chances,
            Self::Win { winner: Color::White, .. } => [1000, 0, 0],
            Self::Win { winner: Color::Black, .. } => [0, 0, 1000],
        }
    }

    /// The thousandths of a point that `color` can expect, as [`Score::expectation`] gives them.
    pub fn expectation(self, color: Color) -> u32 {
        match self {
            Self::Centipawns { expectation, .. } if color == Color::White => expectation,
            Self::Centipawns { expectation, .. } => 1000 - expectation,
            Self::Win { winner, .. } => 1000 * u32::from(winner == color),
        }
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Self {
        let draw = Self::Centipawns { lead: 0, chances: [0, 1000, 0], expectation: 500 };
        outcome.winner.map_or(draw, |winner| Self::Win { winner, moves: 0 })
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns { lead, .. } => format!("{:.2}", f64::from(lead) / 100.0),
            Self::Win { winner: Color::White, moves } => format!("#{moves}"),
            Self::Win { winner: Color::Black, moves } => format!("#-{moves}"),
        })
    }
}
