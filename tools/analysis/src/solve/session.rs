//! Runs the prover on the positions of one problem, within a budget and with whatever tables are ready.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use dilaram_engine::internal::prove::{Aim, Prover, Verdict, Win};
use dilaram_movegen::Game;
use dilaram_tablebase::{TableProvider, Tables};

use super::budget::Budget;

/// Holds a problem's endgame tables once they are ready. Another thread may fill it during a search.
pub type TableSlot = OnceLock<Arc<Tables>>;

/// Stops a search when its budget is spent, or when tables become ready that the prover does not have yet.
pub struct Monitor<'a> {
    budget: &'a Budget<'a>,
    tables: &'a TableSlot,
    are_tables_installed: Cell<bool>,
    has_stopped_for_tables: Cell<bool>,
}

impl<'a> Monitor<'a> {
    pub fn new(budget: &'a Budget<'a>, tables: &'a TableSlot) -> Self {
        Self { budget, tables, are_tables_installed: false.into(), has_stopped_for_tables: false.into() }
    }

    pub fn should_stop(&self, nodes: u64) -> bool {
        self.budget.count(nodes);
        self.has_stopped_for_tables.set(self.new_tables().is_some());
        self.has_stopped_for_tables.get() || self.budget.is_out()
    }

    fn new_tables(&self) -> Option<&'a Tables> {
        self.tables.get().filter(|_| !self.are_tables_installed.get()).map(Arc::as_ref)
    }
}

/// One prover for one aim. Each search profits from the proof table that the earlier ones filled.
pub struct Session<'a> {
    prover: Prover<'a>,
    monitor: &'a Monitor<'a>,
    pub aim: Aim,
}

impl<'a> Session<'a> {
    /// `prover` must be one that asks `monitor` when to stop.
    pub fn new(prover: Prover<'a>, aim: Aim, monitor: &'a Monitor<'a>) -> Self {
        monitor.are_tables_installed.set(false);
        Self { prover, monitor, aim }
    }

    pub fn budget(&self) -> &'a Budget<'a> {
        self.monitor.budget
    }

    /// Runs `search`, and runs it again if it was interrupted to install the tables.
    pub fn run<T>(&mut self, mut search: impl FnMut(&mut Prover) -> T) -> T {
        loop {
            if let Some(tables) = self.monitor.new_tables() {
                self.prover.set_tables(Some(tables));
                self.monitor.are_tables_installed.set(true);
            }
            let result = search(&mut self.prover);
            self.budget().count(self.prover.nodes());
            if !self.monitor.has_stopped_for_tables.take() {
                return result;
            }
        }
    }

    /// Makes the following searches start from the end of `game`.
    pub fn move_to(&mut self, game: &Game) {
        self.prover.move_to(game);
    }

    /// Looks for a win within `moves` from the end of `game`, with `share` of what is left of the stage.
    /// If the attacker has already won there, the win has no moves.
    pub fn find_win(&mut self, game: &Game, moves: u32, share: f64) -> Verdict {
        if self.aim.is_met(game.position()) {
            return Verdict::Won(Win { turns: Vec::new(), attacker_begins: false });
        }
        self.find_win_in_play(game, moves, share)
    }

    /// Like [`Session::find_win`], but a game that is already over counts as not won.
    pub fn find_win_in_play(&mut self, game: &Game, moves: u32, share: f64) -> Verdict {
        self.move_to(game);
        self.budget().allow_share(share);
        self.run(|prover| prover.find(&[], moves))
    }

    /// Replaces a win from the end of `game` with faster ones. Returns whether it is then proved shortest.
    pub fn shorten(&mut self, game: &Game, win: &mut Win, share: f64) -> bool {
        self.shorten_with_bound(game, win, share) == win.moves()
    }

    /// Like [`Session::shorten`], but returns the number of moves that any win is proved to need.
    pub fn shorten_with_bound(&mut self, game: &Game, win: &mut Win, share: f64) -> u32 {
        if win.turns.is_empty() {
            return 0;
        }
        self.move_to(game);
        self.budget().allow_share(share);
        self.run(|prover| prover.shorten_with_bound(win))
    }

    /// Frees the prover's memory, and tells `table_provider` if a table could not be read.
    pub fn close(self, table_provider: &TableProvider) {
        self.budget().retire_prover();
        self.prover.table_fault().iter().for_each(|fault| table_provider.report(fault));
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
