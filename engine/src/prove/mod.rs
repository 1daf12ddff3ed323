//! Proves forced wins with depth-first proof-number search (df-pn) and retrograde analysis.
//!
//! This module is internal to Dilaram, and any release may change it. The side that tries to win is the
//! attacker. Its positions are OR nodes, and the defender's are AND nodes.
//!
//! # Repetition and the move clock
//!
//! No proof rests on a table entry that depends on the path to it (the graph history interaction problem).
//!
//! - Every node has a limit on plies, which makes every line finite. The fastest win never repeats a
//!   position, so a proof need not look for repetitions. The searches that restrict the attacker drop
//!   repeating lines to save time, which can only make them miss a win.
//! - A position that has occurred twice in the game before the root is a draw wherever it is met.
//! - Each table entry records how much the move clock had left. It is used with another clock only where that
//!   cannot change its value.
//! - The retrograde analysis ignores the clock. Its wins are used only if they fit within what the clock has
//!   left.
//! - In Conversion and Transchess a pawn can come back, so a win may repeat a position to reset the clock.
//!   Wins there are limited to 50 moves, so this is needed at most once. While the clock is running out, the
//!   prover avoids the game's earlier positions. If a rule setting shortens the clock, it could be needed twice, and
//!   only the main line is checked for that.

mod dfpn;
mod game_rules;
mod mobility;
mod node;
mod node_counter;
mod principal_variation;
mod proof_table;
mod prover;
mod retrograde;
mod retrograde_graph;
mod tablebase_probe;
mod time_slicing;

use dilaram_movegen::{Color, Position, Turn};

pub use prover::Prover;

/// The win that is to be proved.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The side that tries to win, whichever is to move.
    pub attacker: Color,
    /// Whether stalemate and baring count as failures.
    pub mate_only: bool,
}

impl Aim {
    /// Whether the game has ended in `position` with the kind of win that is aimed at.
    pub fn is_met(self, position: &Position) -> bool {
        let is_mate = || position.in_check() && position.turns().next().is_none();
        position.outcome().is_some_and(|end| end.winner == Some(self.attacker))
            && (!self.mate_only || is_mate())
    }
}

/// A win and its main line. No defence lasts longer than that line.
#[derive(Clone, Debug)]
pub struct Win {
    /// The last move ends the game. The prover never returns an empty line.
    pub turns: Vec<Turn>,
    pub attacker_begins: bool,
}

impl Win {
    pub fn key(&self) -> &Turn {
        &self.turns[0]
    }

    /// The length in the winner's moves. It is 0 if the loser is to move, and must give a stalemate that loses.
    pub fn moves(&self) -> u32 {
        (self.turns.len() as u32 + u32::from(self.attacker_begins)) / 2
    }
}

/// The result of looking for a win.
#[derive(Clone, Debug)]
pub enum Verdict {
    Won(Win),
    /// It is proved that there is no forced win of any length.
    NeverWon,
    /// It is proved that there is no forced win within this many moves, which is at least the limit searched.
    NotWonWithin(u32),
    /// The search was stopped after it had ruled out a win within this many moves.
    Unknown(u32),
}
