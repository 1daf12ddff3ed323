//! The game that comes with each request: a starting position and the moves since.

use dilaram_movegen::{Game, Position, Turn};
use serde::Deserialize;

use crate::error::Error;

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
    /// Whether it is a composed problem, in which repetition, the clock and insufficient material end no line.
    #[serde(default, rename = "isComposed")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub is_composed: bool,
}

impl Line {
    /// The game since the last null move, because no position repeats across one.
    pub fn game(&self) -> Result<Game, Error> {
        Ok(self.parts()?.pop().expect("there is at least one part"))
    }

    /// The stretches of the game between its null moves.
    pub fn parts(&self) -> Result<Vec<Game>, Error> {
        let (mut parts, mut game) = (Vec::new(), Game::new(start(&self.variant, &self.fen)?));
        for text in &self.turns {
            if text == NULL {
                let next = Game::new(game.position().play_or_pass(&Turn::null())?);
                parts.push(std::mem::replace(&mut game, next));
            } else {
                let position = game.position();
                game.play(&position.parse_turn(text).map_err(|error| position.explain(&error))?)?;
            }
        }
        parts.push(game);
        Ok(parts)
    }
}

pub fn start(variant: &str, fen: &str) -> Result<Position, Error> {
    Ok(Position::parse(variant.parse()?, fen)?)
}
