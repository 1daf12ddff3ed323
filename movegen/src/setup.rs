//! Builds a position piece by piece, and validates it.

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::internal::VariantExt;
use crate::rights::RightSet;
use crate::{Color, FenError, Kind, Piece, Position, Square, Variant, Wing};

const MOST_PIECES: u32 = 32;

/// A position under construction, which has not been validated yet.
///
/// ```
/// use dilaram_movegen::{Color, Kind, Piece, Setup, Square, Variant};
///
/// let at = |name| Square::parse(name).unwrap();
/// let mut setup = Setup::new(Variant::Chaturanga);
/// setup.put(at("e1"), Piece::new(Color::White, Kind::King)).set_leap(Color::White, true);
/// assert_eq!(setup.position().unwrap_err().to_string(), "Black has 0 kings, not one");
///
/// setup.put(at("d8"), Piece::new(Color::Black, Kind::King)).set_side_to_move(Color::Black);
/// assert_eq!(setup.position()?.fen(), "3k4/8/8/8/8/8/8/4K3 b K - 0 1");
/// # Ok::<(), dilaram_movegen::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game, the pieces, the side to move, the rights and the clock.
    pub(crate) board: Board,
    pub(crate) en_passant: Option<Square>,
    pub(crate) move_number: u32,
}

impl Setup {
    /// An empty board with White to make the first move, and no right to castle or leap.
    pub fn new(variant: Variant) -> Self {
        Self { board: Board::empty(variant), en_passant: None, move_number: 1 }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Puts a piece on `square`, in the place of any that is there.
    pub fn put(&mut self, square: Square, piece: Piece) -> &mut Self {
        self.remove(square).board.put(piece, square, &mut ());
        self
    }

    /// Empties `square`.
    pub fn remove(&mut self, square: Square) -> &mut Self {
        if self.piece_at(square).is_some() {
            self.board.take(square, &mut ());
        }
        self
    }

    pub fn set_side_to_move(&mut self, color: Color) -> &mut Self {
        if self.board.side() != color {
            self.board.pass();
        }
        self
    }

    pub fn set_castling(&mut self, color: Color, wing: Wing, is_held: bool) -> &mut Self {
        if self.board.variant().has_castling() {
            self.set_right(RightSet::castling(color, wing), is_held)
        } else {
            self
        }
    }

    pub fn set_leap(&mut self, color: Color, is_held: bool) -> &mut Self {
        if self.board.variant().has_leap() { self.set_right(RightSet::leap(color), is_held) } else { self }
    }

    fn set_right(&mut self, right: RightSet, is_held: bool) -> &mut Self {
        let rights = self.board.rights();
        self.board.set_rights(if is_held { rights.with(right) } else { rights.without(right) });
        self
    }

    pub fn set_en_passant(&mut self, square: Option<Square>) -> &mut Self {
        self.en_passant = square;
        self
    }

    /// The two numbers that end a FEN.
    pub fn set_clocks(&mut self, half_move_clock: u16, move_number: u32) -> &mut Self {
        self.board.set_clock(half_move_clock);
        self.move_number = move_number.max(1);
        self
    }

    /// The position, if it is valid. As in a FEN, a right that the game lacks or the pieces contradict is
    /// dropped.
    pub fn position(&self) -> Result<Position, FenError> {
        let Self { mut board, en_passant, move_number } = *self;
        let variant = board.variant();
        for color in Color::ALL {
            validate_pieces(&board, color, variant)?;
        }
        if board.occupied().len() > MOST_PIECES {
            return Err(FenError::TooManyMen { count: board.occupied().len(), limit: MOST_PIECES });
        }
        variant.rules().validate_rights(&mut board, en_passant);
        if variant.rules().in_check(&board, !board.side()) {
            return Err(FenError::OpponentInCheck(!board.side()));
        }
        Ok(Position { board, move_number })
    }
}

/// Starts from an existing position, in order to edit it.
impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        let Position { mut board, move_number } = position;
        // Two null moves clear the en passant square, which `position` validates again.
        board.pass();
        board.pass();
        Self { board, en_passant: position.en_passant(), move_number }
    }
}

fn validate_pieces(board: &Board, color: Color, variant: Variant) -> Result<(), FenError> {
    let kings = board.pieces(color, Kind::King).len();
    if kings != 1 {
        return Err(FenError::KingCount { color, count: kings });
    }
    let (count, limit) = (board.color(color).len(), variant.settings().most_pieces_of_a_color());
    if count > limit {
        return Err(FenError::TooManyOfAColor { color, count, limit });
    }
    if board.overloaded().any() && !variant.settings().has_overloaded_pieces() {
        return Err(FenError::OverloadedMan(variant));
    }
    let stranded = board.overloaded() & Bitboard::rank_of(color, 7);
    let misplaced = (board.pieces(color, Kind::Pawn) & Bitboard::END_RANKS) - stranded;
    if misplaced.any() { Err(FenError::PawnOnEndRank(misplaced.first())) } else { Ok(()) }
}
