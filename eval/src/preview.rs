//! A quick estimate of the score after a piece is placed, for ordering Transchess's placements.
//!
//! The network scores the position with the piece moved, and without its threat inputs. That needs neither the step to
//! be made nor any attacks to be found, so it costs a small part of an evaluation.

use dilaram_movegen::Step;
use dilaram_movegen::internal::Board;

use crate::Network;
use crate::accumulator::{row, screlu_dot};
use crate::features::{self, Feature, Perspective};
use crate::network::Block;

/// The network's view of a position with the other side to move, as it will be when the turn is over.
pub struct Preview<'a> {
    network: &'a Network,
    board: &'a Board,
    halves: [Half<'a>; 2],
}

/// One side's half of the hidden layer.
struct Half<'a> {
    view: Perspective,
    sums: &'a [Block],
    outputs: &'a [Block],
}

impl<'a> Preview<'a> {
    /// `sums` are White's accumulator and Black's.
    #[inline(always)]
    pub(crate) fn new(network: &'a Network, board: &'a Board, sums: &'a [Block]) -> Self {
        let (blocks, bucket) = (network.blocks, features::bucket(board.occupied().len()));
        let halves = [(0, !board.side()), (1, board.side())].map(|(half, color)| Half {
            view: Perspective::new(board, color),
            sums: row(sums, color as usize, blocks),
            outputs: row(&network.output_weights, 2 * bucket + half, blocks),
        });
        Self { network, board, halves }
    }

    /// The score of the side that makes `placement`. Only the differences between placements mean anything.
    #[inline(always)]
    pub fn score(&self, placement: Step) -> i32 {
        let (network, piece) = (self.network, self.board.piece_on(placement.from()));
        let mut total = 0i32;
        for Half { view, sums, outputs } in &self.halves {
            let input = |square| view.input(network.inputs, Feature::new(piece, square));
            let weights = |square| row(&network.input_weights, input(square), network.blocks);
            let rows = sums.iter().zip(weights(placement.from())).zip(weights(placement.to()));
            let moved = rows.map(|((sum, from), to)| sum.minus(from).plus(to));
            total = total.wrapping_add(screlu_dot(moved, outputs));
        }
        -Network::score_of(total)
    }
}
