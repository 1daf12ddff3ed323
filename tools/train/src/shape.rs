//! The layout of the trainer's flat list of parameters, with their initialisation, factoriser and quantisation.

use dilaram_eval::features::{BUCKETS, Inputs};
use dilaram_eval::{Network, ThreatInputs, Weights};
use dilaram_movegen::{Family, Variant};
use rand::Rng;

const INITIAL_INPUT_RANGE: f32 = 0.02;
const INITIAL_FACTOR_RANGE: f32 = 0.06;
const INITIAL_BIAS: f32 = 0.3;

/// A network's dimensions.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Shape {
    pub variant: Variant,
    pub inputs: Inputs,
    pub width: usize,
}

/// The parameters, or their gradient, part by part. All but the last are rows of the hidden layer's width.
pub struct Parts<T> {
    pub inputs: T,
    pub hidden_biases: T,
    pub outputs: T,
    /// The factoriser: a row that all squares of one piece share, so that rare squares learn from common ones.
    pub piece_factors: T,
    /// Likewise for one piece on one rank. Both are added into the input weights before use.
    pub rank_factors: T,
    pub output_biases: T,
}

impl Shape {
    #[cfg(test)]
    pub fn new(variant: Variant, width: usize) -> Self {
        Self { variant, inputs: Inputs::of(variant), width }
    }

    pub fn of(network: &Network) -> Self {
        Self { variant: network.game(), inputs: network.inputs(), width: network.width() }
    }

    pub fn lengths(self) -> [usize; 6] {
        let (inputs, width) = (self.inputs.count(), self.width);
        [inputs * width, width, 2 * BUCKETS * width, inputs / 64 * width, inputs / 8 * width, BUCKETS]
    }

    pub fn parameter_count(self) -> usize {
        self.lengths().iter().sum()
    }

    #[inline(always)]
    pub fn parts(self, mut all: &[f32]) -> Parts<&[f32]> {
        let [inputs, hidden_biases, outputs, piece_factors, rank_factors, output_biases] =
            self.lengths().map(|length| all.split_off(..length).expect("the list has this shape"));
        Parts { inputs, hidden_biases, outputs, piece_factors, rank_factors, output_biases }
    }

    #[inline(always)]
    pub fn parts_mut(self, mut all: &mut [f32]) -> Parts<&mut [f32]> {
        let [inputs, hidden_biases, outputs, piece_factors, rank_factors, output_biases] =
            self.lengths().map(|length| all.split_off_mut(..length).expect("the list has this shape"));
        Parts { inputs, hidden_biases, outputs, piece_factors, rank_factors, output_biases }
    }

    pub fn zeros(self) -> Vec<f32> {
        vec![0.0; self.parameter_count()]
    }

    pub fn random_parameters(self, random: &mut impl Rng) -> Vec<f32> {
        let mut all = self.zeros();
        let Parts { inputs, hidden_biases, outputs, piece_factors, .. } = self.parts_mut(&mut all);
        let output_range = (self.width as f32).sqrt().recip();
        for (part, range) in [
            (inputs, INITIAL_INPUT_RANGE),
            (piece_factors, INITIAL_FACTOR_RANGE),
            (&mut *outputs, output_range),
        ] {
            part.fill_with(|| random.random_range(-range..range));
        }
        // All buckets start alike, so that they make the same use of the hidden layer.
        (1..BUCKETS).for_each(|bucket| outputs.copy_within(..2 * self.width, bucket * 2 * self.width));
        hidden_biases.fill(INITIAL_BIAS);
        all
    }

    /// The parameters of a network of this shape, with a factoriser of zeros.
    pub fn parameters_of(self, network: &Network) -> Vec<f32> {
        let (mut all, [.., piece_factors, rank_factors, output_biases]) =
            (network.unquantised(), self.lengths());
        let factoriser_start = all.len() - output_biases;
        all.splice(
            factoriser_start..factoriser_start,
            std::iter::repeat_n(0.0, piece_factors + rank_factors),
        );
        all
    }

    /// Parameters that evaluate exactly as `network` does, which must not be wider. New neurons get random
    /// input weights and zero output weights. New inputs get zero weights, and e-pawns those of pawns.
    pub fn widened_from(self, network: &Network, random: &mut impl Rng) -> Vec<f32> {
        let (mut all, old) = (self.random_parameters(random), Self::of(network));
        self.parts_mut(&mut all).outputs.fill(0.0);
        self.copy_from(&mut all, old, &old.parameters_of(network));
        all
    }

    /// Gives random input weights to neurons whose output weights are all zero, which changes no score.
    /// A neuron that never fires gets no gradient, so its weights decay to zero and it could never recover.
    pub fn reinitialise_dead_neurons(self, all: &mut [f32], random: &mut impl Rng) {
        let outputs = self.parts(all).outputs;
        let is_dead = |&neuron: &usize| outputs[neuron..].iter().step_by(self.width).all(|&it| it == 0.0);
        let dead: Vec<usize> = (0..self.width).filter(is_dead).collect();
        let fresh = self.random_parameters(random);
        let (own, fresh) = (self.parts_mut(all), self.parts(&fresh));
        for (own, fresh) in [
            (own.inputs, fresh.inputs),
            (own.hidden_biases, fresh.hidden_biases),
            (own.piece_factors, fresh.piece_factors),
        ] {
            for (row, fresh) in own.chunks_mut(self.width).zip(fresh.chunks(self.width)) {
                dead.iter().for_each(|&neuron| row[neuron] = fresh[neuron]);
            }
        }
    }

    /// Overwrites the first neurons of `all` with `values`, which have the shape `old`.
    pub fn copy_from(self, mut all: &mut [f32], old: Self, mut values: &[f32]) {
        // For each part with rows, how many inputs share one row, if its rows belong to inputs.
        let sharing = [Some(1), None, None, Some(64), Some(8)];
        for ((length, old_length), sharing) in self.lengths().into_iter().zip(old.lengths()).zip(sharing) {
            let (part, old_part) = all
                .split_off_mut(..length)
                .zip(values.split_off(..old_length))
                .expect("the lists have these shapes");
            for (index, row) in part.chunks_mut(self.width).enumerate() {
                let old_index = sharing.map_or(Some(index), |inputs| {
                    self.inputs.counterpart(index * inputs, old.inputs).map(|input| input / inputs)
                });
                match old_index {
                    Some(index) => {
                        row[..old.width].copy_from_slice(&old_part[index * old.width..][..old.width])
                    }
                    None => row[..old.width].fill(0.0),
                }
            }
        }
        all.copy_from_slice(values);
    }

    /// The parameters with the factoriser added into the input weights.
    pub fn merged(self, parameters: &[f32]) -> Vec<f32> {
        let mut merged = parameters.to_vec();
        let parts = self.parts_mut(&mut merged);
        for (input, row) in parts.inputs.chunks_mut(self.width).enumerate() {
            add(row, &parts.piece_factors[input / 64 * self.width..]);
            add(row, &parts.rank_factors[input / 8 * self.width..]);
        }
        merged
    }

    /// Fills in the factoriser's gradient from that of the input weights.
    pub fn add_factoriser_gradient(self, gradient: &mut [f32]) {
        let parts = self.parts_mut(gradient);
        for (input, row) in parts.inputs.chunks(self.width).enumerate() {
            add(&mut parts.piece_factors[input / 64 * self.width..], row);
            add(&mut parts.rank_factors[input / 8 * self.width..], row);
        }
    }

    pub fn quantise(self, parameters: &[f32]) -> Network {
        let mut merged = self.merged(parameters);
        if self.variant.family() == Family::Chess && self.inputs.has_threats() {
            self.overlook_effects(self.parts_mut(&mut merged).inputs);
        }
        let Parts { inputs, hidden_biases, outputs, output_biases, .. } = self.parts(&merged);
        let weights =
            Weights { input_weights: inputs, hidden_biases, output_weights: outputs, output_biases };
        Network::quantise(self.variant, self.inputs, &weights)
    }

    /// Chess never teaches the inputs for effects, but its network also plays co-chess games that have none of their
    /// own. So each of those inputs gets the weights that the same piece would have in chess.
    fn overlook_effects(self, input_weights: &mut [f32]) {
        let threats = &mut input_weights[self.inputs.features() * self.width..];
        let row = |input: usize| input * self.width..(input + 1) * self.width;
        for input in 0..ThreatInputs::COUNT {
            match ThreatInputs::without_effects(input) {
                Some(plain) => threats.copy_within(row(plain), row(input).start),
                None => threats[row(input)].fill(0.0),
            }
        }
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
