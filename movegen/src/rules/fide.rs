//! The pieces and special moves of modern chess, which co-chess builds on.
//!
//! `inert` is always the set of pieces that attack nothing, which are the overloaded pieces of O/R Chess.

use super::checks_and_pins::ChecksAndPins;
use super::pawns::Pawns;
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::{RightSet, Wing};
use crate::{Color, Kind, Piece, Square, Step, attacks};

#[inline(always)]
pub fn attacks(kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Pawn => Bitboard::EMPTY,
        Kind::Knight => attacks::knight(from),
        Kind::Bishop => attacks::bishop(from, occupied),
        Kind::Rook => attacks::rook(from, occupied),
        Kind::Queen => attacks::bishop(from, occupied) | attacks::rook(from, occupied),
        Kind::King => attacks::king(from),
    }
}

#[inline(always)]
fn straight_sliders(board: &Board) -> Bitboard {
    board.kind(Kind::Rook) | board.kind(Kind::Queen)
}

#[inline(always)]
fn diagonal_sliders(board: &Board) -> Bitboard {
    board.kind(Kind::Bishop) | board.kind(Kind::Queen)
}

/// The pieces of both colours that attack `square` and cannot be blocked.
#[inline(always)]
pub fn leapers(board: &Board, square: Square) -> Bitboard {
    attacks::pawn(Color::Black, square) & board.pieces(Color::White, Kind::Pawn)
        | attacks::pawn(Color::White, square) & board.pieces(Color::Black, Kind::Pawn)
        | attacks::knight(square) & board.kind(Kind::Knight)
        | attacks::king(square) & board.kind(Kind::King)
}

/// The sliders of both colours that would attack `square` on an empty board.
#[inline(always)]
pub fn snipers(board: &Board, square: Square) -> Bitboard {
    attacks::rook_rays(square) & straight_sliders(board)
        | attacks::bishop_rays(square) & diagonal_sliders(board)
}

#[inline(always)]
pub fn attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
    leapers(board, square)
        | attacks::rook(square, occupied) & straight_sliders(board)
        | attacks::bishop(square, occupied) & diagonal_sliders(board)
}

#[inline(always)]
pub fn checks_and_pins(board: &Board, inert: Bitboard) -> ChecksAndPins {
    let king = board.king(board.side());
    let enemies = board.color(!board.side()) - inert;
    ChecksAndPins::new(board, king, leapers(board, king) & enemies, snipers(board, king) & enemies)
}

/// The squares on which the king of the side to move would be attacked.
#[inline(always)]
pub fn attacked(board: &Board, inert: Bitboard) -> Bitboard {
    let them = !board.side();
    let enemies = board.color(them) - inert;
    let occupied = board.occupied() - board.pieces(!them, Kind::King);
    let king = board.king(them);
    let mut attacked = attacks::pawns(them, enemies & board.kind(Kind::Pawn))
        | attacks::knights(enemies & board.kind(Kind::Knight))
        | attacks::king(king).when(!inert.has(king));
    for from in enemies & straight_sliders(board) {
        attacked |= attacks::rook(from, occupied);
    }
    for from in enemies & diagonal_sliders(board) {
        attacked |= attacks::bishop(from, occupied);
    }
    attacked
}

#[inline(always)]
pub(crate) fn pawns(board: &Board, all: Bitboard, inert: Bitboard) -> Pawns {
    Pawns { all, capturing: !inert, double_stepping: Bitboard::rank_of(board.side(), 1) - inert }
}

/// The pawns of the side to move that stand ready to capture en passant on `square`.
#[inline(always)]
pub fn en_passant_capturers(board: &Board, square: Square, inert: Bitboard) -> Bitboard {
    (attacks::pawn(!board.side(), square) & board.pieces(board.side(), Kind::Pawn)) - inert
}

/// The squares that one castling move involves.
#[derive(Clone, Copy)]
pub struct Castling {
    pub king: Step,
    pub rook: Step,
}

impl Castling {
    #[inline(always)]
    fn new(color: Color, wing: Wing) -> Self {
        let step = |from, to| Step::new(Square::at(from, 0).seen_by(color), Square::at(to, 0).seen_by(color));
        match wing {
            Wing::King => Self { king: step(4, 6), rook: step(7, 5) },
            Wing::Queen => Self { king: step(4, 2), rook: step(0, 3) },
        }
    }

    /// The castling that `step` by `mover` is, if it is one.
    #[inline(always)]
    pub fn of(mover: Piece, step: Step) -> Option<Self> {
        let castles = mover.kind() == Kind::King && step.from().index().abs_diff(step.to().index()) == 2;
        castles
            .then(|| Self::new(mover.color(), if step.to() > step.from() { Wing::King } else { Wing::Queen }))
    }

    /// The castling towards `wing`, if the side to move has the right and nothing stands in the way.
    #[inline(always)]
    pub fn unobstructed(board: &Board, wing: Wing) -> Option<Self> {
        let castling = Self::new(board.side(), wing);
        let open = board.rights().has(RightSet::castling(board.side(), wing))
            && (attacks::between(castling.king.from(), castling.rook.from()) & board.occupied()).is_empty();
        open.then_some(castling)
    }

    /// The square that the king crosses.
    #[inline(always)]
    pub fn crossed(self) -> Square {
        self.rook.to()
    }
}

/// Makes a move without ending the turn. Returns where the pieces that moved now stand, pawns excepted.
#[inline(always)]
pub fn advance(board: &mut Board, step: Step, observer: &mut impl Observer) -> Bitboard {
    let (from, to) = (step.from(), step.to());
    let mover = board.advance(step, observer);
    board.revoke(RightSet::resting_on(from).with(RightSet::resting_on(to)));
    if mover.kind() == Kind::Pawn {
        if board.en_passant() == Some(to) {
            board.take(to.offset(-board.side().forward()), observer);
        }
        return Bitboard::EMPTY;
    }
    let Some(Castling { rook, .. }) = Castling::of(mover, step) else { return Bitboard::of(to) };
    let piece = board.take(rook.from(), observer);
    board.put(piece, rook.to(), observer);
    Bitboard::of(to) | Bitboard::of(rook.to())
}

/// The square that `step`, already made, skipped if it was a pawn's double step.
#[inline(always)]
pub fn skipped_square(board: &Board, step: Step) -> Option<Square> {
    let (from, to) = (step.from().index(), step.to().index());
    let double = from.abs_diff(to) == 16 && board.kind(Kind::Pawn).has(step.to());
    double.then(|| Square::from_low_bits((from + to) as u32 / 2))
}

/// Whether the pieces stand as they would after a double step across `square`.
pub fn could_have_skipped(board: &Board, square: Square) -> bool {
    let them = !board.side();
    Bitboard::rank_of(them, 2).has(square)
        && board.piece_at(square.offset(them.forward())) == Some(Piece::new(them, Kind::Pawn))
        && !board.occupied().has(square)
        && !board.occupied().has(square.offset(-them.forward()))
}

pub fn drop_contradicted_castling(board: &mut Board) {
    for color in Color::ALL {
        for wing in Wing::ALL {
            let Castling { king, rook } = Castling::new(color, wing);
            if board.king(color) != king.from() || !board.pieces(color, Kind::Rook).has(rook.from()) {
                board.revoke(RightSet::castling(color, wing));
            }
        }
    }
}

/// Whether there is at most one knight or bishop besides the kings.
#[inline(always)]
pub fn lacks_mating_pieces(board: &Board) -> bool {
    let pieces = board.occupied() - board.kind(Kind::King);
    !pieces.several() && (pieces - board.kind(Kind::Knight) - board.kind(Kind::Bishop)).is_empty()
}

/// Whether the only pieces besides the kings are bishops on squares of one colour.
#[inline(always)]
pub fn has_only_like_bishops(board: &Board) -> bool {
    let bishops = board.kind(Kind::Bishop);
    let are_alike = (bishops & Bitboard::DARK).is_empty() || (bishops - Bitboard::DARK).is_empty();
    board.occupied() == bishops | board.kind(Kind::King) && are_alike
}
