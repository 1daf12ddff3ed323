//! A score from White's point of view.

use std::fmt;

use dilaram_engine::{Report, Score};
use dilaram_movegen::{Color, Outcome, Position};

/// A score for White, whoever is to move. Displays as in `[%eval]`: `0.25`, `#3`, `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// `chances` cannot be derived from `lead`, because a proved draw and a level game both score 0.
    Centipawns { lead: i32, chances: [u32; 3] },
    /// A forced win. If `moves` is 0, the game is over.
    Win { winner: Color, moves: u32 },
}

impl Evaluation {
    pub fn of(report: &Report, to_move: Color) -> Self {
        Self::for_white(report.score, report.chances, to_move)
    }

    /// From a score for the side to move in `position`, with the chances that are usual at that score.
    pub fn of_score(score: Score, position: &Position) -> Self {
        Self::for_white(score, score.chances(position.variant()), position.side_to_move())
    }

    fn for_white(score: Score, [win, draw, loss]: [u32; 3], to_move: Color) -> Self {
        match score {
            Score::Centipawns(lead) => {
                let chances = if to_move == Color::White { [win, draw, loss] } else { [loss, draw, win] };
                Self::Centipawns { lead: to_move.for_white(lead), chances }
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

    /// The thousandths of a point that `color` can expect from the game.
    pub fn expectation(self, color: Color) -> u32 {
        let [white, draw, black] = self.chances();
        draw / 2 + if color == Color::White { white } else { black }
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Self {
        let draw = Self::Centipawns { lead: 0, chances: [0, 1000, 0] };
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
