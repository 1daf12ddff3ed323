//! Searches a position with the endgame tables that it needs.

use std::sync::Arc;

use dilaram_engine::internal::EngineExt;
use dilaram_engine::{Engine, Limits, Report, Signals};
use dilaram_movegen::{Game, Turn};
use dilaram_tablebase::TableProvider;

use crate::evaluation::Evaluation;

/// An engine with its search limits and its source of endgame tables.
pub struct Analyst {
    pub engine: Engine,
    pub limits: Limits,
    tables: Arc<TableProvider>,
    /// Stopping these ends every search of a review.
    pub(crate) signals: Signals,
}

/// A principal variation and its score.
#[derive(Clone, Debug)]
pub struct PrincipalVariation {
    pub evaluation: Evaluation,
    pub depth: u32,
    /// Empty if the game is over.
    pub turns: Vec<Turn>,
}

impl Analyst {
    pub fn new(engine: Engine, limits: Limits, tables: Arc<TableProvider>) -> Self {
        Self { engine, limits, tables, signals: Signals::new() }
    }

    /// Clears the transposition table and histories, so that earlier searches do not affect later ones.
    pub(crate) fn clear(&mut self) {
        self.engine.clear();
    }

    /// Searches with the tables that the position needs. The clock starts after they have been built.
    pub fn lines(
        &mut self,
        game: &Game,
        signals: &Signals,
        on_report: &mut (dyn FnMut(&Report) + Send),
    ) -> Vec<Report> {
        self.engine.set_tables(self.tables.tables(game.position(), &|| signals.is_stopped()));
        let answer = self.engine.search(game, &self.limits, &signals.with_new_clock(), on_report);
        answer.table_fault.iter().for_each(|fault| self.tables.report(fault));
        answer.lines
    }

    /// The best lines of a position that has a legal move, best first. There is at least one.
    pub(crate) fn search(&mut self, game: &Game) -> Vec<PrincipalVariation> {
        let signals = self.signals.with_new_clock();
        let pvs = self.lines(game, &signals, &mut |_| {}).into_iter().map(|line| PrincipalVariation {
            evaluation: Evaluation::of(&line, game.position()),
            depth: line.depth,
            turns: line.turns,
        });
        pvs.collect()
    }
}
