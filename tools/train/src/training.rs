//! The training loop: epochs, batches, the learning rate schedule and checkpoints.

use std::f32::consts::PI;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use dilaram_eval::features::Inputs;
use dilaram_eval::{Calibration, Network};
use dilaram_movegen::Variant;
use dilaram_movegen::internal::PositionExt;
use dilaram_storage::{remove_temporary_files, with_suffix, write_atomically, write_new};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::calibration::calibrate;
use crate::checkpoint::Checkpoint;
use crate::dataset::{Dataset, count, evenly_spaced};
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::recipe::{Recipe, can_fine_tune};
use crate::samples::Sample;
use crate::shape::{Shape, add};
use crate::teacher::Teacher;

const BATCH_SIZE: usize = 8192;
/// Cosine annealing takes the learning rate down to this share of its initial value.
const FINAL_RATE_SHARE: f32 = 0.02;
/// Piece values are measured in this many positions from this many games, enough to include overloaded kings.
const CALIBRATION_SAMPLES: usize = 30_000;
const CALIBRATION_GAMES: usize = 5000;
/// With fewer games, a fine-tuned network keeps its win-rate model and piece values.
const MIN_GAMES_TO_RECALIBRATE: usize = 1000;
/// Threat inputs slow the search, and with fewer positions a trained network would learn too little to repay that.
const MIN_POSITIONS_FOR_THREATS: usize = 2_000_000;

/// What a training run begins with.
pub enum Start {
    Random {
        width: usize,
    },
    /// A trained network, which is widened if `width` is more than its own.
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
    pub fn default_recipe(&self, dataset: &Dataset) -> anyhow::Result<Recipe> {
        let network = self.fine_tuned_network(dataset.variant)?;
        Ok(network.map_or(Recipe::FROM_SCRATCH, |_| Recipe::safe_fine_tuning(dataset.positions())))
    }
}

pub struct Training {
    pub start: Start,
    pub teacher: Option<Teacher>,
    pub recipe: Recipe,
    pub seed: u64,
}

pub enum Event {
    /// `is_checked` is false for a checkpoint of version 1, which does not record its games and options.
    Resumed { epochs_done: u32, is_checked: bool },
    /// Mean squared errors of the expected result, after one pass over the data.
    Epoch { number: u32, training_loss: f64, validation_loss: f64 },
}

impl Training {
    pub fn checkpoint_path(network: &Path) -> PathBuf {
        with_suffix(network, ".checkpoint")
    }

    /// Trains on rayon's current pool and writes the network to `path`. A checkpoint beside it is written
    /// after each epoch, resumed from if it is there at the start, and removed at the end. The caller must hold a
    /// lock that keeps other runs from `path`.
    pub fn run(&self, dataset: &Dataset, path: &Path, mut on_event: impl FnMut(Event)) -> anyhow::Result<()> {
        let checkpoint_path = Self::checkpoint_path(path);
        let about =
            || format!("cannot resume from {} (move it away to start afresh)", checkpoint_path.display());
        let stored = checkpoint_path.exists().then(|| Checkpoint::read(&checkpoint_path));
        let stored = stored.transpose().with_context(about)?;
        let (shape, mut parameters) =
            self.initial_parameters(dataset.variant, self.inputs(dataset, stored.as_ref())?)?;
        let run = self.checksum(dataset, &parameters);
        [path, &checkpoint_path].into_iter().for_each(remove_temporary_files);
        let kept_calibration = self.kept_calibration(dataset)?;
        // This comes after the checksum, because stored checkpoints hash the weights as they were before it.
        shape.reinitialise_dead_neurons(&mut parameters, &mut ChaCha8Rng::seed_from_u64(self.seed));
        let mut state =
            Checkpoint { shape, run: Some(run), epochs_done: 0, optimiser: Optimiser::new(parameters) };
        if let Some(stored) = stored {
            self.check_checkpoint(&state, &stored).with_context(about)?;
            on_event(Event::Resumed { epochs_done: stored.epochs_done, is_checked: stored.run.is_some() });
            state = Checkpoint { run: state.run, ..stored };
        }

        while state.epochs_done < self.recipe.epochs {
            let training_loss = self.epoch(&mut state, dataset)?;
            state.epochs_done += 1;
            write_atomically(&checkpoint_path, &state.to_bytes())?;
            let validation_loss = validation_loss(&Model::new(shape, &state.optimiser.parameters), dataset)?;
            on_event(Event::Epoch { number: state.epochs_done, training_loss, validation_loss });
        }

        let mut network = shape.quantise(&state.optimiser.parameters);
        let games = evenly_spaced(&dataset.training, CALIBRATION_GAMES);
        let boards = dataset.read(&games, |position, _| *position.board())?;
        let model = Model::new(shape, &shape.parameters_of(&network));
        network.calibration = kept_calibration.or_else(|| {
            Some(calibrate(&model, &dataset.results, &evenly_spaced(&boards, CALIBRATION_SAMPLES)))
        });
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

    fn kept_calibration(&self, dataset: &Dataset) -> anyhow::Result<Option<Calibration>> {
        let network = self.start.fine_tuned_network(dataset.variant)?;
        Ok(network.and_then(|it| it.calibration).filter(|_| dataset.games() < MIN_GAMES_TO_RECALIBRATE))
    }

    /// Whether there is a checkpoint beside `path` with these games, this start and this recipe.
    pub fn matches_checkpoint(&self, dataset: &Dataset, path: &Path) -> bool {
        let is_own = || {
            let stored = Checkpoint::read(&Self::checkpoint_path(path))?;
            let (_, parameters) =
                self.initial_parameters(dataset.variant, self.inputs(dataset, Some(&stored))?)?;
            anyhow::Ok(stored.run == Some(self.checksum(dataset, &parameters)))
        };
        is_own().unwrap_or(false)
    }

    /// Refuses a start that [`Training::run`] would refuse.
    pub fn check(&self, variant: Variant) -> anyhow::Result<()> {
        self.initial_parameters(variant, Inputs::of(variant)).map(drop)
    }

    /// All the inputs of the game, but for those that a `stored` run began without, and for threat inputs that a
    /// trained network would have too few positions to learn.
    fn inputs(&self, dataset: &Dataset, stored: Option<&Checkpoint>) -> anyhow::Result<Inputs> {
        let all = Inputs::of(dataset.variant);
        let has_all = match stored {
            Some(stored) => stored.shape.inputs == all,
            None if !all.has_threats() => true,
            None => self.start.fine_tuned_network(dataset.variant)?.is_none_or(|network| {
                network.inputs().has_threats() || dataset.positions() >= MIN_POSITIONS_FOR_THREATS
            }),
        };
        Ok(if has_all { all } else { Inputs::basic(dataset.variant) })
    }

    fn initial_parameters(&self, variant: Variant, inputs: Inputs) -> anyhow::Result<(Shape, Vec<f32>)> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let shape = |width| {
            let (step, limit) = (Network::WIDTH_STEP, Network::MAX_WIDTH);
            ensure!(Network::is_valid_width(width), "the width must be a multiple of {step}, up to {limit}");
            Ok(Shape { variant, inputs, width })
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
                Ok((shape, shape.widened_from(&network, &mut random)))
            }
        }
    }

    /// A checksum of everything that the trained network depends on.
    fn checksum(&self, dataset: &Dataset, initial_parameters: &[f32]) -> u32 {
        let (mut checksum, Recipe { epochs, rate, decay }) = (dataset.checksum.clone(), self.recipe);
        checksum.update(&self.seed.to_le_bytes());
        checksum.update(&epochs.to_le_bytes());
        initial_parameters
            .iter()
            .chain(&[rate, decay])
            .for_each(|value| checksum.update(&value.to_le_bytes()));
        self.teacher.iter().for_each(|teacher| checksum.update(&teacher.checksum.to_le_bytes()));
        checksum.finalize()
    }

    fn check_checkpoint(&self, fresh: &Checkpoint, stored: &Checkpoint) -> anyhow::Result<()> {
        let Shape { variant, width, .. } = stored.shape;
        ensure!(stored.shape == fresh.shape, "it is for {variant} at width {width}");
        ensure!(
            stored.run.is_none_or(|run| Some(run) == fresh.run) && stored.epochs_done <= self.recipe.epochs,
            "it belongs to a run with other games, other options or another network to start from"
        );
        Ok(())
    }

    /// One pass over the samples in a new order. Returns the mean loss.
    fn epoch(&self, state: &mut Checkpoint, dataset: &Dataset) -> anyhow::Result<f64> {
        // The order depends on the epoch alone, so that a resumed run ends as an unbroken one does.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::from(state.epochs_done) + 1);
        let mut games = dataset.training.clone();
        games.shuffle(&mut random);

        let (Recipe { epochs, rate, decay }, total) = (self.recipe, count(&games));
        let mut gradients = vec![state.shape.zeros(); rayon::current_num_threads()];
        let (mut loss, mut seen) = (0.0, 0);
        for window in dataset.windows(&games) {
            let mut window = window?;
            self.teacher.iter().for_each(|teacher| teacher.blend_targets(&mut window));
            window.shuffle(&mut random);
            // Gradients are summed and not averaged, so all batches must be of about one size.
            let batches = window.len().div_ceil(BATCH_SIZE).max(1);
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

/// Returns a batch's loss. `gradients` has a buffer for each thread, and the first receives the total.
fn gradient(state: &Checkpoint, batch: &[Sample], gradients: &mut [Vec<f32>]) -> f64 {
    gradients.iter_mut().for_each(|gradient| gradient.fill(0.0));
    let model = Model::new(state.shape, &state.optimiser.parameters);
    let parts = batch.par_chunks(batch.len().div_ceil(gradients.len()));
    let loss = parts.zip(&mut *gradients).map(|(part, gradient)| model.loss(part, Some(gradient))).sum();
    let (total, others) = gradients.split_first_mut().expect("there is at least one thread");
    others.iter().for_each(|other| add(total, other));
    state.shape.add_factoriser_gradient(total);
    loss
}

fn validation_loss(model: &Model, dataset: &Dataset) -> anyhow::Result<f64> {
    let mut loss = 0.0;
    for window in dataset.windows(&dataset.validation) {
        loss += window?.par_chunks(BATCH_SIZE).map(|chunk| model.loss(chunk, None)).sum::<f64>();
    }
    Ok(loss / count(&dataset.validation).max(1) as f64)
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::Position;

    use super::*;
    use crate::SelfPlay;

    fn few_games(folder: &Path) -> Dataset {
        let (games, starts) = (folder.join("games.dat"), vec![Position::start(Variant::Conversion)]);
        SelfPlay { starts, from_endings: false, tables: None, seed: 1, nodes: 1, network: None, threads: 1 }
            .run(&games, 0..4, drop, &|_| {})
            .unwrap();
        Dataset::load(&[games], crate::Lambda::constant(0.5)).unwrap()
    }

    #[test]
    fn dead_neurons_are_reinitialised_and_the_others_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (dataset, path) = (few_games(folder.path()), folder.path().join("new.nnue"));
        let (shape, mut random) = (Shape::new(dataset.variant, 64), ChaCha8Rng::seed_from_u64(1));
        let mut parameters = shape.random_parameters(&mut random);
        parameters.iter_mut().step_by(2).for_each(|weight| *weight = 0.0);
        let half_dead = shape.quantise(&parameters);
        let live_neurons = |network: &Network| {
            let parameters = shape.parameters_of(network);
            let outputs = shape.parts(&parameters).outputs;
            (0..shape.width)
                .filter(|&it| outputs[it..].iter().step_by(shape.width).any(|&it| it != 0.0))
                .count()
        };
        let trained = |rate| {
            fs::write(&path, half_dead.to_bytes()).unwrap();
            let start = Start::Network { path: path.clone(), width: None };
            let training =
                Training { start, teacher: None, recipe: Recipe { epochs: 1, rate, decay: 0.0 }, seed: 1 };
            let output = folder.path().join(format!("{rate}.nnue"));
            training.run(&dataset, &output, drop).unwrap();
            Network::read(&output).unwrap()
        };
        assert_eq!(live_neurons(&half_dead), 32);
        // A few random neurons fire in none of so few games.
        assert!(live_neurons(&trained(0.05)) > 56);

        let sample = Sample::new(&Position::start(dataset.variant), 0.0);
        let logit = |network| Model::new(shape, &shape.parameters_of(network)).logit(&sample);
        assert_eq!(logit(&trained(0.0)), logit(&half_dead));
    }

    #[test]
    fn a_run_that_began_without_threat_inputs_ends_without_them() {
        let folder = tempfile::tempdir().unwrap();
        let (dataset, path) = (few_games(folder.path()), folder.path().join("new.nnue"));
        let recipe = Recipe { epochs: 2, rate: 0.001, decay: 0.1 };
        let training = Training { start: Start::Random { width: 64 }, teacher: None, recipe, seed: 1 };
        let shape = Shape { variant: dataset.variant, inputs: Inputs::Pieces, width: 64 };
        let parameters = shape.random_parameters(&mut ChaCha8Rng::seed_from_u64(1));
        let run = Some(training.checksum(&dataset, &parameters));
        let stored = Checkpoint { shape, run, epochs_done: 1, optimiser: Optimiser::new(parameters) };
        fs::write(Training::checkpoint_path(&path), stored.to_bytes()).unwrap();
        assert!(training.matches_checkpoint(&dataset, &path));

        let inputs_after_training = || {
            training.run(&dataset, &path, drop).unwrap();
            let inputs = Network::read(&path).unwrap().inputs();
            fs::remove_file(&path).unwrap();
            inputs
        };
        assert_eq!(inputs_after_training(), Inputs::Pieces);
        assert_eq!(inputs_after_training(), Inputs::PiecesAndThreats);
    }

    #[test]
    fn a_few_games_neither_add_threat_inputs_to_a_trained_network_nor_remove_them() {
        let folder = tempfile::tempdir().unwrap();
        let (dataset, path) = (few_games(folder.path()), folder.path().join("old.nnue"));
        for inputs in [Inputs::Pieces, Inputs::PiecesAndThreats] {
            let shape = Shape { variant: dataset.variant, inputs, width: 64 };
            fs::write(&path, shape.quantise(&shape.zeros()).to_bytes()).unwrap();
            let start = Start::Network { path: path.clone(), width: None };
            let training = Training { start, teacher: None, recipe: Recipe::FINE_TUNING, seed: 1 };
            assert_eq!(training.inputs(&dataset, None).unwrap(), inputs);
        }
    }

    #[test]
    fn a_checkpoint_tells_which_recipe_has_begun() {
        let folder = tempfile::tempdir().unwrap();
        let (dataset, network) = (few_games(folder.path()), folder.path().join("new.nnue"));
        let [long, short] = [2, 1].map(|epochs| Training {
            start: Start::Random { width: 64 },
            teacher: None,
            recipe: Recipe { epochs, rate: 0.001, decay: 0.1 },
            seed: 1,
        });
        let begun = || [&long, &short].map(|training| training.matches_checkpoint(&dataset, &network));
        let mut seen = vec![begun()];
        long.run(&dataset, &network, |_| seen.push(begun())).unwrap();
        assert_eq!(seen, [[false, false], [true, false], [true, false]]);
    }
}
