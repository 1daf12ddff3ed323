//! `dilaram match`: plays or summarises a match or a tournament.

mod breakdown;
mod engines;
pub mod openings;
mod progress;
mod rating_list;
mod report;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use dilaram_arena::{
    Adjudication, Format, Match, ResignRule, ScoreRule, Sprt, Stop, TableRule, seconds, summarise,
};
use dilaram_movegen::Variant;

use self::engines::EngineArgs;
use self::openings::OpeningArgs;
use self::progress::ProgressLine;
use self::report::ReportArgs;
use crate::options::{EncodingArgs, PositionArgs, Shard, thread_count};

const DEFAULT_GAMES: u64 = 100;
const MAX_GAMES: u64 = 10_000_000;
/// An SPRT gives up when a whole pass through its openings only repeats games, but not after fewer than this.
const MIN_REPEATS_TO_GIVE_UP: u64 = 20;
/// A shell's exit status for a program that a signal ended is this plus the signal's number.
const SIGNAL_EXIT_BASE: u8 = 128;

/// The options that conflict with `--summarise`.
#[rustfmt::skip]
const PLAY_ONLY_OPTIONS: [&str; 25] = [
    "engine", "each", "tc", "movetime", "depth", "nodes", "fen", "start", "openings", "order", "plies", "seed",
    "games", "concurrency", "shard", "pgn", "resume", "resign", "draw", "max_moves", "margin", "timeout",
    "tournament", "tables", "allow_rebuilt",
];

#[derive(clap::Args)]
#[command(
    after_help = "With --summarise, a game without a Variant tag is chess, unless --variant names another."
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Games for each pairing to play, two from each opening [default: 100, or with --sprt until it decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Who meets whom, among three or more engines. In a gauntlet the first meets each of the others
    #[arg(long, value_name = "FORMAT", default_value = "round-robin")]
    tournament: Tournament,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count)]
    concurrency: usize,
    /// Stop when a sequential test decides [default: elo0=0 elo1=10 alpha=0.05 beta=0.05 model=normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
    /// Write each game to this new file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Continue the match in the --pgn file, if there is one
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Go on even if an engine's program or network has changed since its earlier games
    #[arg(long)]
    allow_rebuilt: bool,
    /// Play only the Ith of N parts of the match
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Play nothing, but add up the games of these PGN files
    #[arg(long, alias = "summarize", value_name = "FILE", num_args = 1.., conflicts_with_all = PLAY_ONLY_OPTIONS)]
    summarise: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    engines: EngineArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    referee: RefereeArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tournament {
    #[value(alias = "roundrobin")]
    RoundRobin,
    Gauntlet,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Referee")]
struct RefereeArgs {
    /// Give a win when both engines see one: score=CENTIPAWNS movecount=MOVES [twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Option<Vec<String>>,
    /// Give a draw when both engines see one: score=CENTIPAWNS movecount=MOVES [movenumber=MOVES]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    draw: Option<Vec<String>>,
    /// Give a draw when each engine has made this many moves
    #[arg(long, value_name = "MOVES")]
    max_moves: Option<NonZeroU32>,
    /// Give the result of perfect play as soon as a move leads into a table of this folder
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Let an engine overstep its time by this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    margin: u32,
    /// Time for an engine to start, to get ready, and to move when only depth or nodes limit it
    /// [default: 30; with tc=inf, none for a move]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl RefereeArgs {
    fn table_files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self.tables.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.map(|entry| entry.path())
    }

    fn adjudication(&self, variant: Variant) -> anyhow::Result<Adjudication> {
        let tables = self.tables.as_deref().map(|folder| TableRule::open(folder, variant));
        Ok(Adjudication {
            tables: tables.transpose().context("bad --tables")?,
            resign: self.resign.as_deref().map(ResignRule::read).transpose().context("bad --resign")?,
            draw: self.draw.as_deref().map(ScoreRule::read).transpose().context("bad --draw")?,
            max_moves: self.max_moves,
        })
    }
}

pub fn run(mut args: Args, launcher: Option<PathBuf>) -> anyhow::Result<ExitCode> {
    args.engines.launcher = launcher;
    let sprt = args.sprt.as_deref().map(Sprt::read).transpose().context("bad --sprt")?;
    if args.summarise.is_empty() {
        return play(args, sprt);
    }
    let assumed = args.position.variant.unwrap_or(Variant::Chess);
    let (standings, left_out) =
        summarise(&args.summarise, assumed, args.encoding.get(), &args.report.group_by())?;
    if left_out.unfinished > 0 {
        note(format_args!("warning: unfinished games left out: {}", left_out.unfinished));
    }
    if left_out.same_name > 0 {
        note(format_args!(
            "warning: games left out because both players have one name: {}",
            left_out.same_name
        ));
    }
    args.report.check(sprt, standings.entrants.keys())?;
    args.report.print(&standings, sprt, false)?;
    Ok(ExitCode::SUCCESS)
}

fn play(args: Args, sprt: Option<Sprt>) -> anyhow::Result<ExitCode> {
    let games = args.games.unwrap_or(if sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
    let (players, adjudication) =
        (args.engines.players()?, args.referee.adjudication(args.position.variant())?);
    let format = match args.tournament {
        Tournament::RoundRobin => Format::RoundRobin,
        Tournament::Gauntlet => Format::Gauntlet,
    };
    args.report.check(sprt, players.iter().map(|player| &player.name))?;
    let total = games * format.pairings(players.len()).len() as u64;
    ensure!(total <= MAX_GAMES, "that is {total} games in all, and the limit is {MAX_GAMES}");

    let mut openings = args.openings.open(&args.position, args.encoding.get(), games.div_ceil(2))?;
    let (book, book_size) = openings.book.unzip();
    let max_repeats = MIN_REPEATS_TO_GIVE_UP.max(2 * book_size.unwrap_or(0));
    let config = Match {
        variant: args.position.variant(),
        players,
        format,
        openings: openings.description,
        games,
        concurrency: args.concurrency,
        adjudication,
        sprt,
        max_repeats: (sprt.is_some() && args.games.is_none()).then_some(max_repeats),
        margin: Duration::from_millis(args.referee.margin.into()),
        timeout: args.referee.timeout,
        pgn: args.pgn,
        resume: args.resume,
        allow_rebuilt: args.allow_rebuilt,
        group_by: args.report.group_by(),
    };
    config.check_files(book.into_iter().chain(args.referee.table_files()).collect())?;
    announce(&config);

    let stop = Stop::on_signals()?;
    let mut line = ProgressLine::new(sprt, games < MAX_GAMES);
    let is_in_shard = |shard_key| args.shard.is_none_or(|shard| shard.has(shard_key));
    let standings = config.run(is_in_shard, &mut openings.opening, &stop, |progress| line.show(&progress))?;
    drop(line);
    if config.is_stalled(&standings) {
        note("The SPRT cannot decide, because the engines only repeat their games. Give it more --openings.");
    }
    args.report.print(&standings, sprt, stop.signal().is_some())?;
    let Some(signal) = stop.signal() else { return Ok(ExitCode::SUCCESS) };
    note(if config.pgn.is_some() { "Interrupted; add --resume to continue." } else { "Interrupted." });
    Ok(ExitCode::from(SIGNAL_EXIT_BASE + signal))
}

fn announce(config: &Match) {
    let players: Vec<_> =
        config.players.iter().map(|player| format!("{} ({})", player.name, player.settings())).collect();
    let engines = match config.format {
        Format::RoundRobin if players.len() > 2 => format!("Round robin of {}", players.join(", ")),
        _ => format!("{} vs {}", players[0], players[1..].join(", ")),
    };
    note(format_args!("{engines} in {}; openings: {}", config.variant, config.openings));
    crate::options::notices(config.variant, None).for_each(note);
}

/// Prints to standard error. A failure to print is ignored, so that it cannot end a match.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
