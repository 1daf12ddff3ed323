//! `dilaram solve`: reads problems, solves them, and prints a report on each and a summary.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use dilaram_analysis::{Effort, Problem, Solution, Stipulation};
use dilaram_engine::internal::prove::Prover;
use dilaram_engine::internal::thread_pool;
use dilaram_movegen::epd;
use rayon::prelude::*;

use crate::options::{EncodingArgs, PositionArgs, TableArgs, thread_count};

const DEFAULT_MOVETIME: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// EPD files of problems, or - for standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["fen", "start"], conflicts_with_all = ["fen", "start"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// The result for the side to move, where a problem has no `stipulation`: win, mate, draw, loss or mated
    #[arg(long, value_name = "AIM", default_value = "win")]
    stipulation: Stipulation,
    /// The win must take at most this many moves, where a problem has no `dm`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Prover::MAX_MOVES)))]
    moves: Option<u32>,
    /// Check this line of play from the one position, and name its first bad move
    #[arg(long, value_name = "MOVES", num_args = 1.., conflicts_with = "files")]
    pv: Vec<String>,
    /// Milliseconds for each problem [default: 10000, unless --nodes is given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Nodes for each problem, which makes the result the same on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also list the other keys that win within the stipulation, or else as fast
    #[arg(long)]
    cooks: bool,
    /// Keep the first win that is proved, without looking for a faster one
    #[arg(long)]
    quick: bool,
    /// Write each solution as PGN, with every defence as a variation, and its cooks and duals
    #[arg(long, conflicts_with = "quick")]
    tree: bool,
    /// Write JSON, one line for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tables: TableArgs,
    /// Megabytes for each thread, taken as they are needed, up to 1024
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Prover::MAX_MEGABYTES as i64))]
    hash: u16,
    /// Problems to work on at once; the output keeps their order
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
        cooks: args.cooks || args.tree,
        tree: args.tree,
        tables: args.tables.table_provider()?,
    };
    let pool = thread_pool(args.threads, 0)?;
    let mut problems = problems(&args)?.peekable();

    let (mut passed, mut total, mut notices) = (0, 0, Vec::new());
    let mut flaws = BTreeMap::<&str, usize>::new();
    let mut printed = Ok(());
    while printed.is_ok() && problems.peek().is_some() {
        let batch: Vec<_> = problems.by_ref().take(args.threads).collect();
        let solve = |problem: anyhow::Result<Problem>| problem.map(|problem| Solution::of(problem, &effort));
        let solutions: Vec<_> = pool.install(|| batch.into_par_iter().map(solve).collect());
        total += solutions.len();
        passed += solutions.iter().flatten().filter(|solution| solution.has_passed()).count();
        for solution in solutions.iter().flatten() {
            for flaw in solution.flaws().chain(solution.is_cooked().then_some("cooked")) {
                *flaws.entry(flaw).or_default() += 1;
            }
        }
        printed = solutions.iter().try_for_each(|solution| print(&args, solution, &mut notices));
    }
    if printed.is_ok() && !args.files.is_empty() {
        let mut out: Box<dyn Write> =
            if args.json || args.tree { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let flaws: String = flaws.iter().map(|(flaw, count)| format!("; {flaw}: {count}")).collect();
        printed = writeln!(out, "{passed} of {total} passed{flaws}");
    }
    // Output that was closed, as by `head`, is not an error, but unsolved problems still fail the run.
    printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(if passed == total && problems.peek().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `notices` holds the notices about a game's rules that have been printed, so that each appears once.
fn print(args: &Args, solution: &anyhow::Result<Solution>, notices: &mut Vec<&str>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let solution = match solution {
        Ok(solution) => solution,
        Err(error) => {
            let error = format!("{error:#}");
            writeln!(io::stderr(), "error: {error}")?;
            return if args.json { Solution::write_json_error(&mut out, &error) } else { Ok(()) };
        }
    };
    let notice = solution.problem.position.variant().notice();
    if let Some(notice) = notice.filter(|notice| !notices.contains(notice)) {
        notices.push(notice);
        writeln!(io::stderr(), "{notice}")?;
    }
    match args {
        Args { json: true, .. } => solution.write_json(&mut out),
        Args { tree: true, .. } => write!(out, "{}", solution.to_pgn()),
        _ => write!(out, "{solution}"),
    }
}

fn problems(args: &Args) -> anyhow::Result<Problems<'_>> {
    if args.files.is_empty() {
        let mut problem = Problem::new(args.position.position()?, args.stipulation, args.moves);
        problem.set_line(&args.pv.join(" ")).map_err(|cause| anyhow!("bad --pv: {cause}"))?;
        return Ok(Box::new([Ok(problem)].into_iter()));
    }
    // Missing and empty files go first, so that the user does not hear of them after hours of solving.
    let is_usable = |path: &&PathBuf| {
        let is_stream = *path == Path::new("-") || path.exists() && !path.is_file() && !path.is_dir();
        is_stream || records(path, args).is_ok()
    };
    let (usable, unusable): (Vec<_>, Vec<_>) = args.files.iter().partition(is_usable);
    Ok(Box::new(unusable.into_iter().chain(usable).flat_map(|path| read(path, args))))
}

/// Opens an EPD file, and fails if it has no records.
fn records(
    path: &Path,
    args: &Args,
) -> anyhow::Result<impl Iterator<Item = Result<epd::Record, epd::Error>> + use<>> {
    let mut records = epd::Reader::new(args.encoding.open(path)?, args.position.variant()).peekable();
    ensure!(records.peek().is_some(), "{} holds no problem", path.display());
    Ok(records)
}

fn read<'a>(path: &Path, args: &'a Args) -> Problems<'a> {
    let records = match records(path, args) {
        Ok(records) => records,
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let file = path.display().to_string();
    Box::new(records.map(move |record| {
        let record = record.map_err(|error| dilaram_storage::with_encoding_hint(&error));
        let problem =
            record.and_then(|record| Problem::from_epd(record, &file, args.stipulation, args.moves));
        problem.map_err(|cause| anyhow!("{file}: {cause}"))
    }))
}
