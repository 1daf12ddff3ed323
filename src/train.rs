use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use dilaram_engine::internal::thread_pool;
use dilaram_storage::check_writable;
use dilaram_train::{Corpus, Event, Recipe, Start, Training};

use crate::options::{all_cores, thread_count};

const USUAL_WIDTH: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    /// Files written by `datagen`, all of one game
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to write; an interrupted run goes on from FILE.checkpoint
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Neurons in the hidden layer, a multiple of 64 [default: 128, or those of --from]
    #[arg(long)]
    width: Option<usize>,
    /// Start from this network, of the same game or a related one, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the data
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// How far targets look ahead: 0 takes each position's score, 1 the game's result
    #[arg(long, default_value_t = 0.88, value_parser = fraction)]
    lambda: f32,
    /// The first learning rate
    #[arg(long, default_value_t = 0.005, value_parser = fraction)]
    rate: f32,
    /// The weight decay
    #[arg(long, default_value_t = 0.3, value_parser = fraction)]
    decay: f32,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads to train on
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

fn fraction(text: &str) -> anyhow::Result<f32> {
    let value = text.parse()?;
    ensure!((0.0..=1.0).contains(&value), "it must be from 0 to 1");
    Ok(value)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(!args.output.exists(), "{} exists; name a new file", args.output.display());
    check_writable(&args.output)?;
    let Args { width, epochs, rate, decay, seed, .. } = args;
    let random = Start::Random { width: width.unwrap_or(USUAL_WIDTH) };
    let start = args.from.map_or(random, |path| Start::Network { path, width });
    let training = Training { start, recipe: Recipe { epochs, rate, decay }, seed };
    // The network is the result, so training goes on even if nobody reads these lines.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    let checkpoint = Training::checkpoint_path(&args.output);
    let report = |event| match event {
        Event::Resumed { epochs_done, is_checked } => {
            let doubt =
                if is_checked { "" } else { ", whose format does not say what games and options it had" };
            say(format!("resuming after epoch {epochs_done} from {}{doubt}", checkpoint.display()));
        }
        Event::Epoch { number, training_loss, validation_loss } => {
            say(format!("epoch {number}/{epochs}: loss {training_loss:.6}, validation {validation_loss:.6}"));
        }
    };
    thread_pool(args.threads, 0)?.install(|| {
        let corpus = Corpus::load(&args.data, args.lambda)?;
        say(format!("{} games, {} still positions", corpus.games(), corpus.positions()));
        training.run(&corpus, &args.output, report)
    })?;
    Ok(ExitCode::SUCCESS)
}
