//! The configuration of a match or a tournament.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dilaram_movegen::Variant;

use crate::record::Conditions;
use crate::schedule::Pairing;
use crate::settings::MAX_TIME;
use crate::{Adjudication, Format, GroupBy, Player, Sprt, Standings};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// A match or a tournament to be played. Games 1 and 2 of a pairing are its first pair, 3 and 4 the next.
pub struct Match {
    pub variant: Variant,
    /// At least two engines.
    pub players: Vec<Player>,
    pub format: Format,
    /// Identifies the openings. It is stored in the `Openings` tag.
    pub openings: String,
    /// The number of games for each pairing.
    pub games: u64,
    /// How many games are played at once.
    pub concurrency: usize,
    pub adjudication: Adjudication,
    /// An SPRT needs exactly two players.
    pub sprt: Option<Sprt>,
    /// The match ends after this many repeated games in a row. Repeats add no evidence, so an SPRT with no
    /// limit on its games could otherwise run for ever.
    pub max_repeats: Option<u64>,
    /// How far an engine may overstep its time, unless it has a margin of its own.
    pub margin: Duration,
    /// How long an engine has for any answer that no clock or move time limits.
    pub timeout: Option<Duration>,
    pub pgn: Option<PathBuf>,
    /// Whether `pgn` may hold games of this match already.
    pub resume: bool,
    /// Whether an engine's files may change between its games.
    pub allow_rebuilt: bool,
    /// What to break the results down by.
    pub group_by: Vec<GroupBy>,
}

impl Match {
    /// Fails if the PGN file or a log is another of the match's files, or one of the caller's `inputs`.
    /// Engines may share a log, because each line of it names its process.
    pub fn check_files(&self, mut inputs: Vec<PathBuf>) -> io::Result<()> {
        if let Some(pgn) = &self.pgn {
            for stream in ["/dev/stdout", "/dev/stderr"] {
                dilaram_storage::ensure_distinct(&[Path::new(stream), pgn], &[])?;
            }
        }
        inputs.extend(self.players.iter().flat_map(Player::files).map(|(_, path)| path));
        let inputs: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
        self.players.iter().try_for_each(|player| {
            let outputs: Vec<&Path> = self.pgn.iter().chain(&player.log).map(PathBuf::as_path).collect();
            dilaram_storage::ensure_distinct(&outputs, &inputs)
        })
    }

    /// Whether the match has ended because it only repeats its games.
    pub fn is_stalled(&self, standings: &Standings) -> bool {
        self.max_repeats.is_some_and(|limit| standings.repeats_in_a_row >= limit)
    }

    /// The time for an answer that is not a move.
    pub(crate) fn answer_timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// The time for a move that only depth or nodes limit.
    pub(crate) fn move_timeout(&self, player: &Player) -> Duration {
        self.timeout.unwrap_or(if player.limits.is_untimed { MAX_TIME } else { DEFAULT_TIMEOUT })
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
