//! The NNUE's inference: lazy, incremental updates of the accumulators, and the forward pass from them to a score.
//!
//! The loops are plain Rust over fixed blocks. They are compiled once for each instruction set, so
//! every set gives the same scores.

use dilaram_movegen::internal::{Board, Observer};
use dilaram_movegen::{Color, Piece, Square};

use crate::features::{self, Feature, Perspective};
use crate::network::{Block, LANES};
use crate::{Network, ThreatInputs};

/// More than a step can make: each piece once, and a castling rook twice.
const MOST_CHANGES: usize = 64;

#[derive(Clone)]
#[repr(C)]
struct FeatureList {
    len: u8,
    pieces: [Feature; MOST_CHANGES],
}

impl Default for FeatureList {
    fn default() -> Self {
        Self { len: 0, pieces: [Feature::default(); MOST_CHANGES] }
    }
}

impl FeatureList {
    #[inline(always)]
    fn push(&mut self, piece: Piece, square: Square) {
        self.pieces[usize::from(self.len) % MOST_CHANGES] = Feature::new(piece, square);
        self.len += 1;
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Feature] {
        &self.pieces[..self.len.into()]
    }
}

/// What one step changed.
#[derive(Clone, Default)]
pub struct Changes {
    left: FeatureList,
    entered: FeatureList,
    /// For each side, the view that its sums after this step were computed in, if they have been.
    views: [Option<Perspective>; 2],
}

impl Observer for Changes {
    #[inline(always)]
    fn left(&mut self, piece: Piece, square: Square) {
        self.left.push(piece, square);
    }

    #[inline(always)]
    fn entered(&mut self, piece: Piece, square: Square) {
        self.entered.push(piece, square);
    }
}

/// The inputs that moves do not report. The accumulators lack them, so each evaluation adds them anew.
#[derive(Clone, Copy)]
pub enum Extra<'a> {
    None,
    Leaps,
    Threats(&'a ThreatInputs),
}

pub struct AccumulatorStack {
    steps: Box<[Changes]>,
    top: usize,
    /// The accumulators: for each step, a row for White and one for Black.
    sums: Vec<Block>,
    /// A copy of the last two rows, with the [`Extra`] inputs added.
    with_extra: Vec<Block>,
}

impl AccumulatorStack {
    pub fn new(most_steps: usize) -> Self {
        let steps = vec![Changes::default(); most_steps + 1].into();
        Self { steps, top: 0, sums: Vec::new(), with_extra: Vec::new() }
    }

    pub fn reset(&mut self, network: Option<&Network>) {
        self.top = 0;
        self.steps[0].views = [None; 2];
        let blocks = network.map_or(0, |network| network.blocks);
        self.sums.resize(self.steps.len() * 2 * blocks, Block([0; LANES]));
        self.with_extra.resize(2 * blocks, Block([0; LANES]));
    }

    #[inline(always)]
    pub fn push(&mut self) -> &mut Changes {
        self.top += 1;
        let changes = &mut self.steps[self.top];
        (changes.left.len, changes.entered.len, changes.views) = (0, 0, [None; 2]);
        changes
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The forward pass. The network must have the `extra` inputs.
    #[inline(always)]
    pub fn forward(&mut self, network: &Network, board: &Board, extra: Extra) -> i32 {
        let (blocks, bucket) = (network.blocks, features::bucket(board.occupied().len()));
        let plain = self.sums(network, board);
        let sums = match extra {
            Extra::None => plain,
            Extra::Leaps => {
                let views = Color::ALL.map(|color| Perspective::new(board, color));
                let inputs = |leap| views.map(|view| view.input(network.inputs, leap));
                self.plus_extra(network, || features::leaps(board).map(inputs))
            }
            Extra::Threats(threats) => {
                let first = network.inputs.features();
                self.plus_extra(network, || {
                    threats.by_color().map(|[white, black]| [first + white, first + black])
                })
            }
        };
        let mut total = 0i32;
        for (half, color) in [board.side(), !board.side()].into_iter().enumerate() {
            let weights = row(&network.output_weights, 2 * bucket + half, blocks);
            total =
                total.wrapping_add(screlu_dot(row(sums, color as usize, blocks).iter().copied(), weights));
        }
        Network::score_of(total) + i32::from(network.output_biases[bucket])
    }

    /// White's accumulator and Black's for `board`, the end of the line.
    #[inline(always)]
    pub fn sums(&mut self, network: &Network, board: &Board) -> &[Block] {
        for color in Color::ALL {
            self.update(network, board, color);
        }
        row(&self.sums, self.top, 2 * network.blocks)
    }

    /// White's accumulator and Black's, with more inputs added. Each is given as White sees it and as Black does.
    #[inline(always)]
    fn plus_extra<I: Iterator<Item = [usize; 2]>>(
        &mut self,
        network: &Network,
        inputs: impl Fn() -> I,
    ) -> &[Block] {
        let (blocks, weights) = (network.blocks, &network.input_weights);
        let sums = row(&self.sums, self.top, 2 * blocks);
        for block in 0..blocks {
            let (mut white, mut black) = (sums[block], sums[blocks + block]);
            for [for_white, for_black] in inputs() {
                white = white.plus(&weights[for_white * blocks + block]);
                black = black.plus(&weights[for_black * blocks + block]);
            }
            (self.with_extra[block], self.with_extra[blocks + block]) = (white, black);
        }
        &self.with_extra
    }

    /// Updates one side's accumulator from the last one computed, or refreshes it if that had another view.
    #[inline(always)]
    fn update(&mut self, network: &Network, board: &Board, color: Color) {
        let (side, blocks, view) = (color as usize, network.blocks, Perspective::new(board, color));
        let weights = |piece: Feature| row(&network.input_weights, view.input(network.inputs, piece), blocks);
        let mut known = self.top;
        while known > 0 && self.steps[known].views[side].is_none() {
            known -= 1;
        }

        if self.steps[known].views[side] != Some(view) {
            let sums = &mut self.sums[(2 * self.top + side) * blocks..][..blocks];
            for (block, sum) in sums.iter_mut().enumerate() {
                let mut total = network.hidden_biases[block];
                for piece in features::pieces(board) {
                    total = total.plus(&weights(piece)[block]);
                }
                *sum = total;
            }
            self.steps[self.top].views[side] = Some(view);
            return;
        }

        for step in known + 1..self.top + 1 {
            let (earlier, later) = self.sums.split_at_mut((2 * step + side) * blocks);
            let (before, after) = (row(earlier, 2 * step + side - 2, blocks), &mut later[..blocks]);
            let changes = &mut self.steps[step];
            changes.views[side] = Some(view);
            let (left, entered) = (changes.left.as_slice(), changes.entered.as_slice());
            let (from, to) = (weights(left[0]), weights(entered[0]));
            for block in 0..blocks {
                after[block] = before[block].minus(&from[block]).plus(&to[block]);
            }
            for &piece in &left[1..] {
                after.iter_mut().zip(weights(piece)).for_each(|(sum, weight)| *sum = sum.minus(weight));
            }
            for &piece in &entered[1..] {
                after.iter_mut().zip(weights(piece)).for_each(|(sum, weight)| *sum = sum.plus(weight));
            }
        }
    }
}

#[inline(always)]
pub fn row(blocks: &[Block], index: usize, len: usize) -> &[Block] {
    &blocks[index * len..][..len]
}

impl Block {
    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn minus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
        self
    }
}

/// The sum of `weight * clamp(sum)^2`, in the order that lets it be done with 16-bit multiplications.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub fn screlu_dot(sums: impl Iterator<Item = Block>, weights: &[Block]) -> i32 {
    let mut total = 0i32;
    for (sums, weights) in sums.zip(weights) {
        for lane in 0..LANES {
            let clipped = sums.0[lane].clamp(0, Network::HIDDEN_ONE);
            total = total.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[lane])) * i32::from(clipped));
        }
    }
    total
}

/// The same, spelt out because the compiler does not find WebAssembly's dot product.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub fn screlu_dot(sums: impl Iterator<Item = Block>, weights: &[Block]) -> i32 {
    use std::arch::wasm32::*;

    let load = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let mut total = i32x4_splat(0);
    for (sums, weights) in sums.zip(weights) {
        for (sums, weights) in sums.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
            let clipped = i16x8_min(i16x8_max(load(sums), i16x8_splat(0)), i16x8_splat(Network::HIDDEN_ONE));
            total = i32x4_add(total, i32x4_dot_i16x8(i16x8_mul(clipped, load(weights)), clipped));
        }
    }
    total = i32x4_add(total, i32x4_shuffle::<2, 3, 0, 1>(total, total));
    i32x4_extract_lane::<0>(total).wrapping_add(i32x4_extract_lane::<1>(total))
}
