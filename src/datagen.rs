//! `dilaram datagen`: plays self-play games for a network to learn from.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use dilaram_tablebase::Tables;
use dilaram_train::{FileCheck, SelfPlay};

use crate::options::{PositionArgs, Shard, all_cores, print_notices, thread_count};
use crate::progress::{self, Interruption};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; if it exists, the games that it lacks are added
    output: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// Begin each game from a random ending of five to ten pieces, and not from a random opening
    #[arg(long)]
    endings: bool,
    /// End a game as soon as it reaches a position of the endgame tables in this folder, with their result
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Total number of games, over all shards
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// Soft node limit for each move: no new iteration starts after it
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play with this network in place of the built-in one, or with none (`plain`)
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play only the Ith of N parts of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { games, nodes, seed, network, shard, threads, .. } = args;
    print_notices(args.position.variant(), network.as_deref());
    let self_play = SelfPlay {
        starts: vec![args.position.playable()?],
        from_endings: args.endings,
        tables: args
            .tables
            .map(|folder| Tables::open_for_game(&folder, args.position.variant()))
            .transpose()?,
        seed,
        nodes,
        network,
        threads,
    };
    let (bar, positions) = (progress::bar(shard.share_of(games)).with_message("games"), AtomicUsize::new(0));
    Interruption::watch(&bar, format!("Every finished game is saved in {}.", args.output.display()))?;
    let on_open = |check| {
        if check == FileCheck::Unchecked {
            let note = "is of format version 1, so its start and its network cannot be checked";
            let _ = writeln!(io::stderr(), "note: {} {note}", args.output.display());
        }
    };
    self_play.run(&args.output, (0..games).filter(|&index| shard.has(index)), on_open, &|more| {
        bar.set_message(format!("games, {} positions", positions.fetch_add(more, Ordering::Relaxed) + more));
        bar.inc(1);
    })?;
    // Finishing the bar would move it to its length, but the file may hold more games than were asked for.
    let games = bar.position();
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}: {games} games, {} positions", args.output.display(), positions.into_inner())?;
    Ok(ExitCode::SUCCESS)
}
