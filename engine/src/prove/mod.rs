//! Proves forced wins. Internal to Dilaram: any release may change it. docs/solving.md has the method.

mod ending;
mod graph;
mod line;
mod meter;
mod prover;
mod referee;
mod schedule;
mod search;
mod table;
mod value;

use dilaram_movegen::Turn;

pub use prover::Prover;

/// A win and its main line. No defence lasts longer than that line.
#[derive(Clone, Debug)]
pub struct Win {
    /// Never empty. The game is over after the last.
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
