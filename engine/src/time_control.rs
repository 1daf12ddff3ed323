//! A clock's periods, which an engine and a referee must count alike.

use std::num::NonZeroU32;
use std::time::Duration;

/// The time that a player is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periods {
    /// `base` is given again after each period of this many moves. `None` for sudden death.
    pub moves: Option<NonZeroU32>,
    pub base: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl Periods {
    /// How many moves are left in the period, the next one included.
    pub fn moves_to_go(self, moves_made: u32) -> Option<u32> {
        self.moves.map(|period| period.get() - moves_made % period)
    }

    /// The time on the clock after a move that took `spent` of `remaining`, with `moves_to_go` before it.
    pub fn after_move(self, remaining: Duration, spent: Duration, moves_to_go: Option<u32>) -> Duration {
        let new_period = if moves_to_go == Some(1) { self.base } else { Duration::ZERO };
        remaining.saturating_sub(spent) + self.increment + new_period
    }
}
