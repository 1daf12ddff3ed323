//! Rules and notation for shatranj, chaturanga, chess and the co-chess family.
//!
//! ```
//! use dilaram_movegen::{Game, Position, Variant};
//!
//! let mut game = Game::new(Position::start(Variant::Conversion));
//! for text in ["e4", "d6", "d4", "c6", "Bg5", "Qa5+"] {
//!     let turn = game.position().parse_san(text)?;
//!     game.play(&turn)?;
//! }
//!
//! // The bishops on g5 and a6 make a rectangle with the queen in its corner.
//! let position = game.position();
//! let reply = position.parse_coordinates("f1a6")?;
//! assert_eq!(position.san(&reply)?, "Ba6/Qa5+");
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), dilaram_movegen::MoveError>(())
//! ```
//!
//! A [`Variant`] is one of seven presets, or a game with rule settings, such as `shatranj:baring=medinese`.
//!
//! A [`Turn`] is a whole move. It is a single [`Step`], except in Transchess, where each transported
//! piece adds another step.

mod attacks;
mod bitboard;
mod board;
mod cpu;
pub mod epd;
mod game;
mod games;
mod notation;
mod outcome;
mod perft;
pub mod pgn;
mod piece;
mod position;
mod rectangles;
mod rights;
mod rules;
mod settings;
mod setup;
mod square;
mod turn;
mod variant;
mod zobrist;

pub use game::Game;
pub use games::{CustomRules, Variant};
pub use notation::{FenError, MoveError};
pub use outcome::{Outcome, Reason};
pub use piece::{Color, Kind, Piece};
pub use position::Position;
pub use rights::Wing;
pub use setup::Setup;
pub use square::Square;
pub use turn::{Affected, Step, Turn};
pub use variant::{Family, UnknownName};

/// The low-level interface that Dilaram's other crates use. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::bitboard::Bitboard;
    pub use crate::board::{Board, Observer};
    pub use crate::cpu::{Cpu, Job};
    pub use crate::game::GameExt;
    pub use crate::games::Info;
    pub use crate::notation::reasons::kind_name;
    pub use crate::perft::{MAX_PERFT_DEPTH, perft};
    pub use crate::position::PositionExt;
    pub use crate::rules::cochess::effect::victims;
    pub use crate::rules::cochess::pairs::{co_squares_after, corners, corners_within_reach, pairing_pieces};
    pub use crate::rules::{Counter, Rules, Selection, Sink, StepList, Wanted};
    pub use crate::settings::{
        Army, Baring, Choice, Effect, KingThreat, Leap, LeapCaptures, Promotion, Rights, Settings, Stalemate,
        Victims,
    };
    pub use crate::variant::VariantExt;

    /// Precomputed attacks.
    pub mod attacks {
        pub use crate::attacks::{between, bishop, diagonal_leapers, knights, pawn, pawns, rook};
    }
}
