//! The errors of reading a position and of reading or playing a move.

use crate::{Color, Game, Square, Step, Variant};

/// Why a FEN, a list of pieces or a [`Setup`](crate::Setup) was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN has {0} ranks, not 8")]
    RankCount(usize),
    #[error("rank {0} of the FEN does not have 8 squares")]
    RankLength(u8),
    #[error("{0:?} in the FEN is no piece of this game")]
    UnknownMan(char),
    #[error("the FEN does not say whose move it is (w or b)")]
    MissingSide,
    #[error("'{text}' in the FEN is no valid {field}")]
    BadField { field: &'static str, text: String },
    #[error("the FEN goes on after its last field, with '{0}'")]
    ExtraField(String),
    #[error("{color} has {count} kings, not one")]
    KingCount { color: Color, count: u32 },
    #[error("{color} has {count} pieces; the limit is {limit}")]
    TooManyOfAColor { color: Color, count: u32, limit: u32 },
    #[error("there are {count} pieces; the limit is {limit}")]
    TooManyMen { count: u32, limit: u32 },
    #[error("'~' marks an overloaded piece, and {0} has none")]
    OverloadedMan(Variant),
    #[error("the pawn on {0} stands on an end rank")]
    PawnOnEndRank(Square),
    #[error("{0} is in check but is not to move")]
    OpponentInCheck(Color),
    #[error("a FEN is needed here, not lists of pieces")]
    ListOfPieces,
    #[error("'{0}' is not a piece of this game with its square, such as Kd1 or Pa2b2; lists are in English")]
    UnknownInList(String),
    #[error("'{0}' has no colour; write the lists as in 'white Kd1 Rb7 black Kd5'")]
    NoColor(String),
    #[error("the square {0} is listed twice")]
    SquareListedTwice(Square),
    #[error("the piece on {square} has no letter; write P{square} or {letter}{square}")]
    UnclearPiece { square: Square, letter: char },
    #[error("the count of {color}'s pieces is given as {claimed}, but the list has {listed}")]
    WrongCount { color: Color, claimed: usize, listed: usize },
    #[error("both sides are said to be to move")]
    BothToMove,
}

/// Why a turn was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("'{0}' is not written as a move")]
    Malformed(String),
    #[error("illegal move '{0}'")]
    Illegal(String),
    #[error("ambiguous move '{0}': more than one piece can make it")]
    Ambiguous(String),
    #[error("the move '{0}' must name the piece to promote to")]
    MissingPromotion(String),
    #[error("the move '{turn}' must also transport the piece on {square}")]
    MissingTransport { turn: String, square: Square },
    #[error("illegal transport '{step}' after '{turn}'")]
    IllegalTransport { turn: String, step: Step },
    #[error("the move '{turn}' does not have the effect '{effect}'")]
    WrongEffect { turn: String, effect: String },
    #[error("the game is longer than the limit of {} plies", Game::MAX_TURNS)]
    GameTooLong,
    /// From [`Position::play_or_pass`](crate::Position::play_or_pass).
    #[error("a side that is in check cannot make a null move")]
    NullInCheck,
}
