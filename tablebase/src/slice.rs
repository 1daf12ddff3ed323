//! A slice is the part of a table in which each man keeps to one orbit: an alfil to its 8 squares, a ferz
//! or bishop to its 32, a pawn to its file. Each is built on its own and has its own file.

use std::cmp::Reverse;
use std::fmt;

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Color, Kind, Piece, Position, Square, Variant};

use crate::material::check_count;
use crate::ruleset::{Ruleset, most_men};
use crate::symmetry::Symmetry;
use crate::{Error, MAX_MEN, Material};

/// A piece and its orbit, in the bits that files hold. White sorts first, then the king, down to the pawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Man(u8);

impl Man {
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

    /// Overloaded if it was not, and the reverse.
    pub fn toggled(self) -> Self {
        Self(self.0 ^ Self::OVERLOADED)
    }

    /// Where it can stand.
    pub fn squares(self, rules: &Ruleset) -> Bitboard {
        let barred = Bitboard::END_RANKS - Bitboard::rank_of(self.color(), 7).when(self.is_overloaded());
        rules.orbits(self.kind())[usize::from(self.orbit())] - barred.when(self.kind() == Kind::Pawn)
    }

    pub fn image(self, rules: &Ruleset, symmetry: Symmetry) -> Self {
        let man = if symmetry.swaps_colors() { self.recolored() } else { self };
        Self::on(rules, man.piece(), symmetry.square(self.squares(rules).first()))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slice {
    pub(crate) variant: Variant,
    /// Sorted.
    pub(crate) men: ArrayVec<Man, MAX_MEN>,
    /// Whether White's king has its leap, and Black's.
    pub(crate) leaps: [bool; 2],
}

/// Sorted men and the leaps as one number: a 1, two bits for the leaps, then a byte for each man.
#[inline]
pub fn key(men: impl Iterator<Item = Man>, leaps: [bool; 2]) -> u64 {
    men.fold(4 | u64::from(leaps[0]) << 1 | u64::from(leaps[1]), |key, man| key << 8 | u64::from(man.0))
}

impl Slice {
    pub(crate) fn new(variant: Variant, men: impl IntoIterator<Item = Man>, leaps: [bool; 2]) -> Self {
        let mut men = ArrayVec::from_iter(men);
        men.sort_unstable();
        Self { variant, men, leaps }
    }

    pub(crate) fn of(position: &Position) -> Result<Self, Error> {
        let (variant, board) = (position.variant(), position.board());
        let rules = Ruleset::of(variant);
        check_count(variant, board.occupied().len() as usize)?;
        if rules.may_castle(board) {
            return Err(Error::Castling);
        }
        let men = board.occupied().into_iter().map(|square| Man::on(rules, board.man(square), square));
        Ok(Self::new(variant, men, Color::ALL.map(|color| board.has_leap(color))).canonical())
    }

    /// `None` unless the key is that of a slice which can have a file.
    pub(crate) fn from_key(variant: Variant, key: u64) -> Option<Self> {
        let (rules, bytes) = (Ruleset::of(variant), key.to_be_bytes());
        let (leaps, men) = bytes[key.leading_zeros() as usize / 8..].split_first()?;
        let men = Some(men).filter(|men| men.len() <= most_men(variant))?.iter().map(|&bits| Man(bits));
        let slice = Self::new(variant, men, [leaps & 2 != 0, leaps & 1 != 0]);
        let exists = |&man: &Man| {
            man == Man::new(man.piece(), man.orbit())
                && usize::from(man.orbit()) < rules.orbits(man.kind()).len()
                && (rules.info.has_overloaded_men || !man.is_overloaded())
        };
        let has_one_king = |color| slice.side(color).filter(|man| man.kind() == Kind::King).count() == 1;
        let is_valid = slice.men.iter().all(exists)
            && Color::ALL.into_iter().all(has_one_king)
            && (rules.has_leap() || slice.leaps == [false; 2])
            && slice.canonical().key() == key;
        is_valid.then_some(slice)
    }

    pub(crate) fn key(&self) -> u64 {
        key(self.men.iter().copied(), self.leaps)
    }

    pub(crate) fn rules(&self) -> &'static Ruleset {
        Ruleset::of(self.variant)
    }

    pub(crate) fn side(&self, color: Color) -> impl Iterator<Item = Man> {
        self.men.iter().copied().filter(move |man| man.color() == color)
    }

    pub fn material(&self) -> Material {
        Material::new(self.men.iter().map(|man| man.piece()))
    }

    /// The symmetries that keep the values of its positions.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        let (has_pawns, may_mirror) = (self.material().has_pawns(), self.rules().mirrors_pawns);
        Symmetry::all().filter(move |symmetry| !has_pawns || symmetry.suits_pawns(may_mirror))
    }

    pub(crate) fn image(&self, symmetry: Symmetry) -> Self {
        let men = self.men.iter().map(|man| man.image(self.rules(), symmetry));
        Self::new(self.variant, men, Color::ALL.map(|color| self.leaps[symmetry.color(color) as usize]))
    }

    /// The one image that is stored. White has the more men in it, or else those that sort first.
    pub(crate) fn canonical(&self) -> Self {
        let images = self.symmetries().map(|symmetry| self.image(symmetry));
        let order = |image: &Self| (Reverse(image.side(Color::White).count()), image.material(), image.key());
        images.min_by_key(order).expect("the identity is a symmetry")
    }

    /// Whether the men alone decide its positions, so that it needs no file.
    pub(crate) fn is_trivial(&self) -> bool {
        let rules = self.rules();
        if rules.info.baring_loses {
            return Color::ALL.into_iter().any(|color| self.side(color).count() == 1);
        }
        let mut board = Board::without_men(Color::White, self.leaps);
        for man in &self.men {
            board.add_man(man.piece(), (man.squares(rules) - board.occupied()).first());
        }
        rules.laws.material_outcome(&board).is_some()
    }
}

/// As in its file's name: `shatranj-leap.KQvKP.a1c2.wb` has a ferz on a1's colour, a pawn on the c-file, and
/// both leaps.
impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.rules();
        let confined = self.men.iter().filter(|man| rules.orbits(man.kind()).len() > 1);
        let orbits: String = confined.map(|man| man.squares(rules).first().to_string()).collect();
        let leaps: String =
            "wb".chars().zip(self.leaps).filter_map(|(side, has)| has.then_some(side)).collect();
        write!(f, "{}.{}", self.variant, self.material())?;
        [orbits, leaps].iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(f, ".{part}"))
    }
}
