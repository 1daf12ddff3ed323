//! `dilaram solve`: reads problems, has them proved, and prints how each fared.

mod report;
mod study;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use dilaram_engine::prove::Prover;
use dilaram_movegen::epd;
use dilaram_movegen::internal::Encoding;
use rayon::prelude::*;

use crate::options::{EncodingArgs, PositionArgs, thread_count};
use study::{Effort, Problem, Study};

const DEFAULT_MOVETIME: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// EPD files of problems, or - for standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["fen", "start"], conflicts_with_all = ["fen", "start"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// The win must take at most this many moves, where a problem has no `dm`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Prover::MAX_MOVES)))]
    moves: Option<u32>,
    /// Milliseconds for each problem [default: 10000, unless --nodes is given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Nodes for each problem, which makes the result the same on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also list the other keys that win as fast
    #[arg(long)]
    cooks: bool,
    /// Keep the first win that is proved, without looking for a faster one
    #[arg(long)]
    quick: bool,
    /// Megabytes for each thread, taken as they are needed
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Prover::MAX_MEGABYTES as i64))]
    hash: u16,
    /// Problems to work on at once
    #[arg(long, default_value_t = 1, value_parser = thread_count)]
    threads: usize,
    #[command(flatten)]
    encoding: EncodingArgs,
}

type Problems<'a> = Box<dyn Iterator<Item = anyhow::Result<Problem>> + 'a>;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let default_time = args.nodes.is_none().then_some(DEFAULT_MOVETIME);
    let effort = Effort {
        time: args.movetime.or(default_time).map(Duration::from_millis),
        nodes: args.nodes,
        megabytes: args.hash.into(),
        shorten: !args.quick,
        cooks: args.cooks,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads).build()?;
    let mut problems = problems(&args)?.peekable();
    ensure!(problems.peek().is_some(), "the input holds no problem");

    let (mut passed, mut total, mut notices) = (0, 0, Vec::new());
    let mut printed = Ok(());
    while printed.is_ok() && problems.peek().is_some() {
        let batch: Vec<_> = problems.by_ref().take(args.threads).collect();
        let study = |problem: anyhow::Result<Problem>| problem.map(|problem| Study::of(problem, &effort));
        let studies: Vec<_> = pool.install(|| batch.into_par_iter().map(study).collect());
        total += studies.len();
        passed += studies.iter().flatten().filter(|study| study.has_passed()).count();
        printed = studies.iter().try_for_each(|study| print(study, &mut notices));
    }
    if printed.is_ok() && !args.files.is_empty() {
        printed = writeln!(io::stdout(), "{passed} of {total} passed").map_err(Into::into);
    }
    // Output that was closed, as by `head`, is no error, but the status must still be the verdict.
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    printed.or_else(|error| if error.downcast_ref().is_some_and(is_closed) { Ok(()) } else { Err(error) })?;
    Ok(if passed == total && problems.peek().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `notices` are those that have been shown.
fn print(study: &anyhow::Result<Study>, notices: &mut Vec<&str>) -> anyhow::Result<()> {
    let study = match study {
        Ok(study) => study,
        Err(error) => return Ok(writeln!(io::stderr(), "error: {error:#}")?),
    };
    let notice = study.problem.position.variant().notice();
    if let Some(notice) = notice.filter(|notice| !notices.contains(notice)) {
        notices.push(notice);
        writeln!(io::stderr(), "{notice}")?;
    }
    report::write(&mut io::stdout(), study)
}

fn problems(args: &Args) -> anyhow::Result<Problems<'_>> {
    if args.files.is_empty() {
        let position = args.position.position()?;
        let problem = Problem { name: position.fen(), position, keys: Vec::new(), moves: args.moves };
        return Ok(Box::new([Ok(problem)].into_iter()));
    }
    Ok(Box::new(args.files.iter().flat_map(|path| read(path, args))))
}

fn read<'a>(path: &'a Path, args: &'a Args) -> Problems<'a> {
    let input = match args.encoding.open(path) {
        Ok(input) => input,
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    Box::new(epd::Reader::new(input, args.position.variant()).map(move |record| {
        let record = record.map_err(|error| anyhow!("{}: {}", path.display(), Encoding::explain(&error)))?;
        let id = record.operand("id").filter(|id| !id.is_empty());
        Ok(Problem {
            name: id.map_or_else(|| format!("{}:{}", path.display(), record.line), str::to_owned),
            position: record.position,
            moves: record.direct_mate.or(args.moves),
            keys: record.best_turns,
        })
    }))
}
