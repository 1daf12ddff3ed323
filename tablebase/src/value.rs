//! A position's stored value, and the result that it gives at a given half-move clock.
//!
//! The *distance* is the depth to mate (DTM), where stalemate and baring count as mate if they win. The *run*
//! is the distance to zeroing (DTZ) of the half-move clock. Both are in plies.

use std::cmp::Ordering;
use std::fmt;

use dilaram_movegen::{Color, Outcome};

/// A win or loss in so many plies, or 0 for a draw. More is better for the side to move.
pub type Score = i16;

/// A game that is already won.
pub const WON: Score = 30_000;

#[inline]
pub fn plies(score: Score) -> u16 {
    (WON - score.abs()) as u16
}

/// The score of a win if `sign` is 1, of a loss if it is -1, and of a draw if it is 0.
#[inline]
pub fn score(sign: i16, plies: u16) -> Score {
    sign * (WON - plies.min(WON as u16 / 2) as Score)
}

/// A position's value when its clock is 0. The two scores have the same sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value {
    /// To the end of the game.
    pub distance: Score,
    /// To the next move that resets the clock, or to the end if that is sooner.
    pub run: Score,
}

impl Value {
    pub const DRAW: Self = Self { distance: 0, run: 0 };
    pub const LOST: Self = Self { distance: -WON, run: -WON };

    #[inline]
    pub fn of(outcome: Outcome, side: Color) -> Self {
        let score = outcome.winner.map_or(0, |winner| if winner == side { WON } else { -WON });
        Self { distance: score, run: score }
    }

    /// The value of a move that leads here and leaves the clock at `clock`.
    #[inline]
    pub fn before_move(self, clock: u16) -> Self {
        let sign = self.distance.signum();
        Self {
            distance: sign - self.distance,
            run: if clock == 0 { score(-sign, 1) } else { sign - self.run },
        }
    }

    /// The better of two values. The distance and the run may come from different moves.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { distance: self.distance.max(other.distance), run: self.run.max(other.run) }
    }

    /// This value, or a draw if the clock cannot be reset within `plies_left`.
    #[inline]
    pub fn within(self, plies_left: u16) -> Self {
        if plies(self.run) > plies_left { Self::DRAW } else { self }
    }

    pub fn verdict(self, plies_left: u16) -> Verdict {
        let plies = plies(self.distance);
        match self.within(plies_left).distance.cmp(&0) {
            Ordering::Greater => Verdict::Win { plies, exact: plies <= plies_left },
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss { plies, exact: plies <= plies_left },
        }
    }
}

/// The result of best play for the side to move, under the move-count rule and at the position's own clock.
///
/// The result is always certain. Unless it is `exact`, the game can last longer than `plies`, because the
/// winner may have to go out of its way to reset the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win { plies: u16, exact: bool },
    Draw,
    Loss { plies: u16, exact: bool },
}

impl Verdict {
    /// The verdict for `side` on a game that is over.
    pub fn at_end(outcome: Outcome, side: Color) -> Self {
        match outcome.winner {
            None => Self::Draw,
            Some(winner) if winner == side => Self::Win { plies: 0, exact: true },
            Some(_) => Self::Loss { plies: 0, exact: true },
        }
    }

    /// The verdict on a move that leads here, for the side that makes it.
    pub fn before_move(self) -> Self {
        match self {
            Self::Win { plies, exact } => Self::Loss { plies: plies + 1, exact },
            Self::Draw => Self::Draw,
            Self::Loss { plies, exact } => Self::Win { plies: plies + 1, exact },
        }
    }
}

/// `wins in 20 (39 plies)`, counting the winner's moves.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (verb, plies, exact) = match *self {
            Self::Win { plies, exact } => ("wins", plies, exact),
            Self::Draw => return write!(f, "draws"),
            Self::Loss { plies, exact } => ("loses", plies, exact),
        };
        let (bound, unit) = (if exact { "" } else { " or more" }, if plies == 1 { "ply" } else { "plies" });
        write!(f, "{verb} in {}{bound} ({plies} {unit})", plies.div_ceil(2))
    }
}
