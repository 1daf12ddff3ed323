use dilaram_engine::{Engine, Limits};
use dilaram_movegen::{Game, Turn};

use crate::evaluation::Evaluation;

/// An engine, and how long it may think about a position.
pub struct Analyst {
    engine: Engine,
    limits: Limits,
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
    pub fn new(engine: Engine, limits: Limits) -> Self {
        Self { engine, limits }
    }

    /// Makes what follows independent of what was searched before.
    pub(crate) fn forget(&mut self) {
        self.engine.clear();
    }

    /// The best lines of a position that has a legal turn, best first. There is at least one.
    pub(crate) fn search(&mut self, game: &Game) -> Vec<Forecast> {
        let mut lines = self.engine.search_silently(game, &self.limits).lines;
        if lines.is_empty() {
            // The limit came before any turn had a score, and a score is what was asked for.
            let mut least = Limits::default();
            (least.depth, least.lines) = (Some(1), self.limits.lines);
            lines = self.engine.search_silently(game, &least).lines;
        }
        let to_move = game.position().side_to_move();
        let forecasts = lines.into_iter().map(|line| Forecast {
            evaluation: Evaluation::of(line.score, to_move),
            depth: line.depth,
            turns: line.turns,
        });
        forecasts.collect()
    }
}
