//! `dilaram analyse`: analyses a position, or annotates or checks a PGN file.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::value_parser;
use dilaram_analysis::{Analyst, PositionAnalysis, review_games, write_bad_game};
use dilaram_engine::internal::{EngineExt, NetworkFile};
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::pgn::{self, ErrorKind, Record};
use dilaram_movegen::{Game, Position, Turn, Variant};
use dilaram_tablebase::TableProvider;
use indicatif::{ProgressBar, ProgressStyle};

use crate::options::{
    EncodingArgs, PositionArgs, Shard, TableArgs, all_cores, notices, print_notices, thread_count,
    without_number,
};

const DEFAULT_POSITION_TIME: Duration = Duration::from_millis(1000);
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "In a file, a game without a Variant tag is chess, unless --variant names another.")]
#[command(mut_arg("encoding", |encoding| encoding.requires("file")))]
pub struct Args {
    /// The PGN file to annotate, or - for standard input. Without one, a position is analysed
    #[arg(conflicts_with_all = ["fen", "start", "moves", "searchmoves", "multipv"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first, in SAN or coordinates: "1. e3 e6 2. Nf3"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Search only these moves, in SAN or coordinates, and show a line for each: "e3 Nf3 g2g3"
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    searchmoves: Vec<String>,
    /// Only read the file and report its bad games, without analysing any
    #[arg(long, requires = "file")]
    #[arg(conflicts_with_all = ["movetime", "nodes", "depth", "hash", "network", "tables", "shard"])]
    check: bool,
    /// Milliseconds for each position [default: 100 in a file, otherwise 1000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes for each position
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to search each position to
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: Option<u32>,
    /// How many of a position's best lines to show, up to 256 [default: 1, or one for each of --searchmoves]
    #[arg(long, value_name = "LINES", value_parser = value_parser!(u16).range(1..=Limits::MAX_LINES as i64))]
    multipv: Option<u16>,
    /// Threads to search on, up to 512 [default: all cores]
    #[arg(long, value_parser = thread_count)]
    threads: Option<usize>,
    /// Megabytes of hash table; in a file, for each thread
    #[arg(long, value_name = "MB", default_value_t = Engine::DEFAULT_HASH_MB)]
    hash: usize,
    /// Evaluate with this network file, or with `plain` for no network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    tables: TableArgs,
    /// Write JSON, one line for each game or position
    #[arg(long)]
    json: bool,
    /// Annotate only every Nth game, beginning with the Ith
    #[arg(long, value_name = "I/N", requires = "file")]
    shard: Option<Shard>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match &args.file {
        Some(path) if args.check => check_file(&args, path),
        Some(path) => annotate_file(&args, path),
        None => analyse_position(&args),
    }
}

impl Args {
    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(all_cores)
    }

    fn analyst(
        &self,
        threads: usize,
        default_time: Duration,
        tables: Arc<TableProvider>,
    ) -> anyhow::Result<Analyst> {
        let mut engine = Engine::new();
        engine.set_hash(self.hash).context("bad --hash")?;
        engine.set_threads(threads).context("bad --threads")?;
        // A file may hold games of several kinds.
        let game = self.file.is_none().then(|| self.position.variant()).or(self.position.variant);
        engine.set_network(self.network.as_deref(), game).context("bad --network")?;
        let mut limits = Limits::default();
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.move_time = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        if self.nodes.is_none() && self.depth.is_none() {
            limits.move_time.get_or_insert(default_time);
        }
        Ok(Analyst::new(engine, limits, tables))
    }

    /// The position asked for, and the moves after it.
    fn game(&self) -> anyhow::Result<Game> {
        let start = self.position.position()?;
        pgn::read_moves(start, &self.moves.join(" ")).map_err(|cause| anyhow!("bad --moves: {cause}"))
    }

    /// The moves of `--searchmoves`, each once. There are none if it is not given.
    fn search_moves(&self, position: &Position) -> anyhow::Result<Vec<Turn>> {
        // In Transchess a comma joins a move to its transports.
        let splits_at_commas = !position.variant().settings().multi_step();
        let text = self.searchmoves.join(" ");
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',' && splits_at_commas);
        let mut turns = Vec::new();
        for word in
            words.map(|word| without_number(word.trim_end_matches(','))).filter(|word| !word.is_empty())
        {
            let turn = position.parse_turn(word);
            let turn = turn.map_err(|error| anyhow!("bad --searchmoves: {}", position.explain(&error)))?;
            if !turns.contains(&turn) {
                turns.push(turn);
            }
        }
        ensure!(self.searchmoves.is_empty() || !turns.is_empty(), "bad --searchmoves: it names no move");
        Ok(turns)
    }

    /// The games of this shard, each with its number in the file.
    fn games(
        &self,
        path: &Path,
    ) -> anyhow::Result<impl Iterator<Item = (u64, Result<Record, pgn::Error>)> + Send + use<>> {
        let text = self.encoding.open(path)?;
        let assumed = self.position.variant.unwrap_or(Variant::Chess);
        let mut games = pgn::Reader::new(text, assumed).keeping_nulls().peekable();
        ensure!(games.peek().is_some(), "the input holds no game");
        let shard = self.shard;
        Ok((1..).zip(games).filter(move |(number, game)| {
            // If reading stops early, every shard is missing games and must report the error.
            let ends_reading = game.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unreadable);
            ends_reading || shard.is_none_or(|shard| shard.has(number - 1))
        }))
    }

    /// A progress bar that counts moves. If the input is a file, a second thread reads it to find the total.
    fn progress_bar(&self, path: &Path) -> anyhow::Result<ProgressBar> {
        let bar =
            ProgressBar::no_length().with_style(ProgressStyle::with_template("{pos} moves, {elapsed}")?);
        if !bar.is_hidden() && path != Path::new("-") && path.is_file() {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left")?;
            let (games, bar) = (self.games(path)?, bar.clone());
            thread::Builder::new().spawn(move || {
                bar.set_length(
                    games.flat_map(|(_, game)| game).map(|game| game.game().turns().len() as u64).sum(),
                );
                bar.set_style(style);
            })?;
        }
        Ok(bar)
    }
}

fn analyse_position(args: &Args) -> anyhow::Result<ExitCode> {
    let game = args.game()?;
    let turns = args.search_moves(game.position())?;
    let mut analyst =
        args.analyst(args.threads(), DEFAULT_POSITION_TIME, args.tables.table_provider()?.into())?;
    analyst.limits.lines = args.multipv.map_or(turns.len().max(1), usize::from);
    analyst.limits.turns = turns;
    print_notices(game.position().variant(), args.network.as_deref());
    let analysis = PositionAnalysis::new(&game, &mut analyst);
    let mut out = io::stdout().lock();
    if args.json { analysis.write_json(&mut out) } else { write!(out, "{analysis}") }?;
    Ok(ExitCode::SUCCESS)
}

fn check_file(args: &Args, path: &Path) -> anyhow::Result<ExitCode> {
    let (mut count, mut failures, mut cut_short, mut plies) = (0u64, 0u64, 0u64, 0);
    for (number, game) in args.games(path)? {
        count += 1;
        match game {
            Ok(record) => {
                cut_short += u64::from(record.cut_short);
                plies += record.moves.nodes.len();
            }
            Err(error) => {
                failures += 1;
                let _ = writeln!(io::stderr(), "error: {}", dilaram_storage::with_encoding_hint(&error));
                // A closed output must not turn the failure into a success.
                if args.json && write_bad_game(&mut io::stdout(), number, &error).is_err() {
                    break;
                }
            }
        }
    }
    if cut_short > 0 {
        let _ = writeln!(io::stderr(), "note: {cut_short} of {count} games have no result after their moves");
    }
    ensure!(failures == 0, "{failures} of {count} games could not be read");
    if !args.json {
        writeln!(io::stdout(), "Every move is legal. Games: {count}. Plies in their main lines: {plies}.")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn annotate_file(args: &Args, path: &Path) -> anyhow::Result<ExitCode> {
    let games = args.games(path)?;
    let tables = Arc::new(args.tables.table_provider()?);
    let analyst = |_| args.analyst(1, DEFAULT_MOVE_TIME, tables.clone());
    let analysts = (0..args.threads()).map(analyst).collect::<Result<Vec<_>, _>>()?;
    let network = analysts.first().and_then(|analyst| analyst.engine.network_file());
    let bar = args.progress_bar(path)?;
    let counter = bar.clone();
    // The games are still annotated if standard error is closed.
    let tell = |message: &str| drop(bar.suspend(|| writeln!(io::stderr(), "{message}")));
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut count, mut failures, mut told) = (0u64, 0u64, HashSet::new());
    for reviewed in review_games(games, analysts, move || counter.inc(1))? {
        count += 1;
        match &reviewed.game {
            Ok(record) => {
                for note in notes(args, network.as_ref(), record) {
                    if told.insert(note.clone()) {
                        tell(&format!("note: {note}"));
                    }
                }
            }
            Err(error) => {
                failures += 1;
                tell(&format!("error: {}", dilaram_storage::with_encoding_hint(error)));
            }
        }
        let written = bar.suspend(|| {
            if args.json { reviewed.write_json(&mut out) } else { reviewed.write_pgn(&mut out) }?;
            out.flush()
        });
        // A closed output, as with `head`, is not an error, but an earlier bad game still fails the run.
        if failures > 0 && written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            break;
        }
        written.context("cannot write the output")?;
    }
    bar.finish_and_clear();
    ensure!(failures == 0, "{failures} of {count} games could not be read");
    Ok(ExitCode::SUCCESS)
}

/// The notes that apply to this game. The caller shows each one only once.
fn notes(args: &Args, network: Option<&NetworkFile>, record: &Record) -> Vec<String> {
    let is_assumed = record.tag("Variant").is_none() && args.position.variant.is_none();
    let assumption = is_assumed.then_some("games without a Variant tag are read as chess; see --variant");
    let has_null = record.moves.nodes.iter().any(|node| node.turn.is_null());
    let omission = has_null.then_some("a main line is analysed only up to its first null move");
    let variant = record.start.variant();
    let fixed = [assumption, omission].into_iter().flatten().map(String::from);
    fixed
        .chain(notices(variant, args.network.as_deref()))
        .chain(network.and_then(|network| network.warning(variant)))
        .collect()
}
