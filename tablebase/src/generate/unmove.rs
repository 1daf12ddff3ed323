//! Generates un-moves: the positions from which a plain move leads to a given one.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::Bitboard;
use dilaram_movegen::{Color, Kind, Square, Step};

use super::Builder;
use crate::MAX_PIECES;
use crate::indexing::{Axis, Layout, Squares};
use crate::move_gen::MoveGen;
use crate::symmetry::Symmetry;

/// A piece other than a pawn or the leading king.
struct NonPawn<'a> {
    piece: usize,
    axis: &'a Axis,
    shift: u32,
    is_paired: bool,
}

pub struct Unmoves<'a> {
    move_gen: &'a dyn MoveGen,
    layout: &'a Layout,
    /// The squares of the layer's pawns. The other entries are overwritten before use.
    squares: Squares,
    pawns: Bitboard,
    non_pawns: ArrayVec<NonPawn<'a>, MAX_PIECES>,
    king_is_paired: bool,
    /// For each stored square of the leading king, the king moves that lead to it or to a mirror image of it.
    /// Each has its origin's offset and the symmetry that undoes the mirroring, so that moves and un-moves
    /// match one for one.
    king_moves: Vec<Vec<(usize, Symmetry)>>,
}

impl<'a> Unmoves<'a> {
    pub(super) fn new(builder: &'a Builder, start: usize) -> Self {
        let (layout, move_gen) = (builder.layout, &*builder.slice_map.rules.move_gen);
        let is_paired = |piece: usize| builder.slice.is_paired(builder.slice.pieces[piece]);
        let (squares, mut pawns, mut non_pawns) =
            (layout.position(start).1, Bitboard::EMPTY, ArrayVec::new());
        for (piece, axis) in layout.axes.iter().enumerate().filter(|&(piece, _)| piece != layout.lead) {
            if builder.is_pawn(piece) {
                pawns |= Bitboard::of(squares[piece]);
            } else {
                non_pawns.push(NonPawn {
                    piece,
                    axis,
                    shift: axis.stride.ilog2(),
                    is_paired: is_paired(piece),
                });
            }
        }
        let (king, mut king_moves) = (&layout.axes[layout.lead], vec![Vec::new(); 64]);
        for &from in &king.squares {
            for to in move_gen.attacks(Kind::King, from, Bitboard::EMPTY) {
                let fold = layout.folds[to.index()];
                king_moves[fold.square(to).index()].push((king.offset(from), fold.inverse()));
            }
        }
        Self {
            move_gen,
            layout,
            squares,
            pawns,
            non_pawns,
            king_is_paired: is_paired(layout.lead),
            king_moves,
        }
    }

    /// Visits the origin of each plain move to `index`, and also some illegal positions.
    #[inline(always)]
    pub fn visit(&self, index: usize, mut visit: impl FnMut(usize)) {
        let (half, lead) = (self.layout.half_layer, self.layout.lead);
        let king = &self.layout.axes[lead];
        let (mover, pieces, base) =
            if index < half { (Color::Black, index, half) } else { (Color::White, index - half, 0) };
        let mut squares = self.squares;
        squares[lead] = king.squares[pieces >> king.stride.trailing_zeros()];
        let mut occupied = self.pawns | Bitboard::of(squares[lead]);
        for NonPawn { piece, axis, shift, .. } in &self.non_pawns {
            // Every orbit has 8, 32 or 64 squares.
            squares[*piece] = axis.squares[pieces >> shift & (axis.squares.len() - 1)];
            occupied |= Bitboard::of(squares[*piece]);
        }

        for &NonPawn { piece, axis, is_paired, .. } in &self.non_pawns {
            if axis.piece.color() == mover && !(is_paired && self.has_effect(piece, squares, occupied)) {
                let rest = base + pieces - axis.offset(squares[piece]);
                for from in self.origins(axis, squares[piece], occupied) {
                    visit(rest + axis.offset(from));
                }
            }
        }
        if mover == king.piece.color() && !(self.king_is_paired && self.has_effect(lead, squares, occupied)) {
            for &(offset, unfold) in &self.king_moves[squares[lead].index()] {
                let rest = match unfold {
                    Symmetry::IDENTITY => pieces & (king.stride - 1),
                    _ => {
                        self.non_pawns.iter().map(|it| it.axis.offset(unfold.square(squares[it.piece]))).sum()
                    }
                };
                visit(base + offset + rest);
            }
        }
    }

    #[inline(always)]
    fn origins(&self, axis: &Axis, square: Square, occupied: Bitboard) -> Bitboard {
        self.move_gen.attacks(axis.piece.kind(), square, occupied) - occupied
    }

    /// Whether `piece` had a co-chess effect when it arrived here. That does not depend on its origin.
    fn has_effect(&self, piece: usize, mut squares: Squares, occupied: Bitboard) -> bool {
        let (axis, to) = (&self.layout.axes[piece], squares[piece]);
        self.origins(axis, to, occupied).into_iter().next().is_some_and(|from| {
            squares[piece] = from;
            self.layout.board(axis.piece.color(), &squares, None).is_some_and(|mut board| {
                self.move_gen.play(&mut board, Step::new(from, to)) > 1 || board.waiting().any()
            })
        })
    }
}
