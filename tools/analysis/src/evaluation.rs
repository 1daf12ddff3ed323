//! A score from White's point of view.

use std::fmt;

use dilaram_engine::Score;
use dilaram_movegen::{Color, Outcome, Variant};

/// A score for White, whoever is to move. Displays as in `[%eval]`: `0.25`, `#3`, `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i32),
    /// A forced win. If `moves` is 0, the game is over.
    Win {
        winner: Color,
        moves: u32,
    },
}

impl Evaluation {
    pub fn of(score: Score, to_move: Color) -> Self {
        match score {
            Score::Centipawns(lead) => Self::Centipawns(to_move.for_white(lead)),
            Score::Mate(moves) => {
                Self::Win { winner: if moves > 0 { to_move } else { !to_move }, moves: moves.unsigned_abs() }
            }
        }
    }

    /// White's chances of a win, a draw and a loss, in thousandths.
    pub fn chances(self, variant: Variant) -> [u32; 3] {
        let score = match self {
            Self::Centipawns(lead) => Score::Centipawns(lead),
            Self::Win { winner, .. } => Score::Mate(winner.for_white(1)),
        };
        score.chances(variant)
    }

    /// The thousandths of a point that `color` can expect from the game.
    pub fn expectation(self, color: Color, variant: Variant) -> u32 {
        let [white, draw, black] = self.chances(variant);
        draw / 2 + if color == Color::White { white } else { black }
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Centipawns(0), |winner| Self::Win { winner, moves: 0 })
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(lead) => format!("{:.2}", f64::from(lead) / 100.0),
            Self::Win { winner: Color::White, moves } => format!("#{moves}"),
            Self::Win { winner: Color::Black, moves } => format!("#-{moves}"),
        })
    }
}
