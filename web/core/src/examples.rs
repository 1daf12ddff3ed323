//! The problems and games that the page offers under Examples.

use dilaram_movegen::internal::{PositionExt, VariantExt};
use dilaram_movegen::{Variant, epd, pgn};
use serde::Serialize;

use crate::error::Error;
use crate::listing::{known_tag, players};
use crate::problem::{Problem, solution};
use crate::record::GameRecord;
use crate::view::{Piece, pieces};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Example {
    title: String,
    caption: String,
    /// The side that is to win, if this is a problem.
    #[cfg_attr(test, ts(type = "Color | null"))]
    solver: Option<&'static str>,
    problem: Option<Problem>,
    /// For a small diagram.
    pieces: Vec<Piece>,
    record: GameRecord,
}

/// The texts of the files that hold them.
pub struct Examples {
    /// EPD, of shatranj.
    pub problems: &'static [&'static str],
    /// PGN.
    pub games: &'static [&'static str],
}

impl Examples {
    pub(crate) fn read(&self) -> Result<Vec<Example>, Error> {
        let problems =
            self.problems.iter().flat_map(|text| epd::Reader::new(text.as_bytes(), Variant::Shatranj));
        let games = self.games.iter().flat_map(|text| pgn::Reader::new(text.as_bytes(), Variant::Shatranj));
        problems.map(|record| problem(&record?)).chain(games.map(|record| game(&record?))).collect()
    }
}

/// The published solution, in `c0`, becomes the main line.
fn problem(problem: &epd::Record) -> Result<Example, Error> {
    let solution = solution(problem)?.ok_or("an example has no solution")?;
    let side = problem.position.side_to_move();
    let length = problem.direct_mate.map(|moves| format!(" in {moves}")).unwrap_or_default();
    let caption = format!("{side} wins{length}");
    let words = problem.operand("id").unwrap_or("problem").split('-').map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    });
    let title = words.collect::<Vec<String>>().join(" ");

    let mut record = pgn::Record::new(&solution);
    record.set_tag("Event", format!("{title}: {caption}"));
    let pieces = pieces(&problem.position, problem.position.board());
    let (problem, record) = (Problem::of(problem)?, GameRecord::new(&record)?);
    Ok(Example { title, caption, solver: Some(side.name()), problem, pieces, record })
}

fn game(record: &pgn::Record) -> Result<Example, Error> {
    let end = *record.game().position();
    let year = known_tag(record, "Date").and_then(|date| date.split('.').next());
    let caption: Vec<_> = [end.variant().info().title].into_iter().chain(year).collect();
    Ok(Example {
        title: players(record),
        caption: caption.join(", "),
        solver: None,
        problem: None,
        pieces: pieces(&end, end.board()),
        record: GameRecord::new(record)?,
    })
}
