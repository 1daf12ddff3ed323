//! A slow, literal implementation of docs/rules.md, which the library is compared with. It takes only type
//! names from the library, and tests legality by playing every move.

mod ending;
mod moves;
mod settings;
mod turns;

use dilaram_movegen::{Color, Kind, Square, Variant};

pub use settings::{ReferenceSettings, all_names};
pub use turns::Begun;

pub const KING_SIDE: usize = 0;
pub const QUEEN_SIDE: usize = 1;
/// The leap shares its FEN letter with castling on the king's side.
pub const LEAP: usize = KING_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReferencePiece {
    pub is_white: bool,
    pub kind: Kind,
    pub overloaded: bool,
}

impl ReferencePiece {
    pub fn new(color: Color, kind: Kind) -> Self {
        Self { is_white: color == Color::White, kind, overloaded: false }
    }

    pub fn color(self) -> Color {
        if self.is_white { Color::White } else { Color::Black }
    }

    fn is(self, color: Color, kind: Kind) -> bool {
        self.color() == color && self.kind == kind
    }
}

#[derive(Clone, Copy)]
pub struct Reference {
    pub variant: Variant,
    pub rules: ReferenceSettings,
    pub pieces: [Option<ReferencePiece>; 64],
    pub side: Color,
    /// By colour, then by wing.
    pub rights: [[bool; 2]; 2],
    pub en_passant: Option<Square>,
    pub clock: u32,
    pub move_number: u32,
}

pub fn square(file: u8, rank: u8) -> Square {
    Square::new(file, rank).unwrap()
}

pub fn shift(from: Square, files: i8, ranks: i8) -> Option<Square> {
    Square::new(from.file().checked_add_signed(files)?, from.rank().checked_add_signed(ranks)?)
}

/// `color`'s own rank, counted from 1 as players do.
pub fn own_rank(color: Color, rank: u8) -> u8 {
    if color == Color::White { rank - 1 } else { 8 - rank }
}

pub fn forward(color: Color) -> i8 {
    if color == Color::White { 1 } else { -1 }
}

fn corner(color: Color, wing: usize) -> Square {
    square([7, 0][wing], own_rank(color, 1))
}

impl Reference {
    pub fn empty(variant: Variant, side: Color) -> Self {
        let rights = [[false; 2]; 2];
        Self {
            variant,
            rules: ReferenceSettings::of(variant.name()),
            pieces: [None; 64],
            side,
            rights,
            en_passant: None,
            clock: 0,
            move_number: 1,
        }
    }

    pub fn at(&self, square: Square) -> Option<ReferencePiece> {
        self.pieces[square.index()]
    }

    pub fn set(&mut self, square: Square, piece: Option<ReferencePiece>) {
        self.pieces[square.index()] = piece;
    }

    pub fn army(&self, color: Color) -> impl Iterator<Item = (Square, ReferencePiece)> {
        Square::all().filter_map(move |at| Some((at, self.at(at).filter(|piece| piece.color() == color)?)))
    }

    pub fn king(&self, color: Color) -> Square {
        self.army(color).find(|(_, piece)| piece.kind == Kind::King).unwrap().0
    }

    pub fn is_shatranj_family(&self) -> bool {
        self.rules.effect.is_empty()
    }

    pub fn has_leaps(&self) -> bool {
        matches!(self.rules.leap, "once" | "until-check")
    }

    pub fn is_cochess(&self) -> bool {
        !self.is_shatranj_family() && self.rules.effect != "none"
    }

    /// The position that a FEN of this one stands for, or `None` if the side not to move is in check.
    pub fn as_read(mut self) -> Option<Self> {
        for color in Color::ALL {
            for wing in [KING_SIDE, QUEEN_SIDE] {
                let may_castle = self.king(color) == square(4, own_rank(color, 1))
                    && self.at(corner(color, wing)).is_some_and(|piece| piece.is(color, Kind::Rook));
                self.rights[color as usize][wing] &=
                    if self.is_shatranj_family() { self.has_leaps() && wing == LEAP } else { may_castle };
            }
        }
        self.forfeit_leap_if_checked();
        self.drop_idle_en_passant();
        (!self.in_check(!self.side)).then_some(self)
    }

    pub fn fen(&self) -> String {
        let mut pieces = String::new();
        for rank in (0..8).rev() {
            for file in 0..8 {
                let piece = self.at(square(file, rank));
                let letter = piece.map_or('1', |piece| piece.kind.letter());
                pieces.push(if piece.is_some_and(|piece| piece.is_white) {
                    letter
                } else {
                    letter.to_ascii_lowercase()
                });
                pieces.extend(piece.filter(|piece| piece.overloaded).map(|_| '~'));
            }
            pieces.extend((rank > 0).then_some('/'));
        }
        let pieces =
            (2..=8).rev().fold(pieces, |pieces, gap| pieces.replace(&"1".repeat(gap), &gap.to_string()));
        let side = if self.side == Color::White { 'w' } else { 'b' };
        let held = "KQkq".chars().zip(self.rights.as_flattened()).filter(|(_, held)| **held);
        let rights: String = held.map(|(letter, _)| letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let en_passant = self.en_passant.map_or("-".into(), |square| square.to_string());
        format!("{pieces} {side} {rights} {en_passant} {} {}", self.clock, self.move_number)
    }
}
