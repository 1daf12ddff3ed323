//! The words for pieces and effects, which are also the names of their drawings.

use dilaram_movegen::{Affected, Family, Kind, Variant};

pub fn kind_name(kind: Kind, variant: Variant) -> &'static str {
    match (kind, variant.family()) {
        (Kind::Bishop, Family::Ancient) => "alfil",
        (Kind::Queen, Family::Ancient) => "ferz",
        (Kind::Pawn, _) => "pawn",
        (Kind::Knight, _) => "knight",
        (Kind::Bishop, _) => "bishop",
        (Kind::Rook, _) => "rook",
        (Kind::Queen, _) => "queen",
        (Kind::King, _) => "king",
    }
}

/// What an effect does to a piece, as far as can be seen.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Converted,
    Overloaded,
    Restored,
    Transported,
}

impl Fate {
    pub fn of(piece: &Affected) -> Self {
        match piece.after.is_overloaded() {
            _ if piece.from != piece.to => Self::Transported,
            _ if piece.before.color() != piece.after.color() => Self::Converted,
            true => Self::Overloaded,
            false => Self::Restored,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Converted => "converted",
            Self::Overloaded => "overloaded",
            Self::Restored => "restored",
            Self::Transported => "transported",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Converted => "converts",
            Self::Overloaded => "overloads",
            Self::Restored => "restores",
            Self::Transported => "transports",
        }
    }
}
