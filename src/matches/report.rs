//! The options for the final report, and its printing as text or JSON.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::ensure;
use dilaram_arena::{GroupBy, Sprt, Standings};
use dilaram_text::excerpt;
use serde::Serialize;

use super::breakdown::Breakdown;
use super::note;
use super::rating_list::RatingList;
use super::summary::Summary;

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct ReportArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also give the results by colour, by starting position or by opening
    #[arg(long, value_name = "WHAT", value_delimiter = ',', num_args = 1..)]
    by: Vec<By>,
    /// Count a tournament's ratings from this engine's [default: from their average]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    #[value(alias = "color")]
    Colour,
    #[value(alias = "array")]
    Start,
    Opening,
}

#[derive(Serialize)]
struct Report<'a, T> {
    version: u32,
    #[serde(flatten)]
    result: T,
    interrupted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeated: Option<u64>,
    #[serde(flatten)]
    breakdown: Breakdown<'a>,
}

impl ReportArgs {
    pub fn group_by(&self) -> Vec<GroupBy> {
        let aspect = |by: &By| match by {
            By::Colour => GroupBy::Colour,
            By::Start => GroupBy::Start,
            By::Opening => GroupBy::Opening,
        };
        self.by.iter().map(aspect).collect()
    }

    /// Fails if these options or `sprt` do not suit the engines of these `names`.
    pub fn check<'a>(
        &self,
        sprt: Option<Sprt>,
        names: impl Iterator<Item = &'a String>,
    ) -> anyhow::Result<()> {
        let names: Vec<_> = names.map(String::as_str).collect();
        ensure!(
            sprt.is_none() || names.len() == 2,
            "--sprt compares two engines, and there are {}",
            names.len()
        );
        if let Some(anchor) = self.anchor.as_deref() {
            ensure!(names.len() > 2, "--anchor is for a table of three or more engines");
            ensure!(
                names.contains(&anchor),
                "--anchor '{}' is no engine; choose from {}",
                excerpt(anchor),
                names.join(", ")
            );
        }
        Ok(())
    }

    pub fn print(&self, standings: &Standings, sprt: Option<Sprt>, interrupted: bool) -> anyhow::Result<()> {
        match standings.head_to_head() {
            Some(tally) => self.print_with(Summary::new(tally, sprt), standings, interrupted),
            None => {
                self.print_with(RatingList::new(standings, self.anchor.as_deref()), standings, interrupted)
            }
        }
    }

    fn print_with(
        &self,
        result: impl Display + Serialize,
        standings: &Standings,
        interrupted: bool,
    ) -> anyhow::Result<()> {
        let repeated = Some(standings.repeated).filter(|&repeated| repeated > 0);
        if let Some(repeated) = repeated {
            note(format_args!(
                "warning: {repeated} of the {} games repeat earlier ones move for move. They count in the score, \
                 but not in Elo, intervals or the SPRT",
                standings.games()
            ));
        }
        for (name, _) in standings.entrants.iter().filter(|(_, entrant)| entrant.has_mixed_builds) {
            note(format_args!("warning: the games of {name} were played by more than one build of it"));
        }
        let breakdown = Breakdown::new(standings, self.group_by().contains(&GroupBy::Colour));
        let text = match self.json {
            true => {
                serde_json::to_string(&Report {
                    version: JSON_VERSION,
                    result,
                    interrupted,
                    repeated,
                    breakdown,
                })? + "\n"
            }
            false => format!("{result}{breakdown}"),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
