use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use dilaram_movegen::{Color, Kind, Piece, Variant};
use dilaram_text::excerpt;

use crate::Error;
use crate::ruleset::{Ruleset, most_men};
use crate::slice::{Man, Slice};

/// The men of a table, written `KQRvKR`. A `~` follows an overloaded man.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(Vec<Man>);

impl Material {
    pub(crate) fn new(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut men: Vec<Man> = pieces.into_iter().map(|piece| Man::new(piece, 0)).collect();
        men.sort_unstable();
        Self(men)
    }

    /// Every material of at most `men` men.
    pub fn up_to(variant: Variant, men: usize) -> Result<Vec<Self>, Error> {
        check_count(variant, men)?;
        let states = |color, kind| {
            let piece = Piece::new(color, kind);
            [piece, piece.overloaded()].into_iter().take(1 + usize::from(variant.info().has_overloaded_men))
        };
        let kings = Color::ALL.map(|color| states(color, Kind::King).collect());
        let others: Vec<Piece> = (Color::ALL.into_iter())
            .flat_map(|color| {
                Kind::ALL[..Kind::King as usize].iter().flat_map(move |&kind| states(color, kind))
            })
            .collect();
        let choices = |count| kings.iter().cloned().chain(vec![others.clone(); count - kings.len()]);
        let all: BTreeSet<Self> =
            (2..=men).flat_map(|count| product(choices(count))).map(Self::new).collect();
        Ok(all.into_iter().collect())
    }

    pub fn men(&self) -> usize {
        self.0.len()
    }

    pub fn has_pawns(&self) -> bool {
        self.0.iter().any(|man| man.kind() == Kind::Pawn)
    }

    /// Whether the two are the same men, whichever side has which.
    pub fn matches(&self, other: &Self) -> bool {
        self == other || *self == Self::new(other.0.iter().map(|man| man.recolored().piece()))
    }

    /// Its slices, with their mirror images.
    pub(crate) fn slices(&self, variant: Variant) -> Result<Vec<Slice>, Error> {
        check_count(variant, self.men())?;
        let rules = Ruleset::of(variant);
        if !rules.info.has_overloaded_men && self.0.iter().any(|man| man.is_overloaded()) {
            return Err(Error::Overloaded(variant));
        }
        let in_each_orbit = |man: &Man| {
            (0..rules.orbits(man.kind()).len()).map(|orbit| Man::new(man.piece(), orbit as u8)).collect()
        };
        let rights = [[false, false], [false, true], [true, false], [true, true]];
        let rights = &rights[..if rules.has_leap() { rights.len() } else { 1 }];
        let with_rights =
            |men: Vec<Man>| rights.iter().map(move |&leaps| Slice::new(variant, men.clone(), leaps));
        Ok(product(self.0.iter().map(in_each_orbit)).into_iter().flat_map(with_rights).collect())
    }
}

pub(crate) fn check_count(variant: Variant, men: usize) -> Result<(), Error> {
    let most = most_men(variant);
    if men > most { Err(Error::TooManyMen { variant, most }) } else { Ok(()) }
}

/// Every way to take one item from each list.
fn product<T: Copy>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.fold(vec![Vec::new()], |heads, list| {
        heads.iter().flat_map(|head| list.iter().map(move |&item| [head, &[item][..]].concat())).collect()
    })
}

/// Takes any letter case and any order after each king, F for the ferz, and E or A for the alfil.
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
            let men = self.0.iter().filter(|man| man.color() == color);
            men.map(|man| man.piece().to_string().to_ascii_uppercase()).collect::<String>()
        };
        f.pad(&Color::ALL.map(side).join("v"))
    }
}
