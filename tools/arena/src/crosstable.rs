//! The rating list and the crosstable of three or more engines.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::stats::{self, Group, PairingResults, Pentanomial};
use crate::{Elo, Results, Standings, Tally};

#[derive(Serialize)]
pub struct Crosstable {
    /// One row for each engine, best first.
    #[serde(rename = "engines")]
    pub rows: Vec<Row>,
    /// Why there is more than one group, if there is.
    pub notes: Vec<String>,
    /// How many games ended in each way.
    pub endings: BTreeMap<String, u64>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    /// Counted from 1. Ratings compare only within a group.
    pub group: usize,
    /// `None` for an engine that is alone in its group.
    pub elo: Option<Elo>,
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<f64>,
    pub forfeits: u64,
    /// Its results against each engine that it has played, by name.
    pub opponents: BTreeMap<String, Cell>,
}

/// The results against one opponent, from the side of the row's engine.
#[derive(Serialize)]
pub struct Cell {
    #[serde(flatten)]
    pub results: Results,
    pub pentanomial: Pentanomial,
}

impl Crosstable {
    /// Ratings in the group of the `anchor` are relative to it. Other ratings are relative to their group's
    /// average.
    pub fn new(standings: &Standings, anchor: Option<&str>) -> Self {
        let names: Vec<_> = standings.entrants.keys().map(String::as_str).collect();
        let place = |name: &str| names.binary_search(&name).expect("it is an entrant");
        let anchor = names.iter().position(|&name| Some(name) == anchor);
        let played: Vec<_> = standings.tallies().filter(|tally| tally.results.games() > 0).collect();
        let pairings: Vec<_> = played.iter().map(|tally| pairing_results(tally, place)).collect();

        let mut parts: Vec<_> = (stats::groups(names.len(), &pairings).into_iter())
            .map(|group| {
                let elos = rate(&group.players, &pairings, anchor);
                let row = |(&player, elo): (&usize, _)| Row::new(names[player], elo, standings, &played);
                let mut rows: Vec<_> = group.players.iter().zip(elos).map(row).collect();
                rows.sort_by_key(|row| row.elo.map(|elo| -(elo.estimate * 1e6).round() as i64));
                (group, rows)
            })
            .collect();
        let rank = |(group, rows): &(Group, Vec<Row>)| {
            (rows[0].games == 0, group.players_above, -rows[0].score.unwrap_or_default())
        };
        parts.sort_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("scores are numbers"));

        let mut crosstable = Self { rows: Vec::new(), notes: Vec::new(), endings: BTreeMap::new() };
        let is_split = parts.len() > 1;
        for ((group, rows), number) in parts.into_iter().zip(1..) {
            crosstable.notes.extend(is_split.then(|| note(&group, number, &rows)));
            crosstable.rows.extend(rows.into_iter().map(|row| Row { group: number, ..row }));
        }
        for (ending, results) in played.iter().flat_map(|tally| &tally.endings) {
            *crosstable.endings.entry(ending.clone()).or_default() += results.games();
        }
        crosstable
    }
}

impl Row {
    fn new(name: &str, elo: Option<Elo>, standings: &Standings, played: &[&Tally]) -> Self {
        let (mut forfeits, mut opponents) = (0, BTreeMap::new());
        for tally in played {
            let Some(seat) = tally.names().iter().position(|known| known == name) else { continue };
            let mut cell = Cell { results: tally.results, pentanomial: tally.pairs() };
            if seat == 1 {
                cell.results = cell.results.reversed();
                cell.pentanomial.reverse();
            }
            forfeits += tally.forfeits[seat];
            opponents.insert(tally.names()[1 - seat].clone(), cell);
        }
        let results = standings.entrants[name].results();
        let (games, score) = (results.games(), results.score());
        Self { name: name.to_owned(), group: 1, elo, games, results, score, forfeits, opponents }
    }
}

/// The players are put in sorted order, so that rounding does not depend on which game was read first.
fn pairing_results(tally: &Tally, place: impl Fn(&str) -> usize) -> PairingResults {
    let players = tally.names().each_ref().map(|name| place(name));
    let mut pairing = PairingResults { players, pairs: tally.pairs(), singles: tally.samples.singles() };
    if !players.is_sorted() {
        pairing.players.reverse();
        pairing.pairs.reverse();
        pairing.singles.reverse();
    }
    pairing
}

/// The rating of each player of a group, from their games among themselves.
fn rate(group: &[usize], pairings: &[PairingResults], anchor: Option<usize>) -> Vec<Option<Elo>> {
    if group.len() == 1 {
        return vec![None];
    }
    let place = |player| group.binary_search(&player).ok();
    let within = |pairing: &PairingResults| {
        Some(PairingResults { players: [place(pairing.players[0])?, place(pairing.players[1])?], ..*pairing })
    };
    let pairings: Vec<_> = pairings.iter().filter_map(within).collect();
    stats::ratings(group.len(), &pairings, anchor.and_then(place)).into_iter().map(Some).collect()
}

fn note(group: &Group, number: usize, rows: &[Row]) -> String {
    let sides = (group.players_above > 0, group.has_players_below);
    if let [Row { name, .. }] = rows {
        let why = match sides {
            (false, false) => "it has played no game",
            (false, true) => "it won every game",
            (true, false) => "it lost every game",
            (true, true) => "it lost every game against those above it, and won every other",
        };
        return format!("{name} has no rating: {why}.");
    }
    let why = match sides {
        (false, false) => "it never met the others",
        (false, true) => "it won every game against the others",
        (true, false) => "it lost every game against the others",
        (true, true) => "it lost every game against those above it, and won every game against those below",
    };
    format!("Group {number} is rated only within itself: {why}.")
}
