//! `dilaram bench`: searches fixed positions, and prints the node count and the speed.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use dilaram_engine::internal::{BENCH_DEPTH, bench};
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::Variant;

use crate::options::thread_count;

#[derive(clap::Args)]
pub struct Args {
    /// How deeply to search each position
    #[arg(default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: u32,
    /// The game
    #[arg(long, value_name = "NAME", default_value_t = Variant::Shatranj)]
    variant: Variant,
    /// Threads to search on; the node count is the same on every run only with one
    #[arg(long, default_value_t = 1, value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::new();
    engine.set_threads(args.threads)?;
    let started = Instant::now();
    let nodes = bench(&mut engine, args.variant, args.depth);
    writeln!(io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / started.elapsed().as_secs_f64())?;
    Ok(ExitCode::SUCCESS)
}
