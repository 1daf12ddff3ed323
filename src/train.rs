//! `dilaram train`: trains a network on self-play games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use dilaram_engine::internal::thread_pool;
use dilaram_storage::{OutputLock, check_writable, ensure_distinct};
use dilaram_train::{Dataset, Event, Lambda, Recipe, Start, Teacher, Training};
use indicatif::ProgressBar;

use crate::options::{all_cores, thread_count};
use crate::progress::Interruption;

const DEFAULT_WIDTH: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    /// Files written by `datagen`, all of one game
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to write; an interrupted run resumes from FILE.checkpoint
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Neurons in the hidden layer, a multiple of 64 [default: 128, or those of --from]
    #[arg(long)]
    width: Option<usize>,
    /// Fine-tune this network, or adapt one of a related game, instead of starting from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Take part of each target from this network's evaluation, so that what it knows is kept
    #[arg(long, value_name = "FILE")]
    teacher: Option<PathBuf>,
    /// The teacher's share of each target
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = fraction, requires = "teacher")]
    teacher_weight: f32,
    /// Passes over the data [default: 10, or 4 when fine-tuning]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The lambda of the TD(lambda) targets: 0 takes each position's score, 1 the game's result
    #[arg(long, default_value_t = 0.88, value_parser = fraction)]
    lambda: f32,
    /// The lambda for endings of six pieces or fewer, which blends into --lambda at twelve [default: --lambda]
    #[arg(long, value_name = "LAMBDA", value_parser = fraction)]
    ending_lambda: Option<f32>,
    /// The initial learning rate [default: 0.005, or when fine-tuning 0.001 and less with few games]
    #[arg(long, value_parser = fraction)]
    rate: Option<f32>,
    /// The weight decay [default: 0.3, or 0.1 when fine-tuning]
    #[arg(long, value_parser = fraction)]
    decay: Option<f32>,
    /// Decides the initial weights and the order of the positions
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
    let (output, checkpoint) = (&args.output, Training::checkpoint_path(&args.output));
    ensure!(!output.exists(), "{} exists; name a new file", output.display());
    let inputs: Vec<_> =
        args.data.iter().chain(&args.from).chain(&args.teacher).map(PathBuf::as_path).collect();
    ensure_distinct(&[output, &checkpoint], &inputs)?;
    check_writable(output)?;
    let _lock = OutputLock::acquire(output).with_context(|| format!("cannot write {}", output.display()))?;
    let interruption = Interruption::watch(&ProgressBar::hidden(), "No new epoch was finished.".into())?;

    // The network is the result, so training goes on even if nobody reads these lines.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    thread_pool(args.threads, 0)?.install(|| {
        let lambda = Lambda { middlegame: args.lambda, ending: args.ending_lambda.unwrap_or(args.lambda) };
        let dataset = Dataset::load(&args.data, lambda)?;
        let training = training(&args, &dataset)?;
        let (games, positions) = (dataset.games(), dataset.positions());
        let Recipe { epochs, rate, .. } = training.recipe;
        say(format!("{games} games, {positions} quiet positions, learning rate {rate:.2e}"));
        training.run(&dataset, output, |event| match event {
            Event::Resumed { epochs_done, is_checked } => {
                let doubt =
                    if is_checked { "" } else { ", whose format does not say what games and options it had" };
                say(format!("resuming after epoch {epochs_done} from {}{doubt}", checkpoint.display()));
            }
            Event::Epoch { number, training_loss, validation_loss } => {
                interruption.set_saved(format!("Epoch {number} is saved in {}.", checkpoint.display()));
                say(format!(
                    "epoch {number}/{epochs}: loss {training_loss:.6}, validation {validation_loss:.6}"
                ));
            }
        })
    })?;
    Ok(ExitCode::SUCCESS)
}

fn training(args: &Args, dataset: &Dataset) -> anyhow::Result<Training> {
    let with_options = |default: Recipe| Recipe {
        epochs: args.epochs.unwrap_or(default.epochs),
        rate: args.rate.unwrap_or(default.rate),
        decay: args.decay.unwrap_or(default.decay),
    };
    let random = Start::Random { width: args.width.unwrap_or(DEFAULT_WIDTH) };
    let start = args.from.clone().map_or(random, |path| Start::Network { path, width: args.width });
    let teacher = args.teacher.as_ref().map(|path| Teacher::read(path, dataset.variant, args.teacher_weight));
    let mut training = Training {
        start,
        teacher: teacher.transpose()?,
        recipe: with_options(Recipe::FROM_SCRATCH),
        seed: args.seed,
    };
    // A checkpoint that was begun with these defaults keeps them, even if it is of a fine-tuning run.
    if !training.matches_checkpoint(dataset, &args.output) {
        training.recipe = with_options(training.start.default_recipe(dataset)?);
    }
    Ok(training)
}
