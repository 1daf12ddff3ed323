use dilaram_movegen::{Game, Position, Turn};
use serde::Deserialize;

use crate::refusal::Refusal;

/// A null move, with which annotators show a threat, in coordinates and in SAN alike.
pub const NULL: &str = "--";

/// A position and how it was reached. The core keeps no games: each request brings its own.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    variant: String,
    fen: String,
    /// In coordinates or SAN.
    turns: Vec<String>,
}

impl Line {
    /// It begins at the last null move, since no position repeats across one.
    pub fn game(&self) -> Result<Game, Refusal> {
        let mut game = Game::new(start(&self.variant, &self.fen)?);
        for text in &self.turns {
            if text == NULL {
                game = Game::new(game.position().play_or_pass(&Turn::null())?);
            } else {
                game.play(&game.position().parse_turn(text)?)?;
            }
        }
        Ok(game)
    }
}

pub fn start(variant: &str, fen: &str) -> Result<Position, Refusal> {
    Ok(Position::from_fen(variant.parse()?, fen)?)
}
