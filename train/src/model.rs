//! The network in floating point: its loss, and the gradient of that.

use dilaram_eval::Network;

use crate::samples::{Sample, sigmoid};
use crate::shape::{Parts, Shape, add};

const LANES: usize = Network::WIDTH_STEP;
const MOST_BLOCKS: usize = Network::MAX_WIDTH / LANES;

type Block = [f32; LANES];

/// Parameters that are ready for use.
pub struct Model {
    pub shape: Shape,
    merged: Vec<f32>,
}

impl Model {
    pub fn new(shape: Shape, parameters: &[f32]) -> Self {
        Self { shape, merged: shape.merged(parameters) }
    }

    #[inline(always)]
    fn pass(&self) -> Pass<'_> {
        let weights = self.shape.parts(&self.merged);
        Pass { blocks: self.shape.width / LANES, weights, hidden: [[[0.0; LANES]; MOST_BLOCKS]; 2] }
    }

    /// Before the move clock fades it.
    pub fn logit(&self, sample: &Sample) -> f32 {
        self.pass().forward(sample)
    }

    /// The sum of the squared errors of `samples`. Adds its gradient to `gradient`, if one is given.
    pub fn loss(&self, samples: &[Sample], gradient: Option<&mut [f32]>) -> f64 {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let (mut pass, mut gradient) = (self.pass(), gradient.map(|all| self.shape.parts_mut(all)));
                let mut loss = 0.0;
                for sample in samples {
                    let expected = sigmoid(sample.fade * pass.forward(sample));
                    let error = expected - sample.target;
                    loss += f64::from(error * error);
                    if let Some(gradient) = &mut gradient {
                        pass.backward(
                            sample,
                            2.0 * error * expected * (1.0 - expected) * sample.fade,
                            gradient,
                        );
                    }
                }
                loss
            },
        )
    }
}

/// One sample's way through the network and back.
struct Pass<'a> {
    blocks: usize,
    weights: Parts<&'a [f32]>,
    /// For each view, the sums clipped to 0..1.
    hidden: [[Block; MOST_BLOCKS]; 2],
}

#[inline(always)]
fn block(all: &[f32], index: usize) -> &Block {
    &all.as_chunks().0[index]
}

#[inline(always)]
fn block_mut(all: &mut [f32], index: usize) -> &mut Block {
    &mut all.as_chunks_mut().0[index]
}

impl Pass<'_> {
    /// The logit of the expected result.
    #[inline(always)]
    fn forward(&mut self, sample: &Sample) -> f32 {
        let bucket = usize::from(sample.bucket);
        // A sum for each lane, because the compiler may not reorder a single one into vectors.
        let mut totals = [0.0; LANES];
        for (half, view) in sample.views.into_iter().enumerate() {
            for index in 0..self.blocks {
                let mut sums = *block(self.weights.hidden_biases, index);
                for &man in sample.inputs() {
                    add(&mut sums, block(self.weights.inputs, view.input(man) * self.blocks + index));
                }
                let outputs = block(self.weights.outputs, (2 * bucket + half) * self.blocks + index);
                for lane in 0..LANES {
                    sums[lane] = sums[lane].clamp(0.0, 1.0);
                    totals[lane] += sums[lane] * sums[lane] * outputs[lane];
                }
                self.hidden[half][index] = sums;
            }
        }
        let mut eighths = [0.0; 8];
        totals.chunks_exact(8).for_each(|chunk| add(&mut eighths, chunk));
        eighths.iter().sum::<f32>() + self.weights.output_biases[bucket]
    }

    /// `slope` is the loss's, with respect to the logit of the last forward pass.
    #[inline(always)]
    fn backward(&self, sample: &Sample, slope: f32, gradient: &mut Parts<&mut [f32]>) {
        let bucket = usize::from(sample.bucket);
        gradient.output_biases[bucket] += slope;
        for (half, view) in sample.views.into_iter().enumerate() {
            for index in 0..self.blocks {
                let (hidden, at) = (&self.hidden[half][index], (2 * bucket + half) * self.blocks + index);
                let (outputs, output_slopes) =
                    (block(self.weights.outputs, at), block_mut(gradient.outputs, at));
                let mut slopes = [0.0; LANES];
                for lane in 0..LANES {
                    output_slopes[lane] += slope * hidden[lane] * hidden[lane];
                    let unclipped = if hidden[lane] < 1.0 { hidden[lane] } else { 0.0 };
                    slopes[lane] = 2.0 * slope * unclipped * outputs[lane];
                }
                add(block_mut(gradient.hidden_biases, index), &slopes);
                for &man in sample.inputs() {
                    add(block_mut(gradient.inputs, view.input(man) * self.blocks + index), &slopes);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use dilaram_eval::{Evaluator, faded};
    use dilaram_movegen::internal::{Cpu, Job, Rules};
    use dilaram_movegen::{Position, Variant};
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Of the games whose networks have inputs of their own.
    fn cases() -> [(Shape, [Position; 3]); 2] {
        let overload = [
            "r2qkbnr/p1pp~p~p1Q/2b3p1/8/1p3P2/1nPBP1P~P/PP1P4/RNBK2NR b",
            "8/2p~1b~1p~1/Qn~1k~4/5P2/P~P3P2/1R2p~3/2K4P/2BN1R2 b - - 60 70",
            "4k3/p7/7N/8/8/1N6/8/4K2R~ w",
        ];
        let leap = [
            "4k3/pp6/8/8/8/1N6/8/4K2R w Kk",
            "1k6/pp6/8/8/8/1N6/8/4K2R b K - 99 70",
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
        const NUDGE: f32 = 2e-3;
        for (shape, positions) in cases() {
            let parameters = shape.random_parameters(&mut random(1));
            let (samples, mut gradient) =
                (positions.map(|position| Sample::new(&position, 0.9)), shape.zeros());
            Model::new(shape, &parameters).loss(&samples, Some(&mut gradient));
            shape.share(&mut gradient);

            let mut start = 0;
            for length in shape.lengths() {
                let live: Vec<usize> =
                    (start..start + length).filter(|&index| gradient[index].abs() > 1e-3).collect();
                assert!(!live.is_empty(), "nothing learns from {start} on");
                for &index in live.iter().step_by(live.len().div_ceil(12)) {
                    let loss_at = |nudge: f32| {
                        let mut nudged = parameters.clone();
                        nudged[index] += nudge;
                        Model::new(shape, &nudged).loss(&samples, None)
                    };
                    let slope = (loss_at(NUDGE) - loss_at(-NUDGE)) as f32 / (2.0 * NUDGE);
                    assert!(
                        (slope / gradient[index] - 1.0).abs() < 0.05,
                        "{index}: {slope} {}",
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
        assert!(shape.quantise(&shape.grown_from(&network, &mut random(4))) == network);
    }

    #[test]
    fn a_network_scores_the_same_when_widened_and_given_leaps() {
        let ([_, (wide, positions)], narrow) = (cases(), Shape::new(Variant::Shatranj, 64));
        let network = narrow.quantise(&narrow.random_parameters(&mut random(5)));
        let before = Model::new(narrow, &narrow.parameters_of(&network));
        let after = Model::new(wide, &wide.grown_from(&network, &mut random(6)));
        for position in positions {
            let plain = Position::from_fen(narrow.variant, &position.fen()).unwrap();
            let change = after.logit(&Sample::new(&position, 0.0)) - before.logit(&Sample::new(&plain, 0.0));
            assert!(change.abs() < 1e-5, "{position:?}: {change}");
        }
    }

    struct Score(Arc<Network>, Position);

    impl Job for Score {
        type Output = i32;

        fn run<R: Rules, C: Cpu>(self, _: C) -> i32 {
            let (mut evaluator, board) = (Evaluator::new(0), self.1.board());
            evaluator.reset(Some(self.0));
            faded(evaluator.score::<R>(board), board.clock(), R::INFO.clock_limit)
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
