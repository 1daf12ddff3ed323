//! Writes a game as a PGN record, and reads it back. The tags hold all that resuming and summarising need.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use dilaram_movegen::pgn::{Record, Verdict};
use dilaram_movegen::{Color, Variant};
use dilaram_text::printable;

use crate::Match;
use crate::build_id::BuildId;
use crate::client::Reply;
use crate::ending::{NORMAL, excerpt, is_forfeit, rule_name};
use crate::opening::{BOOK, Opening};
use crate::referee::PlayedGame;
use crate::schedule::seat;

pub const EVENT: &str = "dilaram match";
/// The version of our own tags.
const FORMAT: &str = "1";

/// What all games of one pairing have in common. Games from other programs give only `variant` and `names`.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub variant: Variant,
    /// The first player's, then the second's.
    pub names: [String; 2],
    pub settings: [String; 2],
    /// How each engine is started, if the file says.
    pub programs: [String; 2],
    pub adjudication: String,
    pub openings: String,
}

impl Conditions {
    /// Fails if games under `other` cannot be added to games under these conditions. The openings may differ,
    /// and so may the programs, because paths depend on the machine. Games from other programs always pass,
    /// because they lack our tags.
    pub fn check_compatible(&self, other: &Self) -> anyhow::Result<()> {
        let aspects = |conditions: &Self| {
            let mut players = [0, 1].map(|seat| (&conditions.names[seat], &conditions.settings[seat]));
            players.sort();
            [
                ("setup", players.map(|(_, settings)| settings.as_str()).join(" vs ")),
                ("adjudication", conditions.adjudication.clone()),
            ]
        };
        if self.has_match_tags() && other.has_match_tags() {
            for ((aspect, ours), (_, theirs)) in aspects(self).into_iter().zip(aspects(other)) {
                ensure!(ours == theirs, "its {aspect} is {theirs:?}, not {ours:?}");
            }
        }
        Ok(())
    }

    /// The further checks for resuming: the order of the engines, their programs and the openings must match.
    pub fn check_resumable(&self, other: &Self) -> anyhow::Result<()> {
        ensure!(other.names == self.names, "it has the engines in the other order");
        for ((name, was), is) in self.names.iter().zip(&other.programs).zip(&self.programs) {
            ensure!(was.is_empty() || was == is, "its engine {name} is {was:?}, not {is:?}");
        }
        ensure!(
            other.openings == self.openings,
            "its openings are {:?}, not {:?}",
            other.openings,
            self.openings
        );
        Ok(())
    }

    /// Swaps the two players.
    pub fn reverse(&mut self) {
        [&mut self.names, &mut self.settings, &mut self.programs].into_iter().for_each(|both| both.reverse());
    }

    pub fn has_match_tags(&self) -> bool {
        !self.adjudication.is_empty()
    }
}

/// What a summary needs of one game.
pub struct FinishedGame {
    pub(crate) conditions: Conditions,
    /// The game's number within its pairing, counted from 1. `None` for another program's game.
    pub number: Option<u64>,
    /// A key that both games of a pair share.
    pub(crate) pair: String,
    pub(crate) opening: Opening,
    /// A hash of the start, the moves and the result. `None` if the engines made no move.
    pub(crate) game_hash: Option<u64>,
    pub white: String,
    pub black: String,
    /// White's build and Black's.
    pub(crate) builds: [BuildId; 2],
    pub(crate) winner: Option<Color>,
    /// The kind of ending.
    pub(crate) ending: String,
    pub is_forfeit: bool,
    /// The last comment, which in our games says how it ended.
    pub last_comment: String,
}

impl FinishedGame {
    pub(crate) fn half_points(&self, color: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == color { 2 } else { 0 })
    }

    pub(crate) fn read(record: &Record) -> anyhow::Result<Self> {
        let tag = |name| printable(record.tag(name).unwrap_or_default());
        let number = match record.tag("MatchFormat") {
            None => None,
            Some(FORMAT) => {
                let number = tag("Round").parse().ok().filter(|&number: &u64| number > 0);
                Some(number.context("its Round tag is not the number of a game")?)
            }
            Some(other) => bail!("its MatchFormat, {other:?}, needs a later version of Dilaram"),
        };
        ensure!(record.result != Verdict::Unknown, "it has no result");
        let (white, black) = (tag("White"), tag("Black"));
        ensure!(white != black, "its two players cannot be told apart: both are {white:?}");
        let mut conditions = Conditions {
            variant: record.start.variant(),
            names: [white.clone(), black.clone()],
            settings: [tag("WhiteSettings"), tag("BlackSettings")],
            programs: [tag("WhiteProgram"), tag("BlackProgram")],
            adjudication: tag("Adjudication"),
            openings: tag("Openings"),
        };
        if number.is_some_and(|number| seat(number - 1, Color::White) == 1) {
            conditions.reverse();
        }
        let termination = record.tag("Termination").unwrap_or(NORMAL);
        let by_rules = || record.game().outcome().map(|outcome| rule_name(outcome.reason));
        let comments = record.moves.nodes.last().map_or(&record.moves.comments, |node| &node.comments);
        let opening = Opening::of(record);
        let turns: Vec<_> = record.moves.nodes.iter().map(|node| &node.turn).collect();
        Ok(Self {
            game_hash: (turns.len() > opening.turns.len())
                .then(|| hash_of((record.start.fen(), turns, record.result))),
            opening,
            pair: number.map_or_else(
                || record.start.fen(),
                |number| format!("{} {}", conditions.openings, number.div_ceil(2)),
            ),
            conditions,
            number,
            white,
            black,
            builds: ["WhiteBuild", "BlackBuild"].map(|name| BuildId::from_tag(&tag(name))),
            winner: record.result.winner(),
            ending: excerpt(record.tag("Ending").or_else(by_rules).unwrap_or(termination)),
            is_forfeit: is_forfeit(termination),
            last_comment: comments.last().cloned().unwrap_or_default(),
        })
    }
}

/// The hash is stable only within one run, so it must not be stored.
pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn write(played: &PlayedGame, config: &Match, builds: &[BuildId]) -> Record {
    let PlayedGame { scheduled, opening, game, replies, ending } = played;
    let mut record = Record::new(game);
    record.result = ending.verdict();

    let book = std::iter::repeat_n(BOOK.to_owned(), game.turns().len() - replies.len());
    for (node, comment) in record.moves.nodes.iter_mut().zip(book.chain(replies.iter().map(comment))) {
        node.comments.push(comment);
    }
    record.moves.last_comments_mut().push(ending.to_string());

    let [white, black] = Color::ALL.map(|color| &config.players[scheduled.player(color)]);
    let [white_clock, black_clock] =
        [white, black].map(|player| player.limits.time_control.map_or("-".into(), |clock| clock.to_string()));
    let clocks = if white_clock == black_clock {
        vec![("TimeControl", white_clock)]
    } else {
        vec![("WhiteTimeControl", white_clock), ("BlackTimeControl", black_clock)]
    };
    let (termination, kind) = ending.labels();
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let tags = [
        ("Event", EVENT.to_owned()),
        ("Date", now[.."YYYY-MM-DD".len()].replace('-', ".")),
        ("Round", (scheduled.index + 1).to_string()),
        ("White", white.name.clone()),
        ("Black", black.name.clone()),
        ("FEN", record.start.fen()),
        ("Termination", termination.to_owned()),
        ("Ending", kind.to_owned()),
        ("PlyCount", game.turns().len().to_string()),
        ("MatchFormat", FORMAT.to_owned()),
        ("WhiteSettings", white.settings()),
        ("BlackSettings", black.settings()),
        ("WhiteProgram", white.program()),
        ("BlackProgram", black.program()),
        ("WhiteBuild", builds[scheduled.player(Color::White)].to_string()),
        ("BlackBuild", builds[scheduled.player(Color::Black)].to_string()),
        ("Adjudication", config.adjudication.to_string()),
        ("Openings", config.openings.clone()),
    ];
    let opening_names = opening.tags.iter().cloned();
    tags.into_iter().chain(clocks).chain(opening_names).for_each(|(name, value)| record.set_tag(name, value));
    record
}

/// A game's result, unless it is unfinished or forfeited.
pub fn fair_result(record: &Record) -> Option<Verdict> {
    let is_fair = !is_forfeit(record.tag("Termination").unwrap_or(NORMAL));
    Some(record.result).filter(|&result| is_fair && result != Verdict::Unknown)
}

/// The mover's score in a move's comment, unless it is a mate.
pub fn centipawns_in(comment: &str) -> Option<i32> {
    let (score, depth) = comment.trim_start().split_once('/')?;
    let pawns: f64 = score.parse().ok()?;
    let is_score = score.contains('.') && depth.starts_with(|first: char| first.is_ascii_digit());
    is_score.then(|| (100.0 * pawns).round() as i32)
}

/// A move's comment in Cute Chess's format: `+0.25/12 0.031s`.
fn comment(reply: &Reply) -> String {
    let seconds = reply.time.as_secs_f64();
    match reply.info.score {
        Some(score) => format!("{score}/{} {seconds:.3}s", reply.info.depth),
        None => format!("{seconds:.3}s"),
    }
}
