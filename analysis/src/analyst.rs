use std::sync::Arc;

use dilaram_engine::{Engine, Limits};
use dilaram_movegen::{Game, Turn};
use dilaram_tables::Supply;

use crate::evaluation::Evaluation;

/// An engine, and how long it may think about a position.
pub struct Analyst {
    engine: Engine,
    limits: Limits,
    tables: Arc<Supply>,
}

/// Best play from some position, and where it leads.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub evaluation: Evaluation,
    pub depth: u32,
    /// Empty if the game is over.
    pub turns: Vec<Turn>,
}

impl Analyst {
    pub fn new(engine: Engine, limits: Limits, tables: Arc<Supply>) -> Self {
        Self { engine, limits, tables }
    }

    /// Makes what follows independent of what was searched before.
    pub(crate) fn forget(&mut self) {
        self.engine.clear();
    }

    /// The best lines of a position that has a legal turn, best first. There is at least one.
    pub(crate) fn search(&mut self, game: &Game) -> Vec<Forecast> {
        self.engine.set_tables(self.tables.tables(game.position(), &|| false));
        let answer = self.engine.search_silently(game, &self.limits);
        answer.table_fault.iter().for_each(|fault| self.tables.report(fault));
        let to_move = game.position().side_to_move();
        let forecasts = answer.lines.into_iter().map(|line| Forecast {
            evaluation: Evaluation::of(line.score, to_move),
            depth: line.depth,
            turns: line.turns,
        });
        forecasts.collect()
    }
}
