//! Results by colour, by starting position and by opening.

use std::collections::BTreeMap;
use std::fmt;

use dilaram_arena::{Results, Standings, WhiteScore};
use serde::Serialize;

use crate::columns::{BLANK, Columns, percent, shares};

/// A field is `None` unless `--by` asked for it.
#[derive(Serialize)]
pub struct Breakdown<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<WhiteScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<BTreeMap<&'a str, Colours>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<WhiteScore>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<Vec<WhiteScore>>,
}

/// One engine's results with each colour.
#[derive(Serialize)]
struct Colours {
    white: Results,
    black: Results,
}

impl<'a> Breakdown<'a> {
    pub fn new(standings: &'a Standings, by_colour: bool) -> Self {
        let colours = standings.entrants.iter().map(|(name, entrant)| {
            let [white, black] = entrant.by_colour;
            (name.as_str(), Colours { white, black })
        });
        Self {
            white: by_colour.then(|| standings.breakdown.all()),
            colours: by_colour.then(|| colours.collect()),
            starts: standings.breakdown.starts(),
            openings: standings.breakdown.openings(),
        }
    }
}

impl fmt::Display for Breakdown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(white) = &self.white {
            write!(f, "{}", white_scores(std::slice::from_ref(white), ""))?;
        }
        if let Some(colours) = &self.colours {
            let mut columns = Columns::new(["Engine", "As White", "Score", "As Black", "Score"], 0);
            for (&name, &Colours { white, black }) in colours {
                let cells = [white, black].map(|results| [results.to_string(), shares(results)[0].clone()]);
                columns.add([name.to_owned()].into_iter().chain(cells.concat()));
            }
            write!(f, "{columns}")?;
        }
        for (scores, heading) in [(&self.starts, "Start"), (&self.openings, "Opening")] {
            scores.iter().try_for_each(|scores| write!(f, "{}", white_scores(scores, heading)))?;
        }
        Ok(())
    }
}

/// Names come last, because an opening's can be long.
fn white_scores(scores: &[WhiteScore], heading: &str) -> Columns {
    let headings = ["Games", "White's results", "Score", "95%", "Draws", heading];
    let mut columns = Columns::new(headings, headings.len() - 1);
    for WhiteScore { name, games, results, interval, .. } in scores {
        let [score, draws] = shares(*results);
        let interval =
            interval.map_or(BLANK.into(), |(low, high)| format!("{} to {}", percent(low), percent(high)));
        columns.add([
            games.to_string(),
            results.to_string(),
            score,
            interval,
            draws,
            name.clone().unwrap_or_default(),
        ]);
    }
    columns
}
