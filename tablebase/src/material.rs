//! The material signature that names a table, such as `KRQvKR`.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Kind, Piece, Variant};
use dilaram_text::excerpt;

use crate::Error;
use crate::ruleset::{Ruleset, most_pieces};
use crate::slice::{OrbitPiece, Slice};

/// The pieces of a table, written `KQRvKR`. A `~` follows an overloaded piece.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(Vec<OrbitPiece>);

impl Material {
    pub(crate) fn new(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut pieces: Vec<OrbitPiece> = pieces.into_iter().map(|piece| OrbitPiece::new(piece, 0)).collect();
        pieces.sort_unstable();
        Self(pieces)
    }

    /// Every material of at most `pieces` pieces.
    pub fn up_to(variant: Variant, pieces: usize) -> Result<Vec<Self>, Error> {
        check_count(variant, pieces)?;
        let states = |color, kind| {
            let piece = Piece::new(color, kind);
            [piece, piece.overloaded()]
                .into_iter()
                .take(1 + usize::from(variant.settings().has_overloaded_pieces()))
        };
        let kings = Color::ALL.map(|color| states(color, Kind::King).collect());
        let others: Vec<Piece> = (Color::ALL.into_iter())
            .flat_map(|color| {
                Kind::ALL[..Kind::King as usize].iter().flat_map(move |&kind| states(color, kind))
            })
            .collect();
        let choices = |count| kings.iter().cloned().chain(vec![others.clone(); count - kings.len()]);
        let all: BTreeSet<Self> =
            (2..=pieces).flat_map(|count| product(choices(count))).map(Self::new).collect();
        Ok(all.into_iter().collect())
    }

    pub fn pieces(&self) -> usize {
        self.0.len()
    }

    pub fn has_pawns(&self) -> bool {
        self.0.iter().any(|piece| piece.kind() == Kind::Pawn)
    }

    /// Whether the two are the same pieces, whichever side has which.
    pub fn matches(&self, other: &Self) -> bool {
        self == other || *self == Self::new(other.0.iter().map(|piece| piece.recolored().piece()))
    }

    /// Every slice of this material, including mirror images.
    pub(crate) fn slices(&self, variant: Variant) -> Result<Vec<Slice>, Error> {
        check_count(variant, self.pieces())?;
        let rules = Ruleset::of(variant);
        if !rules.settings.has_overloaded_pieces() && self.0.iter().any(|piece| piece.is_overloaded()) {
            return Err(Error::Overloaded(variant));
        }
        let in_each_orbit = |piece: &OrbitPiece| {
            (0..rules.orbits(piece.kind()).len())
                .map(|orbit| OrbitPiece::new(piece.piece(), orbit as u8))
                .collect()
        };
        let rights = [[false, false], [false, true], [true, false], [true, true]];
        let rights = &rights[..if rules.has_leap() { rights.len() } else { 1 }];
        let with_rights = |pieces: Vec<OrbitPiece>| {
            rights.iter().map(move |&leaps| Slice::new(variant, pieces.clone(), leaps))
        };
        Ok(product(self.0.iter().map(in_each_orbit)).into_iter().flat_map(with_rights).collect())
    }
}

pub(crate) fn check_count(variant: Variant, pieces: usize) -> Result<(), Error> {
    match most_pieces(variant) {
        0 => Err(Error::NoTables(variant)),
        most if pieces > most => Err(Error::TooManyPieces { variant, most }),
        _ => Ok(()),
    }
}

/// Every way to take one item from each list.
fn product<T: Copy>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.fold(vec![Vec::new()], |heads, list| {
        heads.iter().flat_map(|head| list.iter().map(move |&item| [head, &[item][..]].concat())).collect()
    })
}

/// Accepts any letter case, the pieces in any order after their king, F for the ferz, and E or A for the
/// alfil.
impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::Material(excerpt(text));
        let (mut pieces, mut colors) = (Vec::<Piece>::new(), Color::ALL.into_iter());
        let mut letters = text.trim().chars().map(|letter| letter.to_ascii_uppercase()).peekable();
        while let Some(letter) = letters.next() {
            let letter = match letter {
                'V' if !pieces.is_empty() && letters.peek() == Some(&'K') => continue,
                'F' => 'Q',
                'E' | 'A' => 'B',
                letter => letter,
            };
            let kind = Kind::ALL.into_iter().find(|kind| kind.letter() == letter).ok_or_else(bad)?;
            let color =
                if kind == Kind::King { colors.next() } else { pieces.last().map(|last| last.color()) };
            let piece = Piece::new(color.ok_or_else(bad)?, kind);
            pieces.push(if letters.next_if_eq(&'~').is_some() { piece.overloaded() } else { piece });
        }
        if colors.next().is_some() { Err(bad()) } else { Ok(Self::new(pieces)) }
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |color| {
            let pieces = self.0.iter().filter(|piece| piece.color() == color);
            pieces.map(|piece| piece.piece().to_string().to_ascii_uppercase()).collect::<String>()
        };
        f.pad(&Color::ALL.map(side).join("v"))
    }
}
