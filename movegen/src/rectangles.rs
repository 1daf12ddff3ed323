//! The rectangles that a co-chess move spans, for diagrams and the board.

use crate::bitboard::Bitboard;
use crate::internal::PositionExt;
use crate::rules::cochess::pairs;
use crate::rules::fide;
use crate::{Family, Position, Square, Step};

impl Position {
    /// The rectangles that a legal move spans, each as the square that a piece reaches and its partner's.
    /// The other two corners are the co-squares.
    pub fn rectangles(&self, step: Step) -> Vec<(Square, Square)> {
        if self.variant().family() != Family::CoChess || !self.steps_from(step.from()).contains(&step) {
            return Vec::new();
        }
        let mut board = *self.board();
        let moved = fide::advance(&mut board, step, &mut ());
        let spans = |square: Square| {
            let partners = pairs::partners(&board, board.piece_on(square).kind(), square, board.overloaded());
            (partners - crate::attacks::rook_rays(square)).into_iter().map(move |partner| (square, partner))
        };
        moved.into_iter().flat_map(spans).collect()
    }

    /// The rectangles that one of [`Position::checks`] would span with the king on a corner. Any other move
    /// has none.
    pub fn threat_rectangles(&self, threat: Step) -> Vec<(Square, Square)> {
        if !self.checks().contains(&threat) {
            return Vec::new();
        }
        let (board, to) = (self.board(), threat.to());
        let king = board.king(board.side());
        let pairing_pieces =
            pairs::pairing_pieces(board, board.piece_on(threat.from()).kind()) & board.color(!board.side());
        let partners = (pairing_pieces - Bitboard::of(threat.from())).into_iter();
        partners.filter(|&at| crate::attacks::co_squares(to, at).has(king)).map(|at| (to, at)).collect()
    }
}
