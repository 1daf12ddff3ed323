//! The weights of an NNUE, and their quantisation.

use std::iter::repeat_n;

use dilaram_movegen::Variant;

use crate::features::{BUCKETS, Inputs};
use crate::{PieceValues, WinRateModel};

pub(crate) const LANES: usize = 64;

/// A run of neurons, aligned for vector loads.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(64))]
pub(crate) struct Block(pub [i16; LANES]);

/// The network `(inputs -> width) x 2 -> 1` with squared clipped ReLU, in integers.
#[derive(PartialEq, Debug)]
pub struct Network {
    pub(crate) game: Variant,
    pub(crate) inputs: Inputs,
    /// The hidden layer's width, in blocks.
    pub(crate) blocks: usize,
    /// A row of `blocks` for each input.
    pub(crate) input_weights: Vec<Block>,
    pub(crate) hidden_biases: Vec<Block>,
    /// For each bucket, a row for the side to move and one for the other side.
    pub(crate) output_weights: Vec<Block>,
    pub(crate) output_biases: [i16; BUCKETS],
    /// Files of version 1 have none.
    pub calibration: Option<Calibration>,
}

/// What a network's scores mean, as fitted to the games that it learnt from.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Calibration {
    pub scale: WinRateModel,
    pub values: PieceValues,
}

/// A network's parameters in the trainer's floating point, laid out as in the file.
pub struct Weights<'a> {
    pub input_weights: &'a [f32],
    pub hidden_biases: &'a [f32],
    pub output_weights: &'a [f32],
    pub output_biases: &'a [f32],
}

impl Network {
    /// Widths are multiples of this.
    pub const WIDTH_STEP: usize = LANES;
    pub const MAX_WIDTH: usize = 1024;
    /// The score that an output of 1 stands for. The output is the logit of the expected result.
    pub const SCORE_SCALE: i32 = 200;
    /// The largest weight that quantises: an activation times an output weight must fit in 16 bits.
    pub const MAX_WEIGHT: f32 = 127.0 / Self::OUTPUT_ONE as f32;

    /// The hidden layer's quantisation factor (QA): 1.0 is stored as this.
    pub(crate) const HIDDEN_ONE: i16 = 255;
    /// The output weights' quantisation factor (QB).
    pub(crate) const OUTPUT_ONE: i16 = 64;

    pub fn quantise(game: Variant, inputs: Inputs, weights: &Weights) -> Self {
        fn scaled(values: &[f32], one: i32) -> impl Iterator<Item = i16> {
            values.iter().map(move |value| (value * one as f32).round() as i16)
        }
        let values: Vec<i16> = scaled(weights.input_weights, Self::HIDDEN_ONE.into())
            .chain(scaled(weights.hidden_biases, Self::HIDDEN_ONE.into()))
            .chain(scaled(weights.output_weights, Self::OUTPUT_ONE.into()))
            .chain(scaled(weights.output_biases, Self::SCORE_SCALE))
            .collect();
        Self::from_values(game, inputs, weights.hidden_biases.len(), &values)
    }

    /// The inverse of [`Network::quantise`], with the parts one after another.
    pub fn unquantised(&self) -> Vec<f32> {
        let width = self.width();
        let ones = repeat_n(Self::HIDDEN_ONE.into(), (self.inputs.count() + 1) * width)
            .chain(repeat_n(Self::OUTPUT_ONE.into(), 2 * BUCKETS * width))
            .chain(repeat_n(Self::SCORE_SCALE as f32, BUCKETS));
        self.values().zip(ones).map(|(value, one)| f32::from(value) / one).collect()
    }

    pub fn is_valid_width(width: usize) -> bool {
        (1..=Self::MAX_WIDTH).contains(&width) && width.is_multiple_of(Self::WIDTH_STEP)
    }

    pub fn game(&self) -> Variant {
        self.game
    }

    pub fn inputs(&self) -> Inputs {
        self.inputs
    }

    pub fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// Whether its pieces move as those of `variant` do.
    pub fn is_related_to(&self, variant: Variant) -> bool {
        let is_ancient = |game: Variant| game.family() == dilaram_movegen::Family::Ancient;
        is_ancient(self.game) == is_ancient(variant)
    }

    /// Whether the network knows all the pieces of `variant`.
    pub fn suits(&self, variant: Variant) -> bool {
        self.is_related_to(variant) && self.inputs.features() >= Inputs::needed_for(variant).features()
    }

    /// The score that a sum of squared activations times output weights stands for.
    #[inline(always)]
    pub(crate) fn score_of(total: i32) -> i32 {
        let one = i64::from(Self::HIDDEN_ONE).pow(2) * i64::from(Self::OUTPUT_ONE);
        (i64::from(total) * i64::from(Self::SCORE_SCALE) / one) as i32
    }

    pub(crate) fn value_count(inputs: Inputs, width: usize) -> usize {
        (inputs.count() + 1 + 2 * BUCKETS) * width + BUCKETS
    }

    pub(crate) fn from_values(game: Variant, inputs: Inputs, width: usize, values: &[i16]) -> Self {
        assert_eq!(values.len(), Self::value_count(inputs, width));
        let (blocks, output_biases) = values.as_chunks::<LANES>();
        let mut blocks = blocks.iter().copied().map(Block);
        let mut rows = |rows: usize| blocks.by_ref().take(rows * width / LANES).collect();
        Self {
            game,
            inputs,
            blocks: width / LANES,
            input_weights: rows(inputs.count()),
            hidden_biases: rows(1),
            output_weights: rows(2 * BUCKETS),
            output_biases: output_biases.try_into().expect("the count was checked"),
            calibration: None,
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i16> {
        let blocks = self.input_weights.iter().chain(&self.hidden_biases).chain(&self.output_weights);
        blocks.flat_map(|block| block.0).chain(self.output_biases)
    }
}
