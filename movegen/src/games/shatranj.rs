//! Shatranj, as Cute Chess, XBoard and Fairy-Stockfish play it.

use crate::Family;
use crate::rules::shatranj_family::{FamilyMember, ShatranjFamily};
use crate::rules::{Info, Rights};

pub type Definition = ShatranjFamily<Shatranj>;

pub struct Shatranj;

pub const PIECES: &str = "The ferz steps one square diagonally. The alfil, the elephant, jumps exactly two.";
pub const PAWNS: &str = "Pawns have no double step and promote to a ferz. There is no castling.";
pub const WINNING: &str = "Mate, stalemate and baring the enemy king all win, but it is a draw if the bare king bares yours at once.";

impl FamilyMember for Shatranj {
    const INFO: &'static Info = &Info {
        name: "shatranj",
        xboard_name: "shatranj",
        title: "Shatranj",
        summary: &[PIECES, PAWNS, WINNING],
        notice: None,
        family: Family::Ancient,
        arrays: &[
            ("standard", "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1"),
            ("mujannah", "1rbkqbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBKQBR1 w - - 0 1"),
        ],
        rights: Rights::None,
        clock_limit: 140,
        stalemate_loses: true,
        baring_loses: true,
        most_pieces_of_a_color: 16,
        has_overloaded_pieces: false,
        pawns_return: false,
        multi_step: false,
    };
}
