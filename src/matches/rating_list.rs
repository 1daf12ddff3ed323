//! The result of a tournament: its rating list and its crosstable.

use std::cmp::Reverse;
use std::fmt;

use dilaram_arena::{Crosstable, Row, Standings};
use serde::Serialize;

use crate::columns::{BLANK, Columns, shares};

/// With more engines, only the JSON has the crosstable.
const MAX_COLUMNS: usize = 30;

#[derive(Serialize)]
pub struct RatingList<'a> {
    variant: &'static str,
    games: u64,
    anchor: Option<&'a str>,
    #[serde(flatten)]
    crosstable: Crosstable,
}

impl<'a> RatingList<'a> {
    pub fn new(standings: &Standings, anchor: Option<&'a str>) -> Self {
        let crosstable = Crosstable::new(standings, anchor);
        Self { variant: standings.variant.name(), games: standings.games(), anchor, crosstable }
    }

    fn ratings(&self) -> Columns {
        let is_split = !self.crosstable.notes.is_empty();
        let headings = ["#", "Engine", "Elo", "+/-", "Games", "Score", "Draws", "Forfeits"];
        let mut columns = Columns::new(headings.into_iter().chain(is_split.then_some("Group")), 1);
        for (row, place) in self.crosstable.rows.iter().zip(1_usize..) {
            let [elo, error] = self.rating(row);
            let [score, draws] = shares(row.results);
            let (games, forfeits) = (row.games.to_string(), row.forfeits.to_string());
            let cells = [place.to_string(), row.name.clone(), elo, error, games, score, draws, forfeits];
            columns.add(cells.into_iter().chain(is_split.then(|| row.group.to_string())));
        }
        columns
    }

    fn rating(&self, row: &Row) -> [String; 2] {
        match row.elo {
            None => [BLANK; 2].map(String::from),
            Some(_) if Some(row.name.as_str()) == self.anchor => ["0.0", "anchor"].map(String::from),
            // Adding zero keeps what rounds to zero from showing a minus.
            Some(elo) => [
                format!("{:+.1}", (elo.estimate * 10.0).round() / 10.0 + 0.0),
                format!("{:.1}", elo.high - elo.estimate),
            ],
        }
    }

    /// Each cell gives the row's points against the column, and the number of games.
    fn crosstable(&self) -> Columns {
        let rows = &self.crosstable.rows;
        let places = (1..=rows.len()).map(|place| place.to_string());
        let mut columns =
            Columns::new(["#".into(), "Points against".into()].into_iter().chain(places.clone()), 1);
        for (row, place) in rows.iter().zip(places) {
            let cell = |other: &Row| match row.opponents.get(&other.name) {
                Some(cell) => format!("{:.1}/{}", cell.results.points(), cell.results.games()),
                None => BLANK.into(),
            };
            columns.add([place, row.name.clone()].into_iter().chain(rows.iter().map(cell)));
        }
        columns
    }

    fn endings(&self) -> Columns {
        let mut endings: Vec<_> = self.crosstable.endings.iter().collect();
        endings.sort_by_key(|&(_, games)| Reverse(games));
        let mut columns = Columns::new(["Ending", "Games"], 0);
        endings.into_iter().for_each(|(ending, games)| columns.add([ending.clone(), games.to_string()]));
        columns
    }
}

impl fmt::Display for RatingList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Crosstable { rows, notes, .. } = &self.crosstable;
        writeln!(f, "{} engines: {} games of {}", rows.len(), self.games, self.variant)?;
        if self.games == 0 {
            return Ok(());
        }
        write!(f, "{}", self.ratings())?;
        if !notes.is_empty() {
            writeln!(f, "\n{}", notes.join("\n"))?;
        }
        match rows.len() {
            ..=MAX_COLUMNS => write!(f, "{}", self.crosstable())?,
            _ => writeln!(f, "\nThe crosstable of more than {MAX_COLUMNS} engines is given only by --json.")?,
        }
        write!(f, "{}", self.endings())
    }
}
