//! The result of a finished game, and the rule that ended it.

use std::fmt;

use crate::Color;
use crate::pgn::Verdict;

/// How a game ended by the rules. Displays as a phrase: `White mates`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    Checkmate,
    /// A loss in the shatranj family and a draw in the other games, unless a rule setting says otherwise.
    Stalemate,
    BareKing,
    InsufficientMaterial,
    /// The fifty-move rule, which allows seventy moves in the shatranj family, or as many as a rule setting says.
    MoveClock,
    Repetition,
}

impl Outcome {
    pub(crate) const fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        Verdict::of(self.winner).as_str()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.reason {
            Reason::Checkmate => "mate",
            Reason::Stalemate => "stalemate",
            Reason::BareKing => "baring the king",
            Reason::InsufficientMaterial => "insufficient material",
            Reason::MoveClock => "the move-count rule",
            Reason::Repetition => "repetition",
        };
        match self.winner {
            Some(winner) if self.reason == Reason::Checkmate => write!(f, "{winner} mates"),
            Some(winner) => write!(f, "{winner} wins by {cause}"),
            None => write!(f, "Draw by {cause}"),
        }
    }
}
