//! The index of a position within its slice, which is part of the file format.
//!
//! An index is a mixed-radix number with a digit for each piece. From the most significant, the digits are
//! the pawns, the side to move, the leading king and the other pieces. A *layer* is all the positions that
//! have their pawns on the same squares.

use std::ops::Range;

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Color, Kind, Piece, Square, Variant};

use crate::MAX_PIECES;
use crate::slice::Slice;
use crate::symmetry::Symmetry;

/// Where each piece stands, in the slice's order.
pub type Squares = [Square; MAX_PIECES];

pub const NO_SQUARES: Squares = [Bitboard::FULL.first(); MAX_PIECES];

/// The digits after the leading king's, from the most significant. Neighbouring values are most alike, and so
/// compress best, when the fastest pieces come last.
const DIGIT_ORDER: [Kind; 5] = [Kind::Bishop, Kind::Queen, Kind::King, Kind::Knight, Kind::Rook];

/// The squares that one piece can stand on, and their weight in the index.
pub struct Axis {
    pub piece: Piece,
    /// The square of each digit. A pawn's most advanced square comes first, so its moves lead to earlier
    /// layers.
    pub squares: Vec<Square>,
    digits: [u8; 64],
    pub stride: usize,
}

impl Axis {
    /// What the piece on `square` adds to an index.
    #[inline]
    pub fn offset(&self, square: Square) -> usize {
        usize::from(self.digits[square.index()]) * self.stride
    }
}

/// The indexing scheme of one slice.
pub struct Layout {
    pub axes: ArrayVec<Axis, MAX_PIECES>,
    /// The leading king, which symmetry confines to part of the board. It belongs to the side with more
    /// pawns, because that compresses best, or else to White.
    pub lead: usize,
    /// For each square of the leading king, the symmetry of the slice that takes it to a stored square.
    pub folds: [Symmetry; 64],
    other_king: usize,
    /// For each square, a symmetry of the slice other than the identity that leaves it in place.
    reflections: [Option<Symmetry>; 64],
    /// Each piece that is the same as the one before it. The two are stored in one order only.
    duplicates: ArrayVec<usize, MAX_PIECES>,
    variant: Variant,
    leaps: [bool; 2],
    /// The piece with the least significant digit.
    pub last: usize,
    /// The number of indices in a layer for one side to move.
    pub half_layer: usize,
    pub len: usize,
}

impl Layout {
    pub fn new(slice: &Slice) -> Self {
        let (rules, pieces) = (slice.rules(), &slice.pieces);
        let has_pawns = slice.material().has_pawns();
        let keeps_pieces =
            |&symmetry: &Symmetry| pieces.iter().all(|&member| member.image(rules, symmetry) == member);
        let group: Vec<_> =
            Symmetry::all().filter(keeps_pieces).take(if has_pawns { 1 } else { 8 }).collect();
        let (mut folds, mut reflections) = ([Symmetry::IDENTITY; 64], [None; 64]);
        for ((fold, reflection), square) in folds.iter_mut().zip(&mut reflections).zip(Square::all()) {
            *fold = group.iter().copied().min_by_key(|symmetry| symmetry.square(square)).unwrap_or(*fold);
            *reflection = group[1..].iter().copied().find(|symmetry| symmetry.square(square) == square);
        }

        let pawns = |color| slice.side(color).filter(|member| member.kind() == Kind::Pawn).count();
        let black_king = slice.side(Color::White).count();
        let (lead, other_king) =
            if pawns(Color::Black) > pawns(Color::White) { (black_king, 0) } else { (0, black_king) };
        let mut axes = ArrayVec::<Axis, MAX_PIECES>::new();
        for member in pieces {
            let is_stored =
                |square: &Square| axes.len() != lead || folds[square.index()] == Symmetry::IDENTITY;
            let mut squares: Vec<Square> = member.squares(rules).into_iter().filter(is_stored).collect();
            if (member.color(), member.kind()) == (Color::White, Kind::Pawn) {
                squares.reverse();
            }
            let mut digits = [0; 64];
            (0..).zip(&squares).for_each(|(digit, square)| digits[square.index()] = digit);
            axes.push(Axis { piece: member.piece(), squares, digits, stride: 0 });
        }

        let of_kind =
            |kind| (0..pieces.len()).filter(move |&member| member != lead && pieces[member].kind() == kind);
        let non_pawns: Vec<usize> =
            [lead].into_iter().chain(DIGIT_ORDER.into_iter().flat_map(of_kind)).collect();
        let mut widen = |len: usize, member: usize| {
            axes[member].stride = len;
            len * axes[member].squares.len()
        };
        let half_layer = non_pawns.iter().copied().rfold(1, &mut widen);
        let len = of_kind(Kind::Pawn).rfold(2 * half_layer, &mut widen);
        let duplicates = (1..pieces.len()).filter(|&member| pieces[member] == pieces[member - 1]).collect();
        let (leaps, last) = (slice.leaps, non_pawns[non_pawns.len() - 1]);
        Self {
            axes,
            lead,
            folds,
            other_king,
            reflections,
            duplicates,
            variant: slice.variant,
            leaps,
            last,
            half_layer,
            len,
        }
    }

    pub fn layer_len(&self) -> usize {
        2 * self.half_layer
    }

    #[inline]
    pub fn index(&self, side: Color, squares: &Squares) -> usize {
        let fold = self.folds[squares[self.lead].index()];
        let mut squares = *squares;
        if fold != Symmetry::IDENTITY {
            squares = squares.map(|square| fold.square(square));
        }
        if let Some(reflection) = self.reflection(&squares) {
            squares = squares.map(|square| reflection.square(square));
        }
        let mut digits = [0; MAX_PIECES];
        for (member, axis) in self.axes.iter().enumerate() {
            digits[member] = axis.digits[squares[member].index()];
        }
        for _ in &self.duplicates {
            for &member in &self.duplicates {
                if digits[member - 1] > digits[member] {
                    digits.swap(member - 1, member);
                }
            }
        }
        let offsets = self.axes.iter().zip(digits).map(|(axis, digit)| axis.stride * usize::from(digit));
        side as usize * self.half_layer + offsets.sum::<usize>()
    }

    pub fn position(&self, index: usize) -> (Color, Squares) {
        let mut squares = NO_SQUARES;
        for (square, axis) in squares.iter_mut().zip(&self.axes) {
            *square = axis.squares[index / axis.stride % axis.squares.len()];
        }
        (Color::ALL[index / self.half_layer % 2], squares)
    }

    /// With the leading king on a diagonal of symmetry, the other king is stored on one side of it only.
    #[inline]
    fn reflection(&self, squares: &Squares) -> Option<Symmetry> {
        let other = squares[self.other_king];
        self.reflections[squares[self.lead].index()].filter(|reflection| reflection.square(other) < other)
    }

    /// The indices that are not stored because their reflections are.
    pub fn reflected(&self) -> impl Iterator<Item = Range<usize>> {
        self.spans(self.other_king).filter(|span| self.reflection(&self.position(span.start).1).is_some())
    }

    /// The indices that are not stored because two identical pieces are in the wrong order.
    pub fn misordered(&self) -> impl Iterator<Item = Range<usize>> {
        let digit = |index, member: usize| index / self.axes[member].stride % self.axes[member].squares.len();
        self.duplicates.iter().flat_map(move |&member| {
            self.spans(member).filter(move |span| digit(span.start, member - 1) > digit(span.start, member))
        })
    }

    /// The ranges in which only the digits after `member`'s change.
    pub fn spans(&self, member: usize) -> impl Iterator<Item = Range<usize>> {
        let stride = self.axes[member].stride;
        (0..self.len).step_by(stride).map(move |start| start..start + stride)
    }

    /// The board with every piece but `absent`, unless two share a square.
    pub fn board(&self, side: Color, squares: &Squares, absent: Option<usize>) -> Option<Board> {
        let mut board = Board::without_pieces(self.variant, side, self.leaps);
        for (member, axis) in self.axes.iter().enumerate().filter(|&(member, _)| Some(member) != absent) {
            if board.occupied().has(squares[member]) {
                return None;
            }
            board.add_piece(axis.piece, squares[member]);
        }
        Some(board)
    }
}
