//! `dilaram tune`: tunes the search's parameters by SPSA.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use dilaram_engine::internal::Parameter;
use dilaram_movegen::Variant;
use dilaram_train::Tuning;

use crate::options::{all_cores, thread_count};
use crate::progress::{self, Interruption};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON file that keeps the values so far; the same command resumes from it
    state: PathBuf,
    /// The game
    #[arg(long, value_name = "NAME", default_value_t = Variant::Shatranj)]
    variant: Variant,
    /// Total number of games
    #[arg(long, default_value_t = 20_000)]
    games: u64,
    /// Soft node limit for each move: no new iteration starts after it
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Tune only these parameters [default: those in the file, or all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = Tuning::parameter)]
    only: Vec<&'static Parameter>,
    /// Decides the random openings and perturbations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Pairs of games to play at once
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { state, variant: game, games, nodes, only, seed, threads } = args;
    let tuning = Tuning { game, only, pairs: games.div_ceil(2), nodes, seed, threads };
    let bar = progress::bar(tuning.pairs.saturating_mul(2)).with_message("games");
    Interruption::watch(&bar, format!("The values so far are saved in {}.", state.display()))?;
    let values = tuning.run(&state, &|pairs| bar.set_position(2 * pairs))?;
    bar.finish_and_clear();
    for (name, value) in values {
        writeln!(io::stdout(), "{name}={value}")?;
    }
    Ok(ExitCode::SUCCESS)
}
