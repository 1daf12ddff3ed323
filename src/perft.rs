//! `dilaram perft`: counts the sequences of legal moves from a position.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use dilaram_movegen::internal::{MAX_PERFT_DEPTH, perft};
use dilaram_movegen::{Position, Turn};
use dilaram_tablebase::resources::thread_pool;
use rayon::prelude::*;

use crate::options::{PositionArgs, thread_count};

/// Transchess can have too many moves to hold at once.
const TURNS_AT_ONCE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count on
    #[arg(long, default_value_t = 1, value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let position = args.position.position()?;
    let pool = thread_pool(args.threads, 0)?;
    let mut out = io::stdout().lock();
    let started = Instant::now();
    let mut total = 0;
    let mut turns = position.turns().peekable();
    while turns.peek().is_some() {
        let batch: Vec<Turn> = turns.by_ref().take(TURNS_AT_ONCE).collect();
        let counts: Vec<u64> =
            pool.install(|| batch.par_iter().map(|turn| count_after(&position, turn, args.depth)).collect());
        for (turn, count) in batch.iter().zip(counts) {
            total += count;
            if args.divide {
                writeln!(out, "{turn}: {count}")?;
            }
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    writeln!(out, "Nodes searched: {total}")?;
    writeln!(io::stderr(), "{seconds:.3} s, {:.1} million nodes a second", total as f64 / seconds / 1e6)?;
    Ok(ExitCode::SUCCESS)
}

fn count_after(position: &Position, turn: &Turn, depth: u32) -> u64 {
    let after = position.play(turn).expect("generated turns are legal");
    perft(&after, depth - 1, &AtomicBool::new(false)).expect("the depth is in range and nothing stops it")
}
