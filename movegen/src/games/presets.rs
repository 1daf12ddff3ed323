//! The seven games that have names of their own.

use super::{Info, Variant};
use crate::settings::*;

pub const SHATRANJ: Info = Info {
    preset: Some(Variant::Shatranj),
    name: "shatranj",
    xboard_name: "shatranj",
    title: "Shatranj",
    settings: Settings {
        army: Army::Shatranj,
        clock_limit: 140,
        baring: Baring::Win,
        stalemate: Stalemate::Loss,
        ..CHESS.settings
    },
};

pub const SHATRANJ_LEAP: Info = Info {
    preset: Some(Variant::ShatranjLeap),
    name: "shatranj-leap",
    // XBoard takes any name that contains "shatranj" for its built-in game.
    xboard_name: "shahleap",
    title: "Shatranj with the leap",
    settings: Settings { army: Army::Chaturanga, leap: Leap::Once, ..SHATRANJ.settings },
};

pub const CHATURANGA: Info = Info {
    preset: Some(Variant::Chaturanga),
    name: "chaturanga",
    xboard_name: "chaturanga",
    title: "Chaturanga",
    settings: Settings {
        leap: Leap::UntilCheck,
        promotion: Promotion::File,
        baring: Baring::None,
        ..SHATRANJ_LEAP.settings
    },
};

/// With no effect, the compiler removes all of co-chess from this game's code.
pub const CHESS: Info = Info {
    preset: Some(Variant::Chess),
    name: "chess",
    xboard_name: "normal",
    title: "Chess",
    settings: Settings {
        army: Army::Chess,
        clock_limit: 100,
        leap: Leap::None,
        leap_captures: LeapCaptures::Yes,
        promotion: Promotion::Ferz,
        baring: Baring::None,
        stalemate: Stalemate::Draw,
        effect: Effect::None,
        victims: Victims::Enemy,
        king_threat: KingThreat::Immune,
    },
};

pub const CONVERSION: Info = Info {
    preset: Some(Variant::Conversion),
    name: "conversion",
    xboard_name: "conversion",
    title: "Conversion Chess",
    settings: Settings { effect: Effect::Convert, king_threat: KingThreat::Check, ..CHESS.settings },
};

pub const OVERLOAD: Info = Info {
    preset: Some(Variant::Overload),
    name: "overload",
    xboard_name: "overload",
    title: "O/R Chess",
    settings: Settings { effect: Effect::Overload, ..CHESS.settings },
};

pub const TRANSCHESS: Info = Info {
    preset: Some(Variant::Transchess),
    name: "transchess",
    xboard_name: "transchess",
    title: "Transchess",
    settings: Settings { effect: Effect::Transport, victims: Victims::Both, ..CHESS.settings },
};

/// What Fairy-Stockfish and pychess call chaturanga. It is no preset, but hosts that offer a fixed list of games need a
/// plain name for it.
pub const FERZ_CHATURANGA: Settings =
    Settings { leap: Leap::None, promotion: Promotion::Ferz, ..CHATURANGA.settings };
pub const FERZ_CHATURANGA_NAME: &str = "chaturanga-ferz";

/// The preset that a game is named after.
pub fn nearest(settings: &Settings) -> Variant {
    let changes = |preset: Info| settings.changes_from(&preset.settings).len();
    match (settings.army, settings.effect) {
        (Army::Shatranj, _) => Variant::Shatranj,
        // The baring rule breaks a tie.
        (Army::Chaturanga, _)
            if changes(SHATRANJ_LEAP) < changes(CHATURANGA) + usize::from(settings.baring_loses()) =>
        {
            Variant::ShatranjLeap
        }
        (Army::Chaturanga, _) => Variant::Chaturanga,
        (Army::Chess, Effect::None | Effect::Remove) => Variant::Chess,
        (Army::Chess, Effect::Convert) => Variant::Conversion,
        (Army::Chess, Effect::Overload) => Variant::Overload,
        (Army::Chess, Effect::Transport) => Variant::Transchess,
    }
}
