//! `dilaram learn`: runs rounds of self-play, training and a gating match.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use dilaram_arena::Elo;
use dilaram_movegen::Variant;
use dilaram_train::{Learning, Round, Stage};
use indicatif::ProgressBar;

use crate::options::{Shard, all_cores, game_names, print_notices, thread_count};
use crate::progress::{self, Interruption};

/// A network must prove itself in deeper searches than the quick ones of self-play.
const GATING_NODES_PER_NODE: u64 = 100;
const MAX_DEFAULT_GATING_NODES: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// Where the games and the best network are kept; the same command resumes from there
    folder: PathBuf,
    #[arg(long, value_name = "NAME", default_value_t = Variant::Shatranj, help = format!("The game: {}", game_names()))]
    variant: Variant,
    /// Stop when the folder has had this many rounds [default: go on until interrupted]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Games of self-play in a round
    #[arg(long, default_value_t = 80_000, value_parser = clap::value_parser!(u64).range(2..))]
    games: u64,
    /// Soft node limit for each move: no new iteration starts after it [default: 100, or that of an interrupted round]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most games in the gating match between a new network and the best one; an SPRT may end it sooner
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(2..))]
    gate_games: u64,
    /// Soft node limit for each move of the gating match [default: 100 times --nodes, up to 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    gate_nodes: Option<u64>,
    /// Begin a new folder with this network in place of the built-in one, or with none (`plain`)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Widen the network to this many neurons, a multiple of 64
    #[arg(long)]
    width: Option<usize>,
    /// Decides the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Only play the Ith of N parts of the next round's games
    #[arg(long, value_name = "I/N", conflicts_with_all = ["rounds", "gate_games", "gate_nodes", "from", "width"])]
    shard: Option<Shard>,
    /// Threads to play and train on
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        folder,
        variant: game,
        rounds,
        games,
        nodes,
        gate_games,
        gate_nodes,
        from,
        width,
        seed,
        shard,
        threads,
    } = args;
    let usual_nodes = nodes.unwrap_or(Learning::DEFAULT_NODES);
    let learning = Learning {
        folder,
        game,
        from,
        width,
        games,
        nodes,
        gating_pairs: gate_games.div_ceil(2),
        gating_nodes: gate_nodes
            .unwrap_or(usual_nodes.saturating_mul(GATING_NODES_PER_NODE).min(MAX_DEFAULT_GATING_NODES)),
        seed,
        threads,
    };
    // The networks are the result, so learning goes on even if nobody reads these lines.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    print_notices(game, learning.from.as_deref());

    let bar = progress::bar(games).with_message("games");
    let folder = learning.folder.display();
    let interruption = Interruption::watch(&bar, format!("Every finished game is saved in {folder}."))?;

    if let Some(shard) = shard {
        let name = format!("shard-{}-of-{}", shard.part, shard.parts);
        let part = dilaram_train::Shard { name, has: &|index| shard.has(index) };
        let path = learning.play_shard(&part, &|stage| show(&bar, stage, shard.share_of(games), 0))?;
        let played = bar.position();
        bar.finish_and_clear();
        say(format!("{}: {played} games", path.display()));
        return Ok(ExitCode::SUCCESS);
    }

    let mut run = learning.open()?;
    (1..=run.rounds().len()).for_each(|count| say(summary(&run.rounds()[..count])));
    let has_more = |done: usize| rounds.is_none_or(|rounds| done < rounds);
    if has_more(run.rounds().len()) {
        let _ = writeln!(io::stderr(), "{}", plan(&learning, usual_nodes, rounds));
        let nodes = run.nodes()?;
        if nodes != usual_nodes {
            let _ = writeln!(io::stderr(), "The interrupted round keeps its {nodes} nodes a move.");
        }
    }
    while has_more(run.rounds().len()) {
        let number = run.rounds().len() + 1;
        let best = run.best_network().map(|path| format!(" The best network is {}.", path.display()));
        let best = best.unwrap_or_default();
        bar.set_length(games);
        bar.set_message("games");
        bar.set_prefix(format!("round {number}: "));
        bar.reset();
        let round = run.play_round(&|stage| {
            interruption.set_saved(format!("Saved in {folder}: {} of round {number}.{best}", saved(&stage)));
            show(&bar, stage, games, learning.gating_pairs);
        })?;
        bar.finish_and_clear();
        say(summary(run.rounds()));
        if let Some(path) = run.best_network().filter(|_| round.promoted) {
            say(format!("the best network is {}", path.display()));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Tells the user what the command is about to do.
fn plan(learning: &Learning, nodes: u64, rounds: Option<usize>) -> String {
    let Learning { game, games, gating_pairs, threads, .. } = learning;
    let end = rounds.map_or("until interrupted".into(), |rounds| format!("up to round {rounds}"));
    format!(
        "Learning {game} in {} {end} (threads: {threads}).\n\
         Each round plays {games} games at {nodes} nodes a move, trains a network on them,\n\
         and keeps it if it wins a gating match of up to {} games.\n\
         Ctrl-C stops at any time, and the same command resumes.",
        learning.folder.display(),
        gating_pairs.saturating_mul(2)
    )
}

/// What is on disk of a round that has reached `stage`.
fn saved(stage: &Stage) -> String {
    match stage {
        Stage::SelfPlay { games, .. } => format!("{games} games"),
        Stage::Training { epochs_done: 0, .. } => "all the games".into(),
        Stage::Training { epochs_done, .. } => format!("all the games and training epoch {epochs_done}"),
        Stage::GatingMatch { .. } => "all the games and the trained network".into(),
    }
}

fn show(bar: &ProgressBar, stage: Stage, all_games: u64, all_pairs: u64) {
    let (done, length, what) = match stage {
        Stage::SelfPlay { games, positions } => (games, all_games, format!("games, {positions} positions")),
        Stage::Training { epochs_done, epochs } => (epochs_done.into(), epochs.into(), "epochs".into()),
        Stage::GatingMatch { pairs } => {
            (2 * pairs, all_pairs.saturating_mul(2), "games of the gating match".into())
        }
    };
    if bar.length() != Some(length) {
        bar.reset();
        bar.set_length(length);
    }
    // Threads may report out of order.
    bar.set_position(done.max(bar.position()));
    bar.set_message(what);
}

/// The line that reports the last of `rounds`.
fn summary(rounds: &[Round]) -> String {
    let Round { number, games, positions, pentanomial, promoted, .. } = &rounds[rounds.len() - 1];
    let hours = rounds.iter().map(|round| round.seconds).sum::<f64>() / 3600.0;
    let elo = Elo::of(*pentanomial).map_or("unknown".into(), |elo| elo.to_string());
    let verdict = if *promoted { "promoted" } else { "not promoted" };
    format!(
        "round {number}: {games} games, {positions} positions, Elo {elo}, {verdict}; {hours:.2} core-hours so far"
    )
}
