//! The result of a match between two engines, from the first engine's side.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use dilaram_arena::{Decision, Elo, Results, Sprt, Tally};
use serde::Serialize;

use crate::columns::percent;

#[derive(Serialize)]
pub struct Summary<'a> {
    variant: &'static str,
    engines: &'a [String; 2],
    games: u64,
    #[serde(flatten)]
    results: Results,
    score: Option<f64>,
    pentanomial: [u64; 5],
    elo: Option<Elo>,
    sprt: Option<SprtResult>,
    endings: &'a BTreeMap<String, Results>,
    forfeits: [u64; 2],
}

#[derive(Serialize)]
struct SprtResult {
    #[serde(flatten)]
    parameters: Sprt,
    llr: f64,
    bounds: (f64, f64),
    accepted: Option<Decision>,
}

impl<'a> Summary<'a> {
    pub fn new(tally: &'a Tally, sprt: Option<Sprt>) -> Self {
        let pairs = tally.pairs();
        Self {
            variant: tally.variant().name(),
            engines: tally.names(),
            games: tally.results.games(),
            results: tally.results,
            score: tally.results.score(),
            pentanomial: pairs,
            elo: Elo::of(pairs),
            sprt: sprt.map(|parameters| SprtResult {
                parameters,
                llr: parameters.llr(pairs),
                bounds: parameters.bounds(),
                accepted: parameters.decision(pairs),
            }),
            endings: &tally.endings,
            forfeits: tally.forfeits,
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = self.engines;
        writeln!(out, "{first} vs {second}: {} games of {}", self.games, self.variant)?;
        let Some(score) = self.score else { return Ok(()) };
        writeln!(out, "Score:     {} ({})", self.results, percent(score))?;
        match self.elo {
            Some(elo) => writeln!(out, "Elo:       {elo} (95%: {:+.1} to {:+.1})", elo.low, elo.high)?,
            None => writeln!(out, "Elo:       needs two pairs of games")?,
        }
        writeln!(out, "Pairs 0-2: {:?}", self.pentanomial)?;
        if let Some(SprtResult { parameters, llr, bounds: (lower, upper), accepted }) = &self.sprt {
            let verdict =
                accepted.map_or("undecided".to_owned(), |decision| format!("{decision:?} accepted"));
            let hypotheses =
                format!("[{}, {}] {} Elo", parameters.elo0, parameters.elo1, parameters.model_name());
            writeln!(out, "SPRT:      LLR {llr:.2} ({lower:.2}, {upper:.2}) for {hypotheses}: {verdict}")?;
        }
        match self.forfeits {
            [0, 0] => writeln!(out, "Forfeits:  none")?,
            [by_first, by_second] => {
                writeln!(out, "Forfeits:  {by_first} by {first}, {by_second} by {second}")?
            }
        }
        writeln!(out, "\n{:<22}{:>7}{:>7}{:>7}", "Ending", "won", "drawn", "lost")?;
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|(_, results)| Reverse(results.games()));
        for (ending, Results { wins, draws, losses }) in endings {
            writeln!(out, "{ending:<22}{wins:>7}{draws:>7}{losses:>7}")?;
        }
        Ok(())
    }
}
