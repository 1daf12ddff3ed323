use std::path::PathBuf;
use std::time::Duration;

use dilaram_movegen::Variant;

use crate::record::Conditions;
use crate::schedule::Pairing;
use crate::settings::LONGEST;
use crate::{Adjudication, Aspect, Format, Player, Sprt};

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

/// The terms of a match or a tournament. Games 1 and 2 of a pairing are its first pair, 3 and 4 the next.
pub struct Match {
    pub variant: Variant,
    /// Two or more.
    pub players: Vec<Player>,
    pub format: Format,
    /// Words that tell this match's openings from any others.
    pub openings: String,
    /// For each pairing.
    pub games: u64,
    /// How many games are played at once.
    pub concurrency: usize,
    pub adjudication: Adjudication,
    /// Only for two players.
    pub sprt: Option<Sprt>,
    /// How far an engine may overstep its time, unless it has a margin of its own.
    pub margin: Duration,
    /// How long an engine has for any answer that no clock or move time limits.
    pub timeout: Option<Duration>,
    pub pgn: Option<PathBuf>,
    /// Whether `pgn` may hold games of this match already.
    pub resume: bool,
    /// What to break the results down by.
    pub aspects: Vec<Aspect>,
}

impl Match {
    /// The time for an answer that is not a move.
    pub(crate) fn answer_timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    /// The time for a move that only depth or nodes limit.
    pub(crate) fn move_timeout(&self, player: &Player) -> Duration {
        self.timeout.unwrap_or(if player.limits.is_untimed { LONGEST } else { USUAL_TIMEOUT })
    }

    pub(crate) fn conditions(&self, pairing: Pairing) -> Conditions {
        let players = pairing.map(|player| &self.players[player]);
        Conditions {
            variant: self.variant,
            names: players.map(|player| player.name.clone()),
            settings: players.map(Player::settings),
            programs: players.map(Player::program),
            adjudication: self.adjudication.to_string(),
            openings: self.openings.clone(),
        }
    }
}
