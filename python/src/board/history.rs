//! The moves of a board. Unlike a `Game`, they may include null moves, as annotated PGN does.

use std::{iter, mem};

use dilaram_movegen::{Game, MoveError, Position, Turn};

#[derive(Clone)]
pub struct History {
    /// The stretches of play that each ended with a null move.
    earlier: Vec<Game>,
    current: Game,
    plies: usize,
}

impl History {
    pub fn new(start: Position) -> Self {
        Self { earlier: Vec::new(), current: Game::new(start), plies: 0 }
    }

    /// The game since the last null move. No repetition counts across one.
    pub fn game(&self) -> &Game {
        &self.current
    }

    pub fn start(&self) -> Position {
        self.earlier.first().unwrap_or(&self.current).positions()[0]
    }

    pub fn moves(&self) -> Vec<Turn> {
        let with_null =
            |game: &Game| game.turns().iter().cloned().chain(iter::once(Turn::null())).collect::<Vec<_>>();
        self.earlier.iter().flat_map(with_null).chain(self.current.turns().iter().cloned()).collect()
    }

    pub fn last(&self) -> Option<Turn> {
        self.current.turns().last().cloned().or_else(|| self.earlier.last().map(|_| Turn::null()))
    }

    pub fn push(&mut self, turn: &Turn) -> Result<(), MoveError> {
        if self.plies == Game::MAX_TURNS {
            return Err(MoveError::GameTooLong);
        }
        if turn.is_null() {
            let next = Game::new(self.current.position().play_or_pass(turn)?);
            self.earlier.push(mem::replace(&mut self.current, next));
        } else {
            self.current.play(turn)?;
        }
        self.plies += 1;
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Turn> {
        let turn = self.current.undo().or_else(|| {
            self.current = self.earlier.pop()?;
            Some(Turn::null())
        })?;
        self.plies -= 1;
        Some(turn)
    }

    /// A copy that remembers only the last `plies` moves.
    pub fn tail(&self, plies: usize) -> Self {
        if plies == 0 {
            return Self::new(*self.current.position());
        }
        let mut copy = self.clone();
        if plies >= self.plies {
            return copy;
        }
        let last_first: Vec<Turn> = iter::from_fn(|| copy.pop()).take(plies).collect();
        let mut tail = Self::new(*copy.current.position());
        last_first.iter().rev().try_for_each(|turn| tail.push(turn)).expect("the moves were played before");
        tail
    }
}
