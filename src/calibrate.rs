//! `dilaram calibrate`: checks the engine's chances against the results of its games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use dilaram_arena::read_games;
use dilaram_movegen::Variant;
use dilaram_train::{BANDS, Forecasts};

use crate::columns::{Columns, percent};
use crate::options::EncodingArgs;

const MIN_GAMES_TO_FIT: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files of matches in which this build of Dilaram played both sides, all of one game
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The game, where there is no Variant tag
    #[arg(long, value_name = "NAME", default_value_t = Variant::Chess)]
    variant: Variant,
    #[command(flatten)]
    encoding: EncodingArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut forecasts = Forecasts::default();
    for path in &args.files {
        read_games(args.encoding.open(path)?, args.variant, |record| forecasts.add(record))
            .with_context(|| path.display().to_string())?;
    }
    let variant = forecasts
        .variant
        .filter(|_| forecasts.games > 0)
        .context("no finished game has a score other than zero in its comments, such as {+0.25/12 0.031s}")?;

    let mut columns = Columns::new(["Result", "Band", "Games", "Said", "Happened", "+/-"], 0);
    for (result, bands) in ["win", "draw"].into_iter().zip(forecasts.bands) {
        for (index, band) in bands.iter().enumerate().filter(|(_, band)| band.games > 0) {
            let range = format!("{}-{}%", 100 * index / BANDS, 100 * (index + 1) / BANDS);
            let shares = [band.mean_chance(), band.success_rate(), band.margin()].map(percent);
            columns.add([result.into(), range, band.games.to_string()].into_iter().chain(shares));
        }
    }
    let mut output = io::stdout();
    writeln!(output, "Games of {variant}: {}\n{columns}", forecasts.games)?;
    if forecasts.games >= MIN_GAMES_TO_FIT {
        writeln!(output, "Best fit: {:?}", forecasts.fit())?;
    } else {
        writeln!(output, "A fit needs {MIN_GAMES_TO_FIT} games.")?;
    }
    Ok(ExitCode::SUCCESS)
}
