//! `dilaram solve`: reads problems, solves them, and prints a report on each and a summary.

mod output;
mod status;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use dilaram_analysis::{
    AnyProblem, DEFAULT_COMPOSED_MOVETIME, DEFAULT_MOVETIME, Effort, Problem, Solution, Terms, composed,
};
use dilaram_engine::Signals;
use dilaram_engine::internal::prove::Prover;
use dilaram_engine::internal::thread_pool;
use dilaram_movegen::epd;
use rayon::prelude::*;

use self::output::{Output, Solved};
use self::status::Status;
use crate::options::{EncodingArgs, PositionArgs, TableArgs, all_cores, thread_count};

#[derive(clap::Args)]
pub struct Args {
    /// EPD files of problems, or - for standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["fen", "start"], conflicts_with_all = ["fen", "start"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// The task, where a problem has no `stipulation`: win (the default), mate, draw, loss or mated, or a
    /// composer's form such as #3, s#3, h#2, hs#3, ser-h#8 or h=2
    #[arg(long, value_name = "AIM")]
    stipulation: Option<String>,
    /// The win must take at most this many moves, where a problem has no `dm`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Prover::MAX_MOVES)))]
    moves: Option<u32>,
    /// The number of solutions that the composer intends, where a problem has no `solutions` [default: 1];
    /// this implies --cooks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    solutions: Option<u32>,
    /// Mate with this piece: a letter such as P, or the square that it starts on
    #[arg(long, value_name = "PIECE")]
    mate_with: Option<String>,
    /// Mate the king on this square
    #[arg(long, value_name = "SQUARE")]
    mate_on: Option<String>,
    /// The pieces that start on these squares may not be captured, as in c3,d4
    #[arg(long, value_name = "SQUARES")]
    uncapturable: Vec<String>,
    /// Check this line of play from the one position, and name its first bad move
    #[arg(long, value_name = "MOVES", num_args = 1.., conflicts_with = "files")]
    pv: Vec<String>,
    /// Milliseconds for each problem [default: 10000, or 60000 for a composer's form, unless --nodes is given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Nodes for each problem, which makes the result the same on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also list the other keys that win within the stipulation, or else as fast
    #[arg(long)]
    cooks: bool,
    /// Keep the first win that is proved, without looking for a faster one; for a composer's form, leave out
    /// the tries and variations
    #[arg(long)]
    quick: bool,
    /// Write each solution as PGN, with every defence as a variation, and its cooks and duals
    #[arg(long, conflicts_with = "quick")]
    tree: bool,
    /// Write JSON, one line for each problem
    #[arg(long)]
    json: bool,
    /// Write CSV, one row for each problem's verdict; this implies --cooks
    #[arg(long, conflicts_with_all = ["json", "tree"])]
    csv: bool,
    /// Stop a composed problem when it has more solutions than this
    #[arg(long, value_name = "N", default_value_t = composed::Limits::default().solutions as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    max_solutions: u32,
    #[command(flatten)]
    tables: TableArgs,
    /// Megabytes for each problem, taken as they are needed, up to 1024
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Prover::MAX_MEGABYTES as i64))]
    hash: u16,
    /// Threads for each composed problem and for ruling out cooks [default: all cores, or 1 with --nodes], and
    /// the number of other problems to work on at once [default: 1]
    #[arg(long, value_parser = thread_count)]
    threads: Option<usize>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

type Problems<'a> = Box<dyn Iterator<Item = anyhow::Result<AnyProblem>> + 'a>;

impl Args {
    fn terms(&self) -> Terms {
        Terms {
            stipulation: self.stipulation.clone(),
            moves: self.moves,
            solutions: self.solutions.map(|count| count as usize),
            mate_with: self.mate_with.clone(),
            mate_on: self.mate_on.clone(),
            uncapturable: (!self.uncapturable.is_empty()).then(|| self.uncapturable.join(",")),
        }
    }

    fn threads_for_one(&self) -> usize {
        self.threads.unwrap_or_else(|| if self.nodes.is_some() { 1 } else { all_cores() })
    }

    fn time(&self, default_millis: u64) -> Option<Duration> {
        self.movetime.or(self.nodes.is_none().then_some(default_millis)).map(Duration::from_millis)
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.terms().check_stipulation().map_err(|cause| anyhow!(cause))?;
    let effort = Effort {
        time: args.time(DEFAULT_MOVETIME),
        nodes: args.nodes,
        megabytes: args.hash.into(),
        threads: 1,
        shorten: !args.quick,
        cooks: args.cooks || args.tree || args.csv,
        tree: args.tree,
        tables: args.tables.table_provider()?.into(),
    };
    let (batch_size, mut pool) = (args.threads.unwrap_or(1), None);
    let mut problems = problems(&args)?.peekable();
    let is_composed = |problem: &anyhow::Result<_>| matches!(problem, Ok(AnyProblem::Composed(_)));
    let solve = |problem: anyhow::Result<_>, is_alone: bool| match problem? {
        AnyProblem::Study(problem) => {
            let effort =
                Effort { threads: if is_alone { args.threads_for_one() } else { 1 }, ..effort.clone() };
            Ok(Solved::Study(Box::new(solve_study(problem, &effort, is_alone))))
        }
        AnyProblem::Composed(problem) => Ok(Solved::Composed(Box::new(solve_composed(problem, &args)?))),
    };

    let (mut output, mut printed) = (Output::new(&args), Ok(()));
    while printed.is_ok()
        && let Some(first) = problems.next()
    {
        // A composed problem takes all the threads itself.
        let solutions: Vec<_> = if is_composed(&first) {
            vec![solve(first, true)]
        } else {
            let others = std::iter::from_fn(|| problems.next_if(|problem| !is_composed(problem)));
            let batch: Vec<_> = [first].into_iter().chain(others).take(batch_size).collect();
            let pool = match &pool {
                Some(pool) => pool,
                None => pool.insert(thread_pool(batch_size, 0)?),
            };
            let is_alone = batch.len() == 1;
            pool.install(|| batch.into_par_iter().map(|problem| solve(problem, is_alone)).collect())
        };
        solutions.iter().for_each(|solution| output.count(solution));
        printed = solutions.iter().try_for_each(|solution| output.print(solution));
    }
    if printed.is_ok() && !args.files.is_empty() {
        printed = output.print_summary();
    }
    // Output that was closed, as by `head`, is not an error, but unsolved problems still fail the run.
    printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(if output.have_all_passed() && problems.peek().is_none() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Problems that are solved side by side cannot share the terminal's last line, so they log their progress.
fn solve_study(problem: Problem, effort: &Effort, is_alone: bool) -> Solution {
    let (status, aim) =
        (Mutex::new(Status::new(dilaram_text::printable(&problem.name), is_alone)), problem.stipulation);
    Solution::of(problem, effort, &Signals::new(), &|nodes| {
        if let Ok(mut status) = status.lock() {
            status.show(&Solution::describe_progress(aim, nodes), None);
        }
    })
}

fn solve_composed(problem: composed::Problem, args: &Args) -> anyhow::Result<composed::Solution> {
    let (name, stipulation) = (dilaram_text::printable(&problem.name), problem.task.stipulation);
    ensure!(!args.tree, "{name}: --tree needs a stipulation such as mate, not {stipulation}");
    let limits = composed::Limits {
        time: args.time(DEFAULT_COMPOSED_MOVETIME),
        nodes: args.nodes,
        megabytes: args.hash.into(),
        threads: args.threads_for_one(),
        solutions: args.max_solutions as usize,
        variations: !args.quick && !args.csv,
    };
    let mut status = Status::new(name, true);
    let mut show = |progress: composed::Progress| {
        status.show(&composed::Solution::describe(progress), Some((progress.done, progress.total)))
    };
    composed::Solution::of(problem, &limits, &Signals::new(), &mut show)
        .with_context(|| format!("no room for --hash {}", args.hash))
}

fn problems(args: &Args) -> anyhow::Result<Problems<'_>> {
    if args.files.is_empty() {
        let terms = args.terms();
        let position = args.position.position_begun_by(terms.first_side())?;
        let mut problem = AnyProblem::new(position, &terms).map_err(|cause| anyhow!(cause))?;
        match &mut problem {
            AnyProblem::Study(problem) => {
                problem.set_line(&args.pv.join(" ")).map_err(|cause| anyhow!("bad --pv: {cause}"))?
            }
            AnyProblem::Composed(_) if args.pv.is_empty() => {}
            AnyProblem::Composed(problem) => {
                bail!("--pv needs a stipulation such as mate, not {}", problem.task.stipulation)
            }
        }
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
    let (file, terms) = (path.display().to_string(), args.terms());
    Box::new(records.map(move |record| {
        let record = record.map_err(|error| dilaram_storage::with_encoding_hint(&error));
        let problem = record.and_then(|record| AnyProblem::from_epd(&record, &file, &terms));
        problem.map_err(|cause| anyhow!("{file}: {cause}"))
    }))
}
