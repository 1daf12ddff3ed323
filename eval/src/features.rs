//! The network's inputs, shared by the engine and the trainer.
//!
//! Each side sees every piece as (friend or enemy, overloaded or not, kind, square), with its own first
//! rank at the bottom and the board mirrored so that its king is on the left. A right to leap is seen
//! as one more piece, of a kind of its own, on the king's square. Chaturanga's e-pawns cannot promote, so they are
//! a kind of their own too. Otherwise the mirror would make them look like d-pawns.

use dilaram_movegen::internal::{Board, Promotion, Rights, VariantExt};
use dilaram_movegen::{Color, Family, Kind, Piece, Square, Variant};

use crate::ThreatInputs;

/// Output layers, one for each range of the number of pieces.
pub const BUCKETS: usize = 8;

/// Where each kind's 64 inputs begin, by [`Piece::index`] with the enemy as Black. Leaps and e-pawns count as the
/// kinds after the king. Their inputs are where those of overloaded pieces would be, since no game has both.
const FIRST_INPUTS: [u16; Piece::INDICES] = {
    let (mut first, mut index) = ([0; Piece::INDICES], 0);
    while index < Piece::INDICES {
        let (run, kind) = (index as u16 / 8, index as u16 % 8);
        first[index] = 64
            * match kind {
                Feature::LEAP => 12 + run % 2,
                Feature::E_PAWN => 14 + run % 2,
                _ => 6 * run + kind,
            };
        index += 1;
    }
    first
};

/// What a network sees. Each set begins with the pieces, and any [`ThreatInputs`] come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Pieces,
    PiecesAndLeaps,
    PiecesLeapsAndEPawns,
    PiecesAndOverloaded,
    PiecesAndThreats,
    PiecesOverloadedAndThreats,
}

impl Inputs {
    /// All that there is to see in `game`.
    pub fn of(game: Variant) -> Self {
        match game.family() {
            Family::CoChess if game.settings().has_overloaded_pieces() => Self::PiecesOverloadedAndThreats,
            Family::Chess | Family::CoChess => Self::PiecesAndThreats,
            _ if game.settings().promotion == Promotion::File => Self::PiecesLeapsAndEPawns,
            _ => Self::basic(game),
        }
    }

    /// The pieces and leaps of `game`, without threat inputs or e-pawns.
    pub fn basic(game: Variant) -> Self {
        if game.settings().rights() == Rights::Leap { Self::PiecesAndLeaps } else { Self::needed_for(game) }
    }

    /// The least that a network can play `game` with.
    pub fn needed_for(game: Variant) -> Self {
        if game.settings().has_overloaded_pieces() { Self::PiecesAndOverloaded } else { Self::Pieces }
    }

    /// The set of `game` that has `count` inputs.
    pub fn with_count(game: Variant, count: usize) -> Option<Self> {
        [Self::of(game), Self::basic(game), Self::needed_for(game)].into_iter().find(|it| it.count() == count)
    }

    #[inline(always)]
    pub fn has_leaps(self) -> bool {
        matches!(self, Self::PiecesAndLeaps | Self::PiecesLeapsAndEPawns)
    }

    #[inline(always)]
    pub fn has_threats(self) -> bool {
        matches!(self, Self::PiecesAndThreats | Self::PiecesOverloadedAndThreats)
    }

    /// The number of inputs that are a [`Feature`], which is also where the threat inputs begin.
    #[inline(always)]
    pub fn features(self) -> usize {
        64 * match self {
            Self::Pieces | Self::PiecesAndThreats => 12,
            Self::PiecesAndLeaps => 14,
            Self::PiecesLeapsAndEPawns => 16,
            Self::PiecesAndOverloaded | Self::PiecesOverloadedAndThreats => 24,
        }
    }

    pub fn count(self) -> usize {
        self.features() + if self.has_threats() { ThreatInputs::COUNT } else { 0 }
    }

    /// The input of a related game's set that means the same as `input` does in this one.
    pub fn counterpart(self, input: usize, other: Self) -> Option<usize> {
        match input.checked_sub(self.features()) {
            Some(threat) => other.has_threats().then(|| other.features() + threat),
            None if input < other.features() => Some(input),
            // An e-pawn is an ordinary pawn to the other set.
            None if self == Self::PiecesLeapsAndEPawns => {
                (input / 64).checked_sub(14).map(|enemy| 64 * 6 * enemy + input % 64)
            }
            None => None,
        }
    }
}

#[inline(always)]
pub fn bucket(pieces: u32) -> usize {
    (pieces as usize - 1) / 4 % BUCKETS
}

/// A piece on a square.
#[derive(Clone, Copy, Default)]
pub struct Feature(u16);

impl Feature {
    /// The pseudo piece kind that stands for a king's right to leap.
    const LEAP: u16 = 6;
    /// The one that stands for a pawn on the e-file.
    const E_PAWN: u16 = 7;
    const KIND_AND_FILE: u16 = 7 << 6 | 7;

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() << 6 | square.index()) as u16)
    }

    #[inline(always)]
    fn leap(color: Color, square: Square) -> Self {
        Self((8 * color as u16 + Self::LEAP) << 6 | square.index() as u16)
    }

    #[inline(always)]
    fn with_e_pawn_marked(self) -> Self {
        let is_e_pawn = self.0 & Self::KIND_AND_FILE == (Kind::Pawn as u16) << 6 | 4;
        Self(self.0 | (u16::from(is_e_pawn) * (Self::E_PAWN << 6)))
    }
}

/// One side's perspective: the bits of a [`Feature`] that it flips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective(u16);

impl Perspective {
    const MIRROR: u16 = 7;
    const SWAP_SIDES: u16 = 8 << 6 | 56;

    #[inline(always)]
    pub fn new(board: &Board, color: Color) -> Self {
        let mirror = if board.king(color).file() >= 4 { Self::MIRROR } else { 0 };
        Self(mirror | (color as u16 * Self::SWAP_SIDES))
    }

    #[inline(always)]
    pub fn color(self) -> Color {
        if self.0 & Self::SWAP_SIDES == 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn input(self, inputs: Inputs, piece: Feature) -> usize {
        let piece = if inputs == Inputs::PiecesLeapsAndEPawns { piece.with_e_pawn_marked() } else { piece };
        let seen = usize::from(piece.0 ^ self.0);
        usize::from(FIRST_INPUTS[(seen >> 6) % Piece::INDICES]) + seen % 64
    }
}

#[inline(always)]
pub fn pieces(board: &Board) -> impl Iterator<Item = Feature> {
    board.occupied().into_iter().map(|square| Feature::new(board.piece_on(square), square))
}

/// Only for a game that has leaps: in the others these rights are to castle.
#[inline(always)]
pub fn leaps(board: &Board) -> impl Iterator<Item = Feature> {
    let holders = Color::ALL.into_iter().filter(|&color| board.has_leap(color));
    holders.map(|color| Feature::leap(color, board.king(color)))
}
