//! `dilaram book grow`: deepens the tree of a position.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::value_parser;
use dilaram_analysis::{Analyst, Evaluation};
use dilaram_book::{Growth, Progress, Stopped};
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::Position;
use dilaram_storage::ensure_distinct;
use indicatif::{ProgressBar, ProgressStyle};

use super::{LineArgs, cannot_write, counted, existing, open, writer};
use crate::options::{Shard, TableArgs, all_cores, print_notices, thread_count};
use crate::progress::Interruption;

/// How often progress is printed where no bar can be drawn, as in a log file.
const LOG_INTERVAL: Duration = Duration::from_secs(60);
const SHOWN_PLIES: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Without --positions or --time it runs until Ctrl-C. Run it again to go on.")]
// The book comes first, since `--moves` takes every word after it.
#[command(override_usage = "dilaram book grow <BOOK> [OPTIONS]")]
pub struct Args {
    /// The book, which is created if it does not exist
    book: PathBuf,
    #[command(flatten)]
    line: LineArgs,
    /// Nodes for each move that is scored. Positions that had fewer are searched again
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Stop when the tree has this many positions searched with at least --nodes
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    positions: Option<u32>,
    /// Stop after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    time: Option<u32>,
    /// Make no line longer than this
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    plies: Option<u32>,
    /// A move that loses this many centipawns is followed one ply less far. More makes the tree wider
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    width: u16,
    /// Positions to search at once, up to 512 [default: all cores]
    #[arg(long, value_parser = thread_count)]
    threads: Option<usize>,
    /// Megabytes of hash table for each thread
    #[arg(long, value_name = "MB", default_value_t = Engine::DEFAULT_HASH_MB)]
    hash: usize,
    /// Evaluate with this network file, or with `plain` for no network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    tables: TableArgs,
    /// Grow only the Ith of N parts of the tree. Give each part its own book, and merge them afterwards
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Build on this book, which is only read
    #[arg(long, value_name = "BOOK")]
    base: Option<PathBuf>,
}

impl Args {
    fn analysts(&self) -> anyhow::Result<Vec<Analyst>> {
        let tables = Arc::new(self.tables.table_provider()?);
        let analyst = |_| {
            let mut engine = Engine::new();
            engine.set_hash(self.hash).context("bad --hash")?;
            let variant = Some(self.line.position.variant());
            engine.set_network(self.network.as_deref(), variant).context("bad --network")?;
            Ok(Analyst::new(engine, Limits::default(), tables.clone()))
        };
        (0..self.threads.unwrap_or_else(all_cores)).map(analyst).collect()
    }
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let path = args.book.clone();
    if let Some(book) = existing(&path)? {
        args.line.adopt(&book, &path)?;
    }
    let base = args.base.as_deref().map(open).transpose()?;
    if let Some((base, base_path)) = base.as_ref().zip(args.base.as_deref()) {
        ensure_distinct(&[&path], &[base_path])?;
        args.line.adopt(base, base_path)?;
    }
    let game = args.line.game()?;
    if let Some(outcome) = game.outcome() {
        bail!("there is nothing to analyse: the game is over ({outcome})");
    }
    let (position, analysts) = (game.position(), args.analysts()?);
    let growth = Growth {
        nodes: args.nodes,
        ply_cost: args.width.into(),
        plies: args.plies.unwrap_or(u32::MAX),
        positions: args.positions.map_or(usize::MAX, |count| count as usize),
        time: args.time.map(|seconds| Duration::from_secs(seconds.into())),
        shard: args.shard.map_or((0, 1), |shard| (shard.part - 1, shard.parts)),
        base: base.as_ref(),
    };
    let mut writer = writer(&path, position.variant())?;
    print_notices(position.variant(), args.network.as_deref());

    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{elapsed_precise} {wide_msg}")?);
    bar.enable_steady_tick(Duration::from_secs(1));
    let saved = |progress: &Progress| format!("{} is saved.", describe(progress));
    let interruption = Interruption::watch(&bar, "No search had finished.".into())?;
    let (mut last, mut logged) = (Progress::default(), Instant::now());
    let stopped = dilaram_book::grow(&mut writer, &game, &growth, analysts, &mut |progress| {
        let status = format!("{}. {}", describe(progress), best_line(progress, position));
        if !io::stderr().is_terminal() && logged.elapsed() >= LOG_INTERVAL {
            logged = Instant::now();
            let _ = writeln!(io::stderr(), "{status}");
        }
        bar.set_message(status);
        interruption.set_saved(saved(progress));
        last = progress.clone();
    });
    bar.finish_and_clear();
    let stopped =
        stopped.and_then(|stopped| writer.finish().map(|_| stopped)).with_context(|| cannot_write(&path))?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", format!("{} {}", saved(&last), best_line(&last, position)).trim_end())?;
    if stopped == Stopped::NothingLeft {
        writeln!(out, "Nothing is left to search.")?;
    }
    Ok(())
}

fn describe(progress: &Progress) -> String {
    let plural = if progress.searches == 1 { "" } else { "es" };
    let positions = counted(progress.positions as u64, "position");
    format!("A tree of {positions} ({} new search{plural})", progress.searches)
}

fn best_line(progress: &Progress, position: &Position) -> String {
    let Some((best, score)) = progress.best.as_ref().and_then(|best| Some((best, best.score?))) else {
        return String::new();
    };
    let line = position.numbered_line(&best.line[..best.line.len().min(SHOWN_PLIES)]);
    format!("Best: {} at depth {}, {line}", Evaluation::of_turn(score, position, &best.turn), best.depth)
}
