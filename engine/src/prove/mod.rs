//! Proves forced wins. Internal to Dilaram: any release may change it. docs/solving.md has the method.

mod ending;
mod graph;
mod line;
mod lookup;
mod meter;
mod prover;
mod referee;
mod schedule;
mod search;
mod table;
mod value;

use dilaram_movegen::{Color, Position, Turn};

pub use prover::Prover;

/// What is to be proved.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The side that tries to win, whichever is to move.
    pub attacker: Color,
    /// Whether stalemate and baring count as failures.
    pub mate_only: bool,
}

impl Aim {
    /// Whether the game has ended in `position` as the attacker wants.
    pub fn is_met(self, position: &Position) -> bool {
        let is_mate = || position.in_check() && position.turns().next().is_none();
        position.outcome().is_some_and(|end| end.winner == Some(self.attacker))
            && (!self.mate_only || is_mate())
    }
}

/// A win and its main line. No defence lasts longer than that line.
#[derive(Clone, Debug)]
pub struct Win {
    /// The game is over after the last. The prover gives no win without one.
    pub turns: Vec<Turn>,
}

impl Win {
    pub fn key(&self) -> &Turn {
        &self.turns[0]
    }

    /// The length in the winner's moves.
    pub fn moves(&self) -> u32 {
        self.turns.len().div_ceil(2) as u32
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Won(Win),
    /// Proved: there is no forced win, however long.
    NeverWon,
    /// Proved: there is no forced win within this many moves, which cover all that were looked for.
    NotWonWithin(u32),
    /// The search was stopped, having ruled out a win within this many moves.
    Unknown(u32),
}
