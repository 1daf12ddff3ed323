//! Lists and reads the games of a PGN file, or the positions of an EPD file.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Variant, epd, pgn};
use dilaram_text::Encoding;
use serde::{Deserialize, Serialize};

use crate::composed;
use crate::error::Error;
use crate::problem::{Problem, identity, solution};
use crate::record::GameRecord;

const MAX_LISTED_GAMES: usize = 2000;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Pgn,
    Epd,
}

/// A file that the user has chosen.
pub struct File<'a> {
    pub bytes: &'a [u8],
    pub format: Format,
    pub encoding: Encoding,
    /// The game of a record that names none.
    pub assumed: Variant,
}

/// The games of a file, for the user to choose among.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    games: Vec<Entry>,
    is_cut_short: bool,
    /// A game that the moves fit better than the assumed one.
    fitting_game: Option<&'static str>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Entry {
    title: String,
    /// The `id` of its problem, if it is EPD.
    id: Option<String>,
    /// Its `c1`, in which a puzzle has its grade.
    comment: Option<String>,
    error: Option<String>,
    /// Why its published solution is not used.
    warning: Option<String>,
}

/// One game or position of a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Loaded {
    #[serde(flatten)]
    record: GameRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    problem: Option<Problem>,
}

/// A game, or a position and the EPD record that it is from, or else why it cannot be loaded.
type Found = Result<(pgn::Record, Option<epd::Record>), String>;

impl File<'_> {
    pub fn list(&self) -> Listing {
        let mut records = self.records().zip(1..);
        let games = records.by_ref().take(MAX_LISTED_GAMES).map(|(record, number)| match record {
            Ok((record, source)) => Entry {
                title: format!("{number}. {}", self.title(&record)),
                id: source.as_ref().map(identity),
                comment: source.as_ref().and_then(|source| source.operand("c1")).map(str::to_owned),
                error: None,
                warning: source.as_ref().and_then(unused_solution),
            },
            Err(error) => {
                Entry { title: format!("{number}. Unreadable"), error: Some(error), ..Entry::default() }
            }
        });
        let fitting_game = self.fitting_game().map(Variant::name);
        Listing { games: games.collect(), is_cut_short: records.next().is_some(), fitting_game }
    }

    pub fn read(&self, index: usize) -> Result<Loaded, Error> {
        let found = self.records().nth(index).ok_or(match self.format {
            Format::Pgn => "the PGN holds no game",
            Format::Epd => "the EPD holds no position",
        })?;
        let (record, source) = found?;
        let problem = source.as_ref().map(Problem::of).transpose()?.flatten();
        Ok(Loaded { record: GameRecord::new(&record)?, problem })
    }

    /// The PGN of each game that can be read, however many there are.
    pub fn split(&self) -> Vec<Option<String>> {
        self.games().map(|found| found.ok().map(|record| record.to_string())).collect()
    }

    /// An error says why a game cannot be loaded.
    pub fn games(&self) -> impl Iterator<Item = Result<pgn::Record, String>> {
        self.records().map(|found| found.map(|(record, _)| record))
    }

    fn records(&self) -> Box<dyn Iterator<Item = Found> + '_> {
        let text = self.encoding.decode(self.bytes);
        match self.format {
            Format::Pgn => Box::new(
                pgn::Reader::new(text, self.assumed)
                    .keeping_nulls()
                    .map(|found| found.map(|game| (game, None)).map_err(|error| explain(&error))),
            ),
            Format::Epd => Box::new(epd::Reader::new(text, self.assumed).map(|found| self.position(found))),
        }
    }

    fn position(&self, found: Result<epd::Record, epd::Error>) -> Found {
        let fault = |cause: String, is_assumed: bool| {
            if is_assumed {
                format!("{cause} (with no variant operation, the line was read as {})", self.assumed)
            } else {
                cause
            }
        };
        let record = found.map_err(|error| {
            fault(explain(&error), error.kind() == epd::ErrorKind::Invalid && !names_game(error.text()))
        })?;
        // The reader checks `bm`, but leaves `am` to those who use it.
        if let Err(cause) = record.turns("am") {
            return Err(fault(format!("line {}: {cause}", record.line), record.operand("variant").is_none()));
        }
        let composed = composed::problem_of(&record)?;
        Ok((diagram(&record, composed.map(|problem| problem.task.stipulation.to_string())), Some(record)))
    }

    fn title(&self, record: &pgn::Record) -> String {
        match self.format {
            Format::Pgn => pgn_title(record),
            Format::Epd => known_tag(record, "Event").map_or_else(|| record.start.fen(), str::to_owned),
        }
    }
}

pub fn pgn_title(record: &pgn::Record) -> String {
    chapter_name(record).map_or_else(|| format!("{}, {}", players(record), record.result), str::to_owned)
}

/// A study's chapters seldom have players. Older lichess files name them only in the `Event` tag.
fn chapter_name(record: &pgn::Record) -> Option<&str> {
    let has_players = ["White", "Black"].iter().any(|side| known_tag(record, side).is_some());
    known_tag(record, "ChapterName").or(known_tag(record, "Event").filter(|_| !has_players))
}

fn unused_solution(record: &epd::Record) -> Option<String> {
    if matches!(composed::problem_of(record), Ok(Some(_))) {
        return None;
    }
    let (cause, game) = (solution(record).err()?, record.position.variant().info().title);
    Some(format!("The published solution is not used, as it fails in {game}: {cause}"))
}

/// A game of no moves, so that the solution is not given away.
fn diagram(problem: &epd::Record, stipulation: Option<String>) -> pgn::Record {
    let mut record = pgn::Record::new(&Game::new(problem.position));
    let side = problem.position.side_to_move();
    let task = stipulation.clone().or(problem.direct_mate.map(|moves| format!("{side} wins in {moves}")));
    let words: Vec<_> = problem.operand("id").into_iter().chain(task.as_deref()).collect();
    if !words.is_empty() {
        record.set_tag("Event", words.join(": "));
    }
    if let Some(stipulation) = stipulation {
        record.set_tag("Stipulation", stipulation);
    }
    record
}

/// Whether an EPD line that could not be parsed seems to have a `variant` operation.
fn names_game(line: &[u8]) -> bool {
    line.split(|byte| !byte.is_ascii_alphanumeric()).any(|word| word.eq_ignore_ascii_case(b"variant"))
}

/// Why a game cannot be loaded, and what to do about it.
fn explain(error: &pgn::Error) -> String {
    let is_encoding = error.kind() == pgn::ErrorKind::Encoding;
    format!("{error}{}", if is_encoding { "; choose its encoding, or save the file as UTF-8" } else { "" })
}

/// A tag's value, unless it is PGN's way of saying that none is known.
pub fn known_tag<'a>(record: &'a pgn::Record, name: &str) -> Option<&'a str> {
    record.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'))
}

/// The surnames, White's first.
pub fn players(record: &pgn::Record) -> String {
    let surname = |side| known_tag(record, side).and_then(|name| name.split(',').next()).unwrap_or("?");
    format!("{} – {}", surname("White"), surname("Black"))
}
