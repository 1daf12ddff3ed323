//! A prover with a budget, which can be asked about any position of a problem.

use dilaram_engine::internal::prove::{Aim, Prover, Verdict, Win};
use dilaram_movegen::Game;

use super::budget::Budget;

pub struct Inquiry<'a> {
    pub prover: Prover<'a>,
    pub budget: &'a Budget,
    pub aim: Aim,
}

impl Inquiry<'_> {
    /// Looks for a win within `moves` from the end of `game`, with `share` of what is left. The prover stays
    /// there. In a game that is over, a win has no turns.
    pub fn judge(&mut self, game: &Game, moves: u32, share: f64) -> Verdict {
        if self.aim.is_met(game.position()) {
            return Verdict::Won(Win { turns: Vec::new() });
        }
        self.prover.move_to(game);
        self.allow(share);
        self.prover.find(&[], moves)
    }

    /// Makes a win from the end of `game` as fast as it can. True if it is then proved the shortest.
    pub fn shorten(&mut self, game: &Game, win: &mut Win, share: f64) -> bool {
        self.prover.move_to(game);
        self.allow(share);
        win.turns.is_empty() || self.prover.shorten(win)
    }

    pub fn allow(&self, share: f64) {
        self.budget.count(self.prover.nodes());
        self.budget.allow_share(share);
    }
}

/// Whether the attacker wins, if that is known.
pub fn is_won(verdict: &Verdict) -> Option<bool> {
    match verdict {
        Verdict::Won(_) => Some(true),
        Verdict::NeverWon | Verdict::NotWonWithin(_) => Some(false),
        Verdict::Unknown(_) => None,
    }
}
