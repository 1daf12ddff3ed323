//! A match's games as PGN records. Their tags are all that is needed to resume or to summarise it.

use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use dilaram_movegen::internal::printable;
use dilaram_movegen::pgn::{Record, Verdict};
use dilaram_movegen::{Color, Variant};

use crate::Match;
use crate::client::Reply;
use crate::ending::{NORMAL, excerpt, is_forfeit, rule_name};
use crate::referee::{Played, seat};

pub const EVENT: &str = "dilaram match";
/// The version of our own tags.
const FORMAT: &str = "1";

/// What all the games of one match have in common. Other programs' games leave all but the first two empty.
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
    /// Fails if results under `other` say nothing about a match under these. The openings may differ,
    /// and so may the programs, whose paths depend on the machine.
    pub fn admit(&self, other: &Self) -> anyhow::Result<()> {
        let aspects = |conditions: &Self| {
            let mut players = [0, 1].map(|seat| (&conditions.names[seat], &conditions.settings[seat]));
            players.sort();
            [
                ("game", conditions.variant.to_string()),
                ("pairing", players.map(|(name, _)| name.as_str()).join(" vs ")),
                ("setup", players.map(|(_, settings)| settings.as_str()).join(" vs ")),
                ("adjudication", conditions.adjudication.clone()),
            ]
        };
        for ((aspect, ours), (_, theirs)) in aspects(self).into_iter().zip(aspects(other)) {
            ensure!(ours == theirs, "its {aspect} is {theirs:?}, not {ours:?}");
        }
        Ok(())
    }
}

/// What a summary needs of one game.
pub struct Finished {
    pub(crate) conditions: Conditions,
    /// Counted from 1; `None` for another program's game.
    pub number: Option<u64>,
    /// The same for both games of a pair.
    pub(crate) pair: String,
    pub white: String,
    pub black: String,
    pub(crate) winner: Option<Color>,
    /// The kind of ending.
    pub(crate) ending: String,
    pub is_forfeit: bool,
    /// The last comment, which in our games says how it ended.
    pub last_words: String,
}

impl Finished {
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
        let mut names = [white.clone(), black.clone()];
        let mut settings = [tag("WhiteSettings"), tag("BlackSettings")];
        let mut programs = [tag("WhiteProgram"), tag("BlackProgram")];
        if number.is_some_and(|number| seat(number - 1, Color::White) == 1) {
            names.reverse();
            settings.reverse();
            programs.reverse();
        }
        let (variant, adjudication, openings) =
            (record.start.variant(), tag("Adjudication"), tag("Openings"));
        let termination = record.tag("Termination").unwrap_or(NORMAL);
        let by_rules = || record.game().outcome().map(|outcome| rule_name(outcome.reason));
        let comments = record.moves.nodes.last().map_or(&record.moves.comments, |node| &node.comments);
        Ok(Self {
            pair: number
                .map_or_else(|| record.start.fen(), |number| format!("{openings} {}", number.div_ceil(2))),
            conditions: Conditions { variant, names, settings, programs, adjudication, openings },
            number,
            white,
            black,
            winner: record.result.winner(),
            ending: excerpt(record.tag("Ending").or_else(by_rules).unwrap_or(termination)),
            is_forfeit: is_forfeit(termination),
            last_words: comments.last().cloned().unwrap_or_default(),
        })
    }
}

pub fn write(played: &Played, terms: &Match) -> Record {
    let Played { index, game, replies, ending } = played;
    let mut record = Record::new(game);
    record.result = ending.verdict();

    let book = std::iter::repeat_n("book".to_owned(), game.turns().len() - replies.len());
    for (node, comment) in record.moves.nodes.iter_mut().zip(book.chain(replies.iter().map(comment))) {
        node.comments.push(comment);
    }
    record.moves.last_comments_mut().push(ending.to_string());

    let [white, black] = Color::ALL.map(|color| &terms.players[seat(*index, color)]);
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
        ("Round", (index + 1).to_string()),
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
        ("Adjudication", terms.adjudication.to_string()),
        ("Openings", terms.openings.clone()),
    ];
    tags.into_iter().chain(clocks).for_each(|(name, value)| record.set_tag(name, value));
    record
}

/// `+0.25/12 0.031s`, as Cute Chess writes it.
fn comment(reply: &Reply) -> String {
    let seconds = reply.time.as_secs_f64();
    match reply.thought.score {
        Some(score) => format!("{score}/{} {seconds:.3}s", reply.thought.depth),
        None => format!("{seconds:.3}s"),
    }
}
