//! Shatranj in which each king may leap once as a knight.

use super::shatranj::{PAWNS, PIECES, Shatranj, WINNING};
use crate::rules::shatranj_family::{FamilyMember, ShatranjFamily};
use crate::rules::{Info, Rights};

pub type Definition = ShatranjFamily<ShatranjLeap>;

pub struct ShatranjLeap;

pub const LEAP: &str =
    "Once in a game the king may leap as a knight, even to capture. Until then it also gives check as one.";

impl FamilyMember for ShatranjLeap {
    const INFO: &'static Info = &Info {
        name: "shatranj-leap",
        // XBoard takes any name that contains "shatranj" for its built-in game.
        xboard_name: "shahleap",
        title: "Shatranj with the leap",
        summary: &[PIECES, PAWNS, LEAP, WINNING],
        arrays: &[
            ("standard", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk - 0 1"),
            ("mujannah", "1rbqkbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBQKBR1 w Kk - 0 1"),
        ],
        rights: Rights::Leap,
        ..*Shatranj::INFO
    };
}
