use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use dilaram_arena::Elo;
use dilaram_movegen::Variant;
use dilaram_train::{Learning, Round, Stage};
use indicatif::ProgressBar;

use crate::options::{Shard, all_cores, thread_count};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// Where the games and the best network are kept; the same command goes on from there
    folder: PathBuf,
    /// The game
    #[arg(long, value_name = "NAME", default_value_t = Variant::Shatranj)]
    variant: Variant,
    /// Stop when the folder has had this many rounds [default: go on until interrupted]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Games of self-play in a round
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(2..))]
    games: u64,
    /// No further depth is begun after this many nodes
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Games of a new network against the best one
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..))]
    gate_games: u64,
    /// Begin a new folder with this network in place of the built-in one, or with none (`plain`)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Widen the network to this many neurons, a multiple of 64, if it is narrower
    #[arg(long)]
    width: Option<usize>,
    /// Decides the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Only play the Ith of N parts of the next round's games
    #[arg(long, value_name = "I/N", conflicts_with_all = ["rounds", "gate_games", "from", "width"])]
    shard: Option<Shard>,
    /// Threads to play and train on
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { folder, variant: game, rounds, games, nodes, gate_games, from, width, seed, shard, threads } =
        args;
    let learning = Learning {
        folder,
        game,
        from,
        width,
        games,
        nodes,
        gate_pairs: gate_games.div_ceil(2),
        seed,
        threads,
    };
    // The networks are the result, so learning goes on even if nobody reads these lines.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    if let Some(notice) = game.notice() {
        let _ = writeln!(io::stderr(), "note: {notice}");
    }

    if let Some(shard) = shard {
        let (bar, name) = (progress::bar(0), format!("shard-{}-of-{}", shard.part, shard.parts));
        let part = dilaram_train::Shard { name, has: &|index| shard.has(index) };
        let path = learning.play_shard(&part, &|stage| show(&bar, stage, shard.share_of(games), 0))?;
        bar.finish_and_clear();
        say(format!("{}: {} games", path.display(), bar.position()));
        return Ok(ExitCode::SUCCESS);
    }

    let mut run = learning.open()?;
    (1..=run.rounds().len()).for_each(|count| say(summary(&run.rounds()[..count])));
    while rounds.is_none_or(|rounds| run.rounds().len() < rounds) {
        let bar = progress::bar(0).with_prefix(format!("round {}: ", run.rounds().len() + 1));
        let round = run.play_round(&|stage| show(&bar, stage, games, learning.gate_pairs))?;
        bar.finish_and_clear();
        say(summary(run.rounds()));
        if round.promoted {
            say(format!("the best network is {}", run.best_network().display()));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn show(bar: &ProgressBar, stage: Stage, all_games: u64, all_pairs: u64) {
    let (done, length, what) = match stage {
        Stage::SelfPlay { games, positions } => (games, all_games, format!("games, {positions} positions")),
        Stage::Training { epochs_done, epochs } => (epochs_done.into(), epochs.into(), "epochs".into()),
        Stage::Gate { pairs } => (2 * pairs, 2 * all_pairs, "games of the gate".into()),
    };
    if bar.length() != Some(length) {
        bar.reset();
        bar.set_length(length);
    }
    // Threads may report out of order.
    bar.set_position(done.max(bar.position()));
    bar.set_message(what);
}

/// Of the last of `rounds`.
fn summary(rounds: &[Round]) -> String {
    let Round { number, games, positions, gate, promoted, .. } = &rounds[rounds.len() - 1];
    let hours = rounds.iter().map(|round| round.seconds).sum::<f64>() / 3600.0;
    let elo = Elo::of(*gate).map_or("unknown".into(), |elo| elo.to_string());
    let verdict = if *promoted { "promoted" } else { "not promoted" };
    format!(
        "round {number}: {games} games, {positions} positions, Elo {elo}, {verdict}; {hours:.2} core-hours so far"
    )
}
