use dilaram_movegen::{Game, Position};
use serde::Deserialize;

use crate::refusal::Refusal;

/// A position and how it was reached. The server keeps no games: each request brings its own.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    variant: String,
    fen: String,
    /// In coordinates or SAN.
    turns: Vec<String>,
}

impl Line {
    pub fn game(&self) -> Result<Game, Refusal> {
        let mut game = Game::new(start(&self.variant, &self.fen)?);
        for text in &self.turns {
            game.play(&game.position().parse_turn(text)?)?;
        }
        Ok(game)
    }
}

pub fn start(variant: &str, fen: &str) -> Result<Position, Refusal> {
    Ok(Position::from_fen(variant.parse()?, fen)?)
}
