//! The training loop.

use std::f32::consts::PI;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use dilaram_eval::{Calibration, Network};
use dilaram_movegen::Variant;
use dilaram_storage::{remove_temporary_files, with_suffix, write_new, write_whole};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::calibration::calibrate;
use crate::checkpoint::Checkpoint;
use crate::corpus::{Corpus, count};
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::recipe::{Recipe, can_fine_tune};
use crate::samples::Sample;
use crate::shape::{Shape, add};

const BATCH: usize = 8192;
/// The rate falls along a cosine to this share of the first.
const FINAL_RATE_SHARE: f32 = 0.02;
/// The pieces's values are measured in this many positions, from this many games: enough to meet overloaded kings.
const VALUED_SAMPLES: usize = 30_000;
const VALUED_GAMES: usize = 5000;
/// With fewer games, a fine-tuned network keeps its win-rate model and piece values.
const MIN_GAMES_TO_RECALIBRATE: usize = 1000;

/// What a training run begins with.
pub enum Start {
    Random {
        width: usize,
    },
    /// Widened if `width` is more than its own.
    Network {
        path: PathBuf,
        width: Option<usize>,
    },
}

impl Start {
    /// The starting network, if it is to be fine-tuned for `game` rather than trained afresh.
    fn fine_tuned_network(&self, game: Variant) -> anyhow::Result<Option<Network>> {
        let Self::Network { path, .. } = self else { return Ok(None) };
        let network = Network::read(path).with_context(|| format!("cannot start from {}", path.display()))?;
        Ok(Some(network).filter(|network| can_fine_tune(network, game)))
    }

    /// The recipe to use where the user gives none.
    pub fn default_recipe(&self, corpus: &Corpus) -> anyhow::Result<Recipe> {
        let network = self.fine_tuned_network(corpus.variant)?;
        Ok(network.map_or(Recipe::FROM_SCRATCH, |_| Recipe::safe_fine_tuning(corpus.positions())))
    }
}

pub struct Training {
    pub start: Start,
    pub recipe: Recipe,
    pub seed: u64,
}

pub enum Event {
    /// `is_checked` is false for a checkpoint of version 1, which does not say what run it is of.
    Resumed { epochs_done: u32, is_checked: bool },
    /// Mean squared errors of the expected result, after one pass over the data.
    Epoch { number: u32, training_loss: f64, validation_loss: f64 },
}

impl Training {
    pub fn checkpoint_path(network: &Path) -> PathBuf {
        with_suffix(network, ".checkpoint")
    }

    /// Trains on rayon's current pool and writes the network to `path`. A checkpoint beside it is written
    /// after each epoch, taken up if it is there at the start, and removed at the end. The caller must hold a
    /// lock that keeps other runs from `path`.
    pub fn run(&self, corpus: &Corpus, path: &Path, mut on_event: impl FnMut(Event)) -> anyhow::Result<()> {
        let (shape, mut parameters) = self.first_parameters(corpus.variant)?;
        let (run, checkpoint_path) = (self.checksum(corpus, &parameters), Self::checkpoint_path(path));
        [path, &checkpoint_path].into_iter().for_each(remove_temporary_files);
        let kept_calibration = self.kept_calibration(corpus)?;
        // After the checksum, which the checkpoints of earlier releases must still match.
        shape.revive(&mut parameters, &mut ChaCha8Rng::seed_from_u64(self.seed));
        let mut state =
            Checkpoint { shape, run: Some(run), epochs_done: 0, optimiser: Optimiser::new(parameters) };
        if checkpoint_path.exists() {
            let about =
                || format!("cannot resume from {} (move it away to start afresh)", checkpoint_path.display());
            let stored = self.resumed(&state, &checkpoint_path).with_context(about)?;
            on_event(Event::Resumed { epochs_done: stored.epochs_done, is_checked: stored.run.is_some() });
            state = Checkpoint { run: state.run, ..stored };
        }

        while state.epochs_done < self.recipe.epochs {
            let training_loss = self.epoch(&mut state, corpus)?;
            state.epochs_done += 1;
            write_whole(&checkpoint_path, &state.to_bytes())?;
            let validation_loss = validation_loss(&Model::new(shape, &state.optimiser.parameters), corpus)?;
            on_event(Event::Epoch { number: state.epochs_done, training_loss, validation_loss });
        }

        let mut network = shape.quantise(&state.optimiser.parameters);
        let samples = corpus.read(&spread(&corpus.training, VALUED_GAMES))?;
        let model = Model::new(shape, &shape.parameters_of(&network));
        network.calibration = kept_calibration
            .or_else(|| Some(calibrate(&model, &corpus.results, &spread(&samples, VALUED_SAMPLES))));
        write_new(path, &network.to_bytes()).map_err(|error| {
            let checkpoint = checkpoint_path.display();
            match error.kind() {
                ErrorKind::AlreadyExists => anyhow!(
                    "{} appeared during training; move it away, and the same command will finish from {checkpoint}",
                    path.display()
                ),
                _ => anyhow!("{error}; the same command will finish from {checkpoint}"),
            }
        })?;
        Ok(fs::remove_file(checkpoint_path)?)
    }

    fn kept_calibration(&self, corpus: &Corpus) -> anyhow::Result<Option<Calibration>> {
        let network = self.start.fine_tuned_network(corpus.variant)?;
        Ok(network.and_then(|it| it.calibration).filter(|_| corpus.games() < MIN_GAMES_TO_RECALIBRATE))
    }

    /// Whether the checkpoint beside `path` is of this very run.
    pub fn has_begun(&self, corpus: &Corpus, path: &Path) -> bool {
        let is_own = || {
            let stored = Checkpoint::read(&Self::checkpoint_path(path))?;
            let (_, parameters) = self.first_parameters(corpus.variant)?;
            anyhow::Ok(stored.run == Some(self.checksum(corpus, &parameters)))
        };
        is_own().unwrap_or(false)
    }

    /// Refuses a start that [`Training::run`] would refuse.
    pub fn check(&self, variant: Variant) -> anyhow::Result<()> {
        self.first_parameters(variant).map(drop)
    }

    fn first_parameters(&self, variant: Variant) -> anyhow::Result<(Shape, Vec<f32>)> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let shape = |width| {
            let (step, most) = (Network::WIDTH_STEP, Network::MAX_WIDTH);
            ensure!(Network::is_valid_width(width), "the width must be a multiple of {step}, up to {most}");
            Ok(Shape::new(variant, width))
        };
        match self.start {
            Start::Random { width } => {
                shape(width).map(|shape| (shape, shape.random_parameters(&mut random)))
            }
            Start::Network { ref path, width } => {
                let about = || format!("cannot start from {}", path.display());
                let network = Network::read(path).with_context(about)?;
                let (game, own_width) = (network.game(), network.width());
                ensure!(
                    network.is_related_to(variant),
                    "{}: it is for {game}, and the games are of {variant}",
                    about()
                );
                let shape = shape(width.unwrap_or(own_width))?;
                ensure!(
                    shape.width >= own_width,
                    "{}: it is {own_width} wide, and cannot be narrowed; leave out --width",
                    about()
                );
                Ok((shape, shape.grown_from(&network, &mut random)))
            }
        }
    }

    /// Of all that the trained network depends on.
    fn checksum(&self, corpus: &Corpus, first_parameters: &[f32]) -> u32 {
        let (mut checksum, Recipe { epochs, rate, decay }) = (corpus.checksum.clone(), self.recipe);
        checksum.update(&self.seed.to_le_bytes());
        checksum.update(&epochs.to_le_bytes());
        first_parameters.iter().chain(&[rate, decay]).for_each(|value| checksum.update(&value.to_le_bytes()));
        checksum.finalize()
    }

    fn resumed(&self, fresh: &Checkpoint, path: &Path) -> anyhow::Result<Checkpoint> {
        let stored = Checkpoint::read(path)?;
        let Shape { variant, width, .. } = stored.shape;
        ensure!(stored.shape == fresh.shape, "it is for {variant} at width {width}");
        ensure!(
            stored.run.is_none_or(|run| Some(run) == fresh.run) && stored.epochs_done <= self.recipe.epochs,
            "it is of a run with other games, other options or another network to start from"
        );
        Ok(stored)
    }

    /// One pass over the samples in a new order. Returns the mean loss.
    fn epoch(&self, state: &mut Checkpoint, corpus: &Corpus) -> anyhow::Result<f64> {
        // The order depends on the epoch alone, so that a resumed run ends as an unbroken one does.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::from(state.epochs_done) + 1);
        let mut games = corpus.training.clone();
        games.shuffle(&mut random);

        let (Recipe { epochs, rate, decay }, total) = (self.recipe, count(&games));
        let mut gradients = vec![state.shape.zeros(); rayon::current_num_threads()];
        let (mut loss, mut seen) = (0.0, 0);
        for window in corpus.windows(&games) {
            let mut window = window?;
            window.shuffle(&mut random);
            // Batches of one size, as the optimiser takes a small one for a gentle slope.
            let batches = window.len().div_ceil(BATCH).max(1);
            for batch in window.chunks(window.len().div_ceil(batches).max(1)) {
                loss += gradient(state, batch, &mut gradients);
                let done = (state.epochs_done as f32 + seen as f32 / total as f32) / epochs as f32;
                let share = FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * (1.0 + (PI * done).cos()) / 2.0;
                state.optimiser.step(&gradients[0], rate * share, decay);
                seen += batch.len();
            }
        }
        Ok(loss / total as f64)
    }
}

/// Leaves the gradient in the first of `gradients`, of which there is one for each thread. Returns the loss.
fn gradient(state: &Checkpoint, batch: &[Sample], gradients: &mut [Vec<f32>]) -> f64 {
    gradients.iter_mut().for_each(|gradient| gradient.fill(0.0));
    let model = Model::new(state.shape, &state.optimiser.parameters);
    let parts = batch.par_chunks(batch.len().div_ceil(gradients.len()));
    let loss = parts.zip(&mut *gradients).map(|(part, gradient)| model.loss(part, Some(gradient))).sum();
    let (total, others) = gradients.split_first_mut().expect("there is at least one thread");
    others.iter().for_each(|other| add(total, other));
    state.shape.share(total);
    loss
}

fn validation_loss(model: &Model, corpus: &Corpus) -> anyhow::Result<f64> {
    let mut loss = 0.0;
    for window in corpus.windows(&corpus.validation) {
        loss += window?.par_chunks(BATCH).map(|chunk| model.loss(chunk, None)).sum::<f64>();
    }
    Ok(loss / count(&corpus.validation).max(1) as f64)
}

/// Up to `most` items, evenly spaced.
fn spread<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    items.iter().copied().step_by(items.len().div_ceil(most).max(1)).collect()
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::Position;

    use super::*;
    use crate::SelfPlay;

    fn few_games(folder: &Path) -> Corpus {
        let (games, starts) = (folder.join("games.dat"), vec![Position::start(Variant::Conversion)]);
        SelfPlay { starts, seed: 1, nodes: 1, network: None, threads: 1 }
            .run(&games, 0..4, drop, &|_| {})
            .unwrap();
        Corpus::load(&[games], 0.5).unwrap()
    }

    #[test]
    fn idle_neurons_are_put_to_work_and_the_others_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (corpus, path) = (few_games(folder.path()), folder.path().join("new.nnue"));
        let (shape, mut random) = (Shape::new(corpus.variant, 64), ChaCha8Rng::seed_from_u64(1));
        let mut parameters = shape.random_parameters(&mut random);
        parameters.iter_mut().step_by(2).for_each(|weight| *weight = 0.0);
        let half_idle = shape.quantise(&parameters);
        let heard = |network: &Network| {
            let parameters = shape.parameters_of(network);
            let outputs = shape.parts(&parameters).outputs;
            (0..shape.width)
                .filter(|&it| outputs[it..].iter().step_by(shape.width).any(|&it| it != 0.0))
                .count()
        };
        let trained = |rate| {
            fs::write(&path, half_idle.to_bytes()).unwrap();
            let start = Start::Network { path: path.clone(), width: None };
            let training = Training { start, recipe: Recipe { epochs: 1, rate, decay: 0.0 }, seed: 1 };
            let output = folder.path().join(format!("{rate}.nnue"));
            training.run(&corpus, &output, drop).unwrap();
            Network::read(&output).unwrap()
        };
        assert_eq!(heard(&half_idle), 32);
        // A few random neurons fire in none of so few games.
        assert!(heard(&trained(0.05)) > 56);

        let sample = Sample::new(&Position::start(corpus.variant), 0.0);
        let logit = |network| Model::new(shape, &shape.parameters_of(network)).logit(&sample);
        assert_eq!(logit(&trained(0.0)), logit(&half_idle));
    }

    #[test]
    fn a_checkpoint_tells_which_recipe_has_begun() {
        let folder = tempfile::tempdir().unwrap();
        let (corpus, network) = (few_games(folder.path()), folder.path().join("new.nnue"));
        let [long, short] = [2, 1].map(|epochs| Training {
            start: Start::Random { width: 64 },
            recipe: Recipe { epochs, rate: 0.001, decay: 0.1 },
            seed: 1,
        });
        let begun = || [&long, &short].map(|training| training.has_begun(&corpus, &network));
        let mut seen = vec![begun()];
        long.run(&corpus, &network, |_| seen.push(begun())).unwrap();
        assert_eq!(seen, [[false, false], [true, false], [true, false]]);
    }
}
