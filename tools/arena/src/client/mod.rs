//! The host's side of UCI and of the XBoard protocol.

mod offers;
mod uci;
mod xboard;

use std::fmt;
use std::time::Duration;

use dilaram_movegen::{Game, MoveError, Turn};

use crate::ending::{Ending, Fault, excerpt};
use crate::limits::Clock;
use crate::player::Protocol;
use crate::process::Process;
use crate::{Match, Player};

/// A running engine. After a [`Fault`] it is fit only to be dropped.
pub trait Client: Send {
    /// Returns when the engine is ready to play on from `opening`.
    fn begin(&mut self, opening: &Game) -> Result<(), Fault>;

    /// Gets a legal turn. `clocks` are White's and Black's.
    fn think(&mut self, game: &Game, clocks: Clocks, patience: Duration) -> Result<Reply, Fault>;

    /// Says that the engine's turn has been played, and that the game goes on.
    fn played(&mut self, _game: &Game, _clocks: Clocks) {}

    fn end(&mut self, ending: &Ending);

    /// Whether its next game needs a new process.
    fn is_spent(&self) -> bool {
        false
    }

    fn quit(&mut self);
}

pub type Clocks = [Option<Clock>; 2];

/// Sets up an engine that has just been started.
pub fn greet(process: Process, player: &Player, terms: &Match) -> anyhow::Result<Box<dyn Client>> {
    Ok(match player.protocol {
        Protocol::Uci => Box::new(uci::Uci::greet(process, player, terms)?),
        Protocol::Xboard => Box::new(xboard::Xboard::greet(process, player, terms)?),
    })
}

pub struct Reply {
    pub turn: Turn,
    pub thought: Thought,
    pub time: Duration,
}

/// The last that an engine said of its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    pub score: Option<Score>,
    pub depth: u32,
}

/// For the side that moves. Displays as in Cute Chess's PGN: pawns, or plies to mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// In moves; a loss unless positive.
    Mate(i32),
}

impl Score {
    pub fn centipawns(self) -> i64 {
        match self {
            Self::Centipawns(centipawns) => centipawns.into(),
            Self::Mate(1..) => i64::MAX,
            Self::Mate(_) => -i64::MAX,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Centipawns(0) => write!(f, "0.00"),
            Self::Centipawns(centipawns) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves @ 1..) => write!(f, "+M{}", 2 * i64::from(moves) - 1),
            Self::Mate(moves) => write!(f, "-M{}", -2 * i64::from(moves)),
        }
    }
}

/// The fault of answering `text`, which the rules refuse with `error`.
fn refusal(text: &str, error: &MoveError) -> Fault {
    match error {
        _ if matches!(text, "0000" | "(none)" | "@@@@") => Fault::IllegalMove(format!("null move '{text}'")),
        MoveError::Malformed(_) => Fault::Rubbish(excerpt(text)),
        MoveError::Illegal(_) => Fault::IllegalMove(excerpt(text)),
        _ => Fault::IllegalMove(excerpt(&error.to_string())),
    }
}
