//! Where the parts of a network lie in the trainer's one list of parameters.

use dilaram_eval::features::{BUCKETS, Inputs};
use dilaram_eval::{Network, Weights};
use dilaram_movegen::Variant;
use rand::Rng;

const FIRST_INPUT_SPREAD: f32 = 0.02;
const FIRST_KIND_SPREAD: f32 = 0.06;
const FIRST_BIAS: f32 = 0.3;

/// Besides its own row, each input has one that it shares with its kind of piece on all squares, and one
/// that it shares with that kind on its rank. They let rare squares learn from common ones, and are
/// added into the own rows before use.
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
    pub kinds: T,
    pub ranks: T,
    pub output_biases: T,
}

impl Shape {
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
        let [inputs, hidden_biases, outputs, kinds, ranks, output_biases] =
            self.lengths().map(|length| all.split_off(..length).expect("the list has this shape"));
        Parts { inputs, hidden_biases, outputs, kinds, ranks, output_biases }
    }

    #[inline(always)]
    pub fn parts_mut(self, mut all: &mut [f32]) -> Parts<&mut [f32]> {
        let [inputs, hidden_biases, outputs, kinds, ranks, output_biases] =
            self.lengths().map(|length| all.split_off_mut(..length).expect("the list has this shape"));
        Parts { inputs, hidden_biases, outputs, kinds, ranks, output_biases }
    }

    pub fn zeros(self) -> Vec<f32> {
        vec![0.0; self.parameter_count()]
    }

    pub fn random_parameters(self, random: &mut impl Rng) -> Vec<f32> {
        let mut all = self.zeros();
        let Parts { inputs, hidden_biases, outputs, kinds, .. } = self.parts_mut(&mut all);
        let output_spread = (self.width as f32).sqrt().recip();
        for (part, spread) in
            [(inputs, FIRST_INPUT_SPREAD), (kinds, FIRST_KIND_SPREAD), (&mut *outputs, output_spread)]
        {
            part.fill_with(|| random.random_range(-spread..spread));
        }
        // All buckets start alike, so that they make the same use of the hidden layer.
        (1..BUCKETS).for_each(|bucket| outputs.copy_within(..2 * self.width, bucket * 2 * self.width));
        hidden_biases.fill(FIRST_BIAS);
        all
    }

    /// The parameters of a network of this shape, with nothing in the shared rows.
    pub fn parameters_of(self, network: &Network) -> Vec<f32> {
        let (mut all, [.., kinds, ranks, output_biases]) = (network.unquantised(), self.lengths());
        let shared_start = all.len() - output_biases;
        all.splice(shared_start..shared_start, std::iter::repeat_n(0.0, kinds + ranks));
        all
    }

    /// Parameters that score as `network` does, which is no wider. Neurons that it lacks are random but not
    /// yet heard, and inputs that it lacks start at nothing.
    pub fn grown_from(self, network: &Network, random: &mut impl Rng) -> Vec<f32> {
        let (mut all, old) = (self.random_parameters(random), Self::of(network));
        self.parts_mut(&mut all).outputs.fill(0.0);
        self.take_over(&mut all, old, &old.parameters_of(network));
        all
    }

    /// Gives random inputs to the neurons that no output hears, which changes no score. A neuron that never fires
    /// gets no gradient, so its weights decay to nothing and it would stay idle for ever.
    pub fn revive(self, all: &mut [f32], random: &mut impl Rng) {
        let outputs = self.parts(all).outputs;
        let is_idle = |&neuron: &usize| outputs[neuron..].iter().step_by(self.width).all(|&it| it == 0.0);
        let idle: Vec<usize> = (0..self.width).filter(is_idle).collect();
        let fresh = self.random_parameters(random);
        let (own, fresh) = (self.parts_mut(all), self.parts(&fresh));
        for (own, fresh) in
            [(own.inputs, fresh.inputs), (own.hidden_biases, fresh.hidden_biases), (own.kinds, fresh.kinds)]
        {
            for (row, fresh) in own.chunks_mut(self.width).zip(fresh.chunks(self.width)) {
                idle.iter().for_each(|&neuron| row[neuron] = fresh[neuron]);
            }
        }
    }

    /// Overwrites the first neurons of `all` with `values`, which have the shape `old`.
    pub fn take_over(self, mut all: &mut [f32], old: Self, mut values: &[f32]) {
        let [row_lengths @ .., _] = self.lengths();
        for (length, old_length) in row_lengths.into_iter().zip(old.lengths()) {
            let (part, old_part) = all
                .split_off_mut(..length)
                .zip(values.split_off(..old_length))
                .expect("the lists have these shapes");
            let mut old_rows = old_part.chunks(old.width);
            for row in part.chunks_mut(self.width) {
                match old_rows.next() {
                    Some(old_row) => row[..old.width].copy_from_slice(old_row),
                    None => row[..old.width].fill(0.0),
                }
            }
        }
        all.copy_from_slice(values);
    }

    /// The parameters with the shared rows added into the inputs' own.
    pub fn merged(self, parameters: &[f32]) -> Vec<f32> {
        let mut merged = parameters.to_vec();
        let parts = self.parts_mut(&mut merged);
        for (input, row) in parts.inputs.chunks_mut(self.width).enumerate() {
            add(row, &parts.kinds[input / 64 * self.width..]);
            add(row, &parts.ranks[input / 8 * self.width..]);
        }
        merged
    }

    /// Completes a gradient with that of the shared rows.
    pub fn share(self, gradient: &mut [f32]) {
        let parts = self.parts_mut(gradient);
        for (input, row) in parts.inputs.chunks(self.width).enumerate() {
            add(&mut parts.kinds[input / 64 * self.width..], row);
            add(&mut parts.ranks[input / 8 * self.width..], row);
        }
    }

    pub fn quantise(self, parameters: &[f32]) -> Network {
        let merged = self.merged(parameters);
        let Parts { inputs, hidden_biases, outputs, output_biases, .. } = self.parts(&merged);
        let weights =
            Weights { input_weights: inputs, hidden_biases, output_weights: outputs, output_biases };
        Network::quantise(self.variant, self.inputs, &weights)
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
