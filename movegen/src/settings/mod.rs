//! Rule settings: everything in which one game differs from another. docs/settings.md defines them.

mod description;
mod notation;

pub use notation::Choice;

use crate::{Family, Kind};

/// Defines the values of one setting, each with its name and a phrase for a menu. Files store a value's place in its
/// list, so add new values at the end.
macro_rules! values {
    ($($(#[$doc:meta])* $setting:ident { $($value:ident = $name:literal $phrase:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $setting {
            $(#[doc = $phrase] $value,)*
        }

        impl $setting {
            const ALL: &[Self] = &[$(Self::$value,)*];
            const NAMES: &[(&str, &str)] = &[$(($name, $phrase),)*];
        }
    )*};
}

values! {
    /// Whether the king may move as a knight.
    Leap {
        None = "none" "Never",
        Once = "once" "Once in a game",
        UntilCheck = "until-check" "Once, until it is checked",
    }
    LeapCaptures {
        Yes = "yes" "Captures and gives check",
        No = "no" "Goes to empty squares only",
    }
    Promotion {
        Ferz = "ferz" "To a ferz",
        File = "file" "To the piece of that file",
    }
    Baring {
        None = "none" "Play goes on",
        Win = "win" "Wins, unless bared back",
        Medinese = "medinese" "Always wins (Medinese)",
    }
    /// The result for a side that has no move and is not in check.
    Stalemate {
        Loss = "loss" "Loses",
        Draw = "draw" "Draws",
        Win = "win" "Wins",
    }
    /// What happens to the pieces on co-squares.
    Effect {
        None = "none" "None",
        Convert = "convert" "Changes a piece's colour",
        Overload = "overload" "Overloads and restores",
        Transport = "transport" "Transports a piece",
        Remove = "remove" "Removes a piece",
    }
    /// Whose pieces the effect acts on.
    Victims {
        Enemy = "enemy" "Enemy pieces",
        Own = "own" "The mover's pieces",
        Both = "both" "Pieces of both sides",
    }
    /// Whether a threat to put the king on a co-square is check.
    KingThreat {
        Immune = "immune" "Is not check",
        Check = "check" "Is check",
    }
}

/// The pieces, and how they stand at the start. A game has this from its preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Army {
    /// Shatranj's pieces, with the kings on the d-file.
    Shatranj,
    /// Shatranj's pieces, with the kings on the e-file.
    Chaturanga,
    Chess,
}

impl Army {
    const ALL: &[Self] = &[Self::Shatranj, Self::Chaturanga, Self::Chess];

    /// The piece that begins on a file's end squares.
    #[inline(always)]
    pub const fn piece_of_file(self, file: u8) -> Kind {
        match (file, self) {
            (0 | 7, _) => Kind::Rook,
            (1 | 6, _) => Kind::Knight,
            (2 | 5, _) => Kind::Bishop,
            (4, Self::Shatranj) | (3, Self::Chaturanga | Self::Chess) => Kind::Queen,
            _ => Kind::King,
        }
    }

    #[inline(always)]
    pub const fn king_file(self) -> u8 {
        if matches!(self, Self::Shatranj) { 3 } else { 4 }
    }

    /// The starting arrays as names and FENs, the usual one first. A game drops the rights that it does not have.
    pub const fn arrays(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Shatranj => &[
                ("standard", "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w Kk"),
                ("mujannah", "1rbkqbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBKQBR1 w Kk"),
            ],
            Self::Chaturanga => &[
                ("standard", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk"),
                ("mujannah", "1rbqkbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBQKBR1 w Kk"),
            ],
            Self::Chess => &[("standard", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")],
        }
    }
}

/// What FEN's third field means in a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rights {
    None,
    Leap,
    Castling,
}

/// The rules of one game. A setting that does not apply has the same value in every game, so two games are the same
/// if their settings are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    pub army: Army,
    /// Plies without a capture or a pawn's move that draw the game.
    pub clock_limit: u16,
    pub leap: Leap,
    pub leap_captures: LeapCaptures,
    pub promotion: Promotion,
    pub baring: Baring,
    pub stalemate: Stalemate,
    pub effect: Effect,
    pub victims: Victims,
    pub king_threat: KingThreat,
}

impl Settings {
    #[inline(always)]
    pub fn family(&self) -> Family {
        match (self.army, self.effect) {
            (Army::Chess, Effect::None) => Family::Chess,
            (Army::Chess, _) => Family::CoChess,
            _ => Family::Ancient,
        }
    }

    #[inline(always)]
    pub fn rights(&self) -> Rights {
        match (self.army, self.leap) {
            (Army::Chess, _) => Rights::Castling,
            (_, Leap::None) => Rights::None,
            _ => Rights::Leap,
        }
    }

    #[inline(always)]
    pub fn baring_loses(&self) -> bool {
        self.baring != Baring::None
    }

    /// Whether a game can be won by anything but mate.
    #[inline(always)]
    pub fn has_other_wins(&self) -> bool {
        self.baring_loses() || self.stalemate != Stalemate::Draw
    }

    /// Whether a king that has its leap can still win or lose against a bare king, by stalemate in a corner.
    #[inline(always)]
    pub fn bare_kings_play_on(&self) -> bool {
        self.leap != Leap::None
            && self.leap_captures == LeapCaptures::Yes
            && self.stalemate != Stalemate::Draw
            && !self.baring_loses()
    }

    #[inline(always)]
    pub fn has_overloaded_pieces(&self) -> bool {
        self.effect == Effect::Overload
    }

    /// Whether a pawn can get back to a rank it has left, so that positions repeat across pawn moves.
    #[inline(always)]
    pub fn pawns_return(&self) -> bool {
        matches!(self.effect, Effect::Convert | Effect::Transport)
    }

    #[inline(always)]
    pub fn transports_own_pieces(&self) -> bool {
        self.effect == Effect::Transport && self.victims != Victims::Enemy
    }

    /// Whether a turn can have more than one step.
    #[inline(always)]
    pub const fn multi_step(&self) -> bool {
        matches!(self.effect, Effect::Transport)
    }

    pub fn most_pieces_of_a_color(&self) -> u32 {
        if self.effect == Effect::Convert { 31 } else { 16 }
    }
}
