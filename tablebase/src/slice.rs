//! Splits a table into slices, each of which is built on its own and has its own file.
//!
//! Within a slice each piece keeps to one *orbit*: an alfil to its 8 squares, a ferz or bishop to its 32, and
//! a pawn to its file. Each state of the leaps and of overloading has its own slices too.

use std::cmp::Reverse;
use std::fmt;

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, PositionExt};
use dilaram_movegen::{Color, Kind, Piece, Position, Square, Variant};

use crate::material::check_count;
use crate::ruleset::{Ruleset, most_pieces};
use crate::symmetry::Symmetry;
use crate::{Error, MAX_PIECES, Material};

/// A piece and its orbit, packed as files store them. White sorts first, and within a colour the king does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OrbitPiece(u8);

impl OrbitPiece {
    const ORBIT: u8 = 7;
    const OVERLOADED: u8 = 8;

    #[inline]
    pub fn new(piece: Piece, orbit: u8) -> Self {
        let (color, kind) = (piece.color() as u8, Kind::King as u8 - piece.kind() as u8);
        Self(color << 7 | kind << 4 | (u8::from(piece.is_overloaded()) * Self::OVERLOADED) | orbit)
    }

    #[inline]
    pub fn on(rules: &Ruleset, piece: Piece, square: Square) -> Self {
        Self::new(piece, rules.orbit_number(piece.kind(), square))
    }

    pub fn color(self) -> Color {
        Color::ALL[usize::from(self.0 >> 7)]
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[(Kind::King as usize).saturating_sub(usize::from(self.0 >> 4 & 7))]
    }

    pub fn is_overloaded(self) -> bool {
        self.0 & Self::OVERLOADED != 0
    }

    pub fn orbit(self) -> u8 {
        self.0 & Self::ORBIT
    }

    pub fn piece(self) -> Piece {
        let piece = Piece::new(self.color(), self.kind());
        if self.is_overloaded() { piece.overloaded() } else { piece }
    }

    pub fn recolored(self) -> Self {
        Self(self.0 ^ 1 << 7)
    }

    /// The same piece with its overloaded state reversed.
    pub fn toggled(self) -> Self {
        Self(self.0 ^ Self::OVERLOADED)
    }

    /// The squares on which the piece can stand.
    pub fn squares(self, rules: &Ruleset) -> Bitboard {
        let barred = Bitboard::END_RANKS - Bitboard::rank_of(self.color(), 7).when(self.is_overloaded());
        rules.orbits(self.kind())[usize::from(self.orbit())] - barred.when(self.kind() == Kind::Pawn)
    }

    pub fn image(self, rules: &Ruleset, symmetry: Symmetry) -> Self {
        let piece = if symmetry.swaps_colors() { self.recolored() } else { self };
        Self::on(rules, piece.piece(), symmetry.square(self.squares(rules).first()))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slice {
    pub(crate) variant: Variant,
    /// Sorted.
    pub(crate) pieces: ArrayVec<OrbitPiece, MAX_PIECES>,
    /// Whether White's king has its leap, and Black's.
    pub(crate) leaps: [bool; 2],
}

/// Sorted pieces and the leaps as one number: a 1, two bits for the leaps, then a byte for each piece.
#[inline]
pub fn key(pieces: impl Iterator<Item = OrbitPiece>, leaps: [bool; 2]) -> u64 {
    pieces
        .fold(4 | u64::from(leaps[0]) << 1 | u64::from(leaps[1]), |key, piece| key << 8 | u64::from(piece.0))
}

impl Slice {
    pub(crate) fn new(
        variant: Variant,
        pieces: impl IntoIterator<Item = OrbitPiece>,
        leaps: [bool; 2],
    ) -> Self {
        let mut pieces = ArrayVec::from_iter(pieces);
        pieces.sort_unstable();
        Self { variant, pieces, leaps }
    }

    pub(crate) fn of(position: &Position) -> Result<Self, Error> {
        let (variant, board) = (position.variant(), position.board());
        let rules = Ruleset::of(variant);
        check_count(variant, board.occupied().len() as usize)?;
        if rules.may_castle(board) {
            return Err(Error::Castling);
        }
        let pieces =
            board.occupied().into_iter().map(|square| OrbitPiece::on(rules, board.piece_on(square), square));
        Ok(Self::new(variant, pieces, Color::ALL.map(|color| board.has_leap(color))).canonical())
    }

    /// `None` unless the key is that of a slice which can have a file.
    pub(crate) fn from_key(variant: Variant, key: u64) -> Option<Self> {
        let (rules, bytes) = (Ruleset::of(variant), key.to_be_bytes());
        let (leaps, pieces) = bytes[key.leading_zeros() as usize / 8..].split_first()?;
        let pieces = Some(pieces)
            .filter(|pieces| pieces.len() <= most_pieces(variant))?
            .iter()
            .map(|&bits| OrbitPiece(bits));
        let slice = Self::new(variant, pieces, [leaps & 2 != 0, leaps & 1 != 0]);
        let exists = |&piece: &OrbitPiece| {
            piece == OrbitPiece::new(piece.piece(), piece.orbit())
                && usize::from(piece.orbit()) < rules.orbits(piece.kind()).len()
                && (rules.settings.has_overloaded_pieces() || !piece.is_overloaded())
        };
        let has_one_king = |color| slice.side(color).filter(|piece| piece.kind() == Kind::King).count() == 1;
        let is_valid = slice.pieces.iter().all(exists)
            && Color::ALL.into_iter().all(has_one_king)
            && (rules.has_leap() || slice.leaps == [false; 2])
            && slice.canonical().key() == key;
        is_valid.then_some(slice)
    }

    pub(crate) fn key(&self) -> u64 {
        key(self.pieces.iter().copied(), self.leaps)
    }

    pub(crate) fn rules(&self) -> &'static Ruleset {
        Ruleset::of(self.variant)
    }

    pub(crate) fn side(&self, color: Color) -> impl Iterator<Item = OrbitPiece> {
        self.pieces.iter().copied().filter(move |piece| piece.color() == color)
    }

    pub fn material(&self) -> Material {
        Material::new(self.pieces.iter().map(|piece| piece.piece()))
    }

    /// The symmetries that keep the values of its positions.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        let (has_pawns, may_mirror) = (self.material().has_pawns(), self.rules().mirrors_pawns);
        Symmetry::all().filter(move |symmetry| !has_pawns || symmetry.suits_pawns(may_mirror))
    }

    pub(crate) fn image(&self, symmetry: Symmetry) -> Self {
        let pieces = self.pieces.iter().map(|piece| piece.image(self.rules(), symmetry));
        Self::new(self.variant, pieces, Color::ALL.map(|color| self.leaps[symmetry.color(color) as usize]))
    }

    /// The mirror image that is stored. White has more pieces in it, or else the pieces that sort first.
    pub(crate) fn canonical(&self) -> Self {
        let images = self.symmetries().map(|symmetry| self.image(symmetry));
        let order = |image: &Self| (Reverse(image.side(Color::White).count()), image.material(), image.key());
        images.min_by_key(order).expect("the identity is a symmetry")
    }

    /// Whether the pieces alone decide its positions, so that it needs no file.
    pub(crate) fn is_trivial(&self) -> bool {
        let rules = self.rules();
        if rules.settings.baring_loses() {
            return Color::ALL.into_iter().any(|color| self.side(color).count() == 1);
        }
        let mut board = Board::without_pieces(self.variant, Color::White, self.leaps);
        for piece in &self.pieces {
            board.add_piece(piece.piece(), (piece.squares(rules) - board.occupied()).first());
        }
        rules.move_gen.material_outcome(&board).is_some()
    }
}

/// Displays as in its file's name. For example, `shatranj-leap.KQvKP.a1c2.wb` has a ferz on a1's
/// colour, a pawn on the c-file, and both leaps.
impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.rules();
        let confined = self.pieces.iter().filter(|piece| rules.orbits(piece.kind()).len() > 1);
        let orbits: String = confined.map(|piece| piece.squares(rules).first().to_string()).collect();
        let leaps: String =
            "wb".chars().zip(self.leaps).filter_map(|(side, has)| has.then_some(side)).collect();
        // Windows allows no colon in a file's name.
        write!(f, "{}.{}", self.variant.name().replace(':', "+"), self.material())?;
        [orbits, leaps].iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(f, ".{part}"))
    }
}
