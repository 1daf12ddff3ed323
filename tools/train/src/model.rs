//! The network in floating point: its forward pass, its loss and backpropagation.
//!
//! The weights of a wide network do not fit in the CPU cache. So a tile of samples passes through one block of
//! neurons at a time, and each block's input weights are stored together, as a column.

use dilaram_eval::Network;

use crate::samples::{Sample, sigmoid};
use crate::shape::{Parts, Shape, add};

const LANES: usize = Network::WIDTH_STEP;
/// Samples in a tile: enough to repay loading a column, and few enough that their activations stay in cache.
const TILE: usize = 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([f32; LANES]);

impl Block {
    const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
        self
    }
}

#[inline(always)]
fn blocks(values: &[f32]) -> &[[f32; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
fn blocks_mut(values: &mut [f32]) -> &mut [[f32; LANES]] {
    values.as_chunks_mut().0
}

/// Parameters with the factoriser merged in, laid out for the forward pass.
pub struct Model {
    pub shape: Shape,
    merged: Vec<f32>,
    /// The input weights, by block and then by input.
    columns: Vec<Block>,
}

impl Model {
    pub fn new(shape: Shape, parameters: &[f32]) -> Self {
        let (merged, count) = (shape.merged(parameters), shape.width / LANES);
        let rows = blocks(shape.parts(&merged).inputs);
        let column = |block| rows[block..].iter().step_by(count).copied().map(Block);
        Self { shape, columns: (0..count).flat_map(column).collect(), merged }
    }

    /// The network's output, before it is scaled by the half-move clock.
    pub fn logit(&self, sample: &Sample) -> f32 {
        Pass::new(self).forward(std::slice::from_ref(sample))[0]
    }

    /// The same for many samples, which is much quicker than one at a time.
    pub fn logits(&self, samples: &[Sample]) -> Vec<f32> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let (mut pass, mut logits) = (Pass::new(self), Vec::with_capacity(samples.len()));
                for tile in samples.chunks(TILE) {
                    logits.extend(pass.forward(tile));
                }
                logits
            },
        )
    }

    /// The sum of the squared errors of `samples`. Adds its gradient to `gradient`, if one is given.
    pub fn loss(&self, samples: &[Sample], gradient: Option<&mut [f32]>) -> f64 {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut gradient = gradient.map(|all| Gradient::new(self.shape, all));
                let (mut pass, mut loss) = (Pass::new(self), 0.0);
                for tile in samples.chunks(TILE) {
                    let mut logit_gradients = Vec::with_capacity(tile.len());
                    for (sample, logit) in tile.iter().zip(pass.forward(tile)) {
                        let expected = sigmoid(sample.fade * logit);
                        let error = expected - sample.target;
                        loss += f64::from(error * error);
                        logit_gradients.push(2.0 * error * expected * (1.0 - expected) * sample.fade);
                    }
                    if let Some(gradient) = &mut gradient {
                        pass.backward(tile, &logit_gradients, gradient);
                    }
                }
                gradient.into_iter().for_each(Gradient::finish);
                loss
            },
        )
    }
}

/// A gradient that is being summed. The input weights' part is kept in columns until `finish`.
struct Gradient<'a> {
    shape: Shape,
    parts: Parts<&'a mut [f32]>,
    columns: Vec<Block>,
}

impl<'a> Gradient<'a> {
    fn new(shape: Shape, all: &'a mut [f32]) -> Self {
        let parts = shape.parts_mut(all);
        Self { shape, columns: vec![Block::ZERO; parts.inputs.len() / LANES], parts }
    }

    #[inline(always)]
    fn finish(self) {
        let (rows, count) = (blocks_mut(self.parts.inputs), self.shape.width / LANES);
        for (block, column) in self.columns.chunks(self.shape.inputs.count()).enumerate() {
            for (sums, terms) in rows[block..].iter_mut().step_by(count).zip(column) {
                add(sums, &terms.0);
            }
        }
    }
}

/// The forward and backward passes of one tile.
struct Pass<'a> {
    model: &'a Model,
    /// The active features of each perspective of each sample, concatenated.
    inputs: Vec<u16>,
    /// The accumulators clipped to 0..1, by block, sample and perspective. SCReLU squares them on use.
    activations: Vec<[Block; 2]>,
}

impl<'a> Pass<'a> {
    fn new(model: &'a Model) -> Self {
        Self { model, inputs: Vec::new(), activations: Vec::new() }
    }

    /// Returns the logit of the expected result for each sample.
    #[inline(always)]
    fn forward(&mut self, tile: &[Sample]) -> Vec<f32> {
        let Model { shape, merged, columns } = self.model;
        let (weights, count) = (shape.parts(merged), shape.width / LANES);
        self.inputs.clear();
        for sample in tile {
            for view in sample.views {
                sample.list_active(shape.inputs, view, &mut self.inputs);
            }
        }
        self.activations.resize(count * tile.len(), [Block::ZERO; 2]);

        // A sum for each lane of a vector, because the compiler may not reorder a single one.
        let mut totals = vec![[0.0; 16]; tile.len()];
        let layers = columns.chunks(shape.inputs.count()).zip(self.activations.chunks_mut(tile.len()));
        for (block, (column, activations)) in layers.enumerate() {
            let (biases, mut rest) = (Block(blocks(weights.hidden_biases)[block]), self.inputs.as_slice());
            for ((sample, activations), total) in tile.iter().zip(activations).zip(&mut totals) {
                let mut sum = *total;
                for (half, activations) in activations.iter_mut().enumerate() {
                    let mut accumulator = biases;
                    for &input in next_inputs(&mut rest, sample.active(shape.inputs)) {
                        accumulator = accumulator.plus(&column[usize::from(input)]);
                    }
                    // Storing it first lets the compiler keep the accumulator in registers.
                    *activations = accumulator;
                    let outputs = &blocks(weights.outputs)[output_row(sample, half) * count + block];
                    let mut terms = [0.0; LANES];
                    for lane in 0..LANES {
                        let clipped = activations.0[lane].clamp(0.0, 1.0);
                        (activations.0[lane], terms[lane]) = (clipped, clipped * clipped * outputs[lane]);
                    }
                    terms.chunks_exact(sum.len()).for_each(|terms| add(&mut sum, terms));
                }
                *total = sum;
            }
        }
        let bias = |sample: &Sample| weights.output_biases[usize::from(sample.bucket)];
        tile.iter().zip(totals).map(|(sample, total)| total.iter().sum::<f32>() + bias(sample)).collect()
    }

    /// `logit_gradients` are the derivatives of the loss with respect to the last forward pass's logits.
    #[inline(always)]
    fn backward(&self, tile: &[Sample], logit_gradients: &[f32], gradient: &mut Gradient) {
        let (Model { shape, merged, .. }, Gradient { parts, columns, .. }) = (self.model, gradient);
        let (weights, count) = (shape.parts(merged), shape.width / LANES);
        for (sample, derivative) in tile.iter().zip(logit_gradients) {
            parts.output_biases[usize::from(sample.bucket)] += derivative;
        }
        let layers = columns.chunks_mut(shape.inputs.count()).zip(self.activations.chunks(tile.len()));
        for (block, (column, activations)) in layers.enumerate() {
            let (mut biases, mut rest) = (Block::ZERO, self.inputs.as_slice());
            for ((sample, activations), derivative) in tile.iter().zip(activations).zip(logit_gradients) {
                for (half, Block(activations)) in activations.iter().enumerate() {
                    let at = output_row(sample, half) * count + block;
                    let (outputs, output_gradients) =
                        (&blocks(weights.outputs)[at], &mut blocks_mut(parts.outputs)[at]);
                    let (mut accumulator_gradient, mut output_terms) = (Block::ZERO, [0.0; LANES]);
                    for lane in 0..LANES {
                        output_terms[lane] = derivative * activations[lane] * activations[lane];
                        let unclipped = if activations[lane] < 1.0 { activations[lane] } else { 0.0 };
                        accumulator_gradient.0[lane] = 2.0 * derivative * unclipped * outputs[lane];
                    }
                    add(output_gradients, &output_terms);
                    biases = biases.plus(&accumulator_gradient);
                    for &input in next_inputs(&mut rest, sample.active(shape.inputs)) {
                        let sums = &mut column[usize::from(input)];
                        *sums = sums.plus(&accumulator_gradient);
                    }
                }
            }
            add(&mut blocks_mut(parts.hidden_biases)[block], &biases.0);
        }
    }
}

/// Takes the active features of one perspective of a sample off the front of `rest`.
#[inline(always)]
fn next_inputs<'a>(rest: &mut &'a [u16], count: usize) -> &'a [u16] {
    rest.split_off(..count).expect("they were listed for this tile")
}

#[inline(always)]
fn output_row(sample: &Sample, half: usize) -> usize {
    2 * usize::from(sample.bucket) + half
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use dilaram_eval::{Evaluator, scale_by_halfmove_clock};
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job, Rules};
    use dilaram_movegen::{Position, Variant};
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Positions from the two games whose networks have extra inputs.
    fn cases() -> [(Shape, [Position; 3]); 2] {
        let overload = [
            "r2qkbnr/p1pp~p~p1Q/2b3p1/8/1p3P2/1nPBP1P~P/PP1P4/RNBK2NR b",
            "8/2p~1b~1p~1/Qn~1k~4/5P2/P~P3P2/1R2p~3/2K4P/2BN1R2 b - - 60 70",
            "4k3/p7/7N/8/8/1N6/8/4K2R~ w",
        ];
        let leap = [
            "4k3/pp2p3/8/8/3PP3/1N6/8/4K2R w Kk",
            "1k6/pp2p3/8/8/4P3/1N6/8/4K2R b K - 99 70",
            "4k3/p7/8/8/8/8/8/1K5R w k",
        ];
        [(Variant::Overload, overload), (Variant::Chaturanga, leap)].map(|(variant, fens)| {
            (Shape::new(variant, 128), fens.map(|fen| Position::from_fen(variant, fen).unwrap()))
        })
    }

    fn random(seed: u64) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(seed)
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        const DELTA: f32 = 2e-3;
        for (shape, positions) in cases() {
            let parameters = shape.random_parameters(&mut random(1));
            let (samples, mut gradient) =
                (positions.map(|position| Sample::new(&position, 0.9)), shape.zeros());
            Model::new(shape, &parameters).loss(&samples, Some(&mut gradient));
            shape.add_factoriser_gradient(&mut gradient);

            let mut start = 0;
            for length in shape.lengths() {
                let live: Vec<usize> =
                    (start..start + length).filter(|&index| gradient[index].abs() > 1e-3).collect();
                assert!(!live.is_empty(), "nothing learns from {start} on");
                for &index in live.iter().step_by(live.len().div_ceil(12)) {
                    let loss_at = |delta: f32| {
                        let mut shifted = parameters.clone();
                        shifted[index] += delta;
                        Model::new(shape, &shifted).loss(&samples, None)
                    };
                    let derivative = (loss_at(DELTA) - loss_at(-DELTA)) as f32 / (2.0 * DELTA);
                    assert!(
                        (derivative / gradient[index] - 1.0).abs() < 0.05,
                        "{index}: {derivative} {}",
                        gradient[index]
                    );
                }
                start += length;
            }
        }
    }

    #[test]
    fn a_network_is_taken_up_without_loss() {
        let shape = Shape::new(Variant::Overload, 128);
        let mut parameters = shape.random_parameters(&mut random(3));
        shape.parts_mut(&mut parameters).output_biases.fill(0.25);
        let network = shape.quantise(&parameters);
        assert!(shape.quantise(&shape.widened_from(&network, &mut random(4))) == network);
    }

    #[test]
    fn a_network_scores_the_same_when_widened_and_given_leaps() {
        let ([_, (wide, positions)], narrow) = (cases(), Shape::new(Variant::Shatranj, 64));
        let network = narrow.quantise(&narrow.random_parameters(&mut random(5)));
        let before = Model::new(narrow, &narrow.parameters_of(&network));
        let after = Model::new(wide, &wide.widened_from(&network, &mut random(6)));
        for position in positions {
            let plain = Position::from_fen(narrow.variant, &position.fen()).unwrap();
            let change = after.logit(&Sample::new(&position, 0.0)) - before.logit(&Sample::new(&plain, 0.0));
            assert!(change.abs() < 1e-5, "{position:?}: {change}");
        }
    }

    #[test]
    fn a_network_keeps_its_threat_inputs_when_it_is_given_overloaded_pieces() {
        let [plain, overload] = [Variant::Conversion, Variant::Overload].map(|game| Shape::new(game, 64));
        let network = plain.quantise(&plain.random_parameters(&mut random(7)));
        let before = Model::new(plain, &plain.parameters_of(&network));
        let after = Model::new(overload, &overload.widened_from(&network, &mut random(8)));
        let position = Position::from_fen(plain.variant, "7k/1p6/8/q5B1/8/8/8/1K3B2 b").unwrap();
        let sample = Sample::new(&position, 0.0);
        assert!((after.logit(&sample) - before.logit(&sample)).abs() < 1e-5);
    }

    struct Score(Arc<Network>, Position);

    impl Job for Score {
        type Output = i32;

        fn run<R: Rules, C: Cpu>(self, _: C) -> i32 {
            let (mut evaluator, board) = (Evaluator::new(0), self.1.board());
            evaluator.reset(Some(self.0));
            scale_by_halfmove_clock(
                evaluator.score::<R>(board),
                board.clock(),
                R::settings(board).clock_limit,
            )
        }
    }

    #[test]
    fn a_network_of_chess_overlooks_effects() {
        let shape = Shape::new(Variant::Chess, 64);
        let mut parameters = shape.random_parameters(&mut random(9));
        shape.parts_mut(&mut parameters).outputs.iter_mut().for_each(|weight| *weight *= 12.0);
        let network = Arc::new(shape.quantise(&parameters));
        // Effects can reach the queen, which is not attacked, and the bishop on g5, which is.
        // In the second position the rook can be transported to give check.
        for fen in ["7k/1p6/8/q5B1/8/8/8/1K3B2 b", "k7/8/8/8/8/8/8/3QK2R w"] {
            let [chess, transchess] = [Variant::Chess, Variant::Transchess]
                .map(|game| Score(network.clone(), Position::from_fen(game, fen).unwrap()).dispatch(game));
            assert_eq!(chess, transchess, "{fen}");
        }
    }

    #[test]
    fn only_a_network_of_chaturanga_tells_an_e_pawn_from_its_mirror_image() {
        for (game, differs) in [(Variant::Chaturanga, true), (Variant::ShatranjLeap, false)] {
            let shape = Shape::new(game, 64);
            let model = Model::new(shape, &shape.random_parameters(&mut random(10)));
            let logit = |fen| model.logit(&Sample::new(&Position::from_fen(game, fen).unwrap(), 0.0));
            let change = |fen, mirrored| (logit(fen) - logit(mirrored)).abs();
            assert_eq!(change("k7/p7/8/3P4/8/8/8/K7 w -", "7k/7p/8/4P3/8/8/8/7K w -") > 1e-5, differs);
            assert_eq!(change("k7/4p3/8/P7/8/8/8/K7 w -", "7k/3p4/8/7P/8/8/8/7K w -") > 1e-5, differs);
            assert!(change("k7/p7/8/2P5/8/8/8/K7 w -", "7k/7p/8/5P2/8/8/8/7K w -") < 1e-5);
        }
    }

    #[test]
    fn the_engine_scores_as_the_trainer_does() {
        for (shape, positions) in cases() {
            let mut parameters = shape.random_parameters(&mut random(2));
            let Parts { outputs, output_biases, .. } = shape.parts_mut(&mut parameters);
            outputs.iter_mut().for_each(|weight| *weight *= 12.0);
            output_biases.fill(0.5);
            // Weights that have been quantised leave only the score's own rounding.
            let network = Arc::new(shape.quantise(&parameters));
            let model = Model::new(shape, &shape.parameters_of(&network));
            for position in positions {
                let score = Score(network.clone(), position).dispatch(shape.variant);
                let sample = Sample::new(&position, sigmoid(score as f32 / Network::SCORE_SCALE as f32));
                assert!(model.loss(&[sample], None).sqrt() < 0.002, "{position:?}");
            }
        }
    }
}
