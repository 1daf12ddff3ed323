//! The host's side of UCI and of the XBoard protocol.

mod options;
mod uci;
mod xboard;

use std::fmt;
use std::time::Duration;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, MoveError, Turn, Variant};

use crate::ending::{Ending, Fault, excerpt};
use crate::limits::Clock;
use crate::player::Protocol;
use crate::process::Process;
use crate::{Match, Player};

/// A running engine. After a [`Fault`] it must be dropped.
pub trait Client: Send {
    /// Starts a new game, and returns when the engine is ready to play on from `opening`.
    fn begin(&mut self, opening: &Game) -> Result<(), Fault>;

    /// Asks for a move, and returns it if it is legal. `clocks` are White's and Black's.
    fn think(&mut self, game: &Game, clocks: Clocks, time_limit: Duration) -> Result<Reply, Fault>;

    /// Called after the engine's move if the game goes on, so that it can ponder.
    fn played(&mut self, _game: &Game, _clocks: Clocks) {}

    fn end(&mut self, ending: &Ending);

    /// Whether its next game needs a new process.
    fn needs_restart(&self) -> bool {
        false
    }

    fn quit(&mut self);
}

pub type Clocks = [Option<Clock>; 2];

/// Sets up an engine that has just been started.
pub fn handshake(process: Process, player: &Player, config: &Match) -> anyhow::Result<Box<dyn Client>> {
    Ok(match player.protocol {
        Protocol::Uci => Box::new(uci::Uci::handshake(process, player, config)?),
        Protocol::Xboard => Box::new(xboard::Xboard::handshake(process, player, config)?),
    })
}

pub struct Reply {
    pub turn: Turn,
    pub info: SearchInfo,
    pub time: Duration,
}

/// The latest score and depth that an engine reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    pub score: Option<Score>,
    pub depth: u32,
}

/// A score for the side to move. Displays as in Cute Chess's PGN: in pawns, or in plies to mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// The moves to mate. Zero or less means that the side to move loses.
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

/// Classifies an answer `text` that could not be played as a move.
fn move_fault(text: &str, error: &MoveError) -> Fault {
    match error {
        _ if matches!(text, "0000" | "(none)" | "@@@@") => Fault::IllegalMove(format!("null move '{text}'")),
        MoveError::Malformed(_) => Fault::Rubbish(excerpt(text)),
        MoveError::Illegal(_) => Fault::IllegalMove(excerpt(text)),
        _ => Fault::IllegalMove(excerpt(&error.to_string())),
    }
}

/// Whether `variant` has rule settings, and an engine can be given them. An engine cannot list every such game. Listing
/// the one that has a plain name shows that it reads their notation.
fn takes_settings(variant: Variant, is_listed: impl Fn(&'static str) -> bool) -> bool {
    variant.preset() != variant && is_listed(Variant::ferz_chaturanga().plain_name())
}
