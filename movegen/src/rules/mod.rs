//! The trait that a game implements, and the parts that games share.

mod checks_and_pins;
pub mod cochess;
mod dynamic;
pub mod fide;
mod move_list;
mod pawns;
pub mod shatranj_family;

pub use dynamic::{AnyRules, Erased};
pub use move_list::{Counter, Selection, Sink, StepList, Wanted};

use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::{Color, Family, Kind, Outcome, Reason, Square, Step};

/// What FEN's third field means in a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rights {
    None,
    Leap,
    Castling,
}

/// The names and constant rules of a game.
pub struct Info {
    pub name: &'static str,
    pub xboard_name: &'static str,
    /// The name to display.
    pub title: &'static str,
    /// The rules in a few sentences, for someone who knows chess.
    pub summary: &'static [&'static str],
    pub notice: Option<&'static str>,
    pub family: Family,
    /// Starting arrays as names and FENs, the usual one first.
    pub arrays: &'static [(&'static str, &'static str)],
    pub rights: Rights,
    /// Plies without a capture or a pawn's move that draw the game.
    pub clock_limit: u16,
    pub stalemate_loses: bool,
    pub baring_loses: bool,
    pub most_pieces_of_a_color: u32,
    pub has_overloaded_pieces: bool,
    /// Whether a pawn can get back to a rank it has left, so that positions repeat across pawn moves.
    pub pawns_return: bool,
    /// Whether a turn can have more than one step.
    pub multi_step: bool,
}

/// What differs between games. Implementations are inlined into code generic over them.
pub trait Rules: 'static {
    const INFO: &'static Info;

    /// The squares that a piece other than a pawn attacks, leaving a king's leap aside.
    fn attacks(kind: Kind, from: Square, occupied: Bitboard) -> Bitboard;

    /// The squares that a set of pieces of one kind attacks.
    #[inline(always)]
    fn attacks_of_all(kind: Kind, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
        attacks_of_each::<Self>(kind, pieces, occupied)
    }

    /// The pieces of both colours that could capture on `square` if just `occupied` blocked the lines.
    fn attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard;

    /// Gives `sink` the selected legal steps. Every step given can be continued to a whole legal turn.
    fn generate(board: &Board, selection: Selection, sink: &mut impl Sink);

    /// Plays a legal step.
    fn play(board: &mut Board, step: Step, observer: &mut impl Observer);

    /// The outcome by baring or insufficient material, if any. This outranks every other ending.
    fn material_outcome(board: &Board) -> Option<Outcome>;

    /// Whether `color`, which has only its king, could win by some series of legal moves.
    fn lone_king_can_win(board: &Board, color: Color) -> bool;

    /// Drops the rights that the pieces contradict, and sets `en_passant` if the capture is legal.
    fn validate_rights(board: &mut Board, en_passant: Option<Square>);

    #[inline(always)]
    fn in_check(board: &Board, color: Color) -> bool {
        is_king_attacked::<Self>(board, color)
    }

    /// The enemy moves that put the side to move in check without capturing its king.
    fn threats(_board: &Board) -> Vec<Step> {
        Vec::new()
    }

    #[inline(always)]
    fn is_mid_turn(board: &Board) -> bool {
        Self::INFO.multi_step && board.waiting().any()
    }

    /// The outcome by checkmate or stalemate, when the side to move has no legal move.
    #[inline(always)]
    fn no_moves_outcome(board: &Board, in_check: bool) -> Outcome {
        if in_check {
            Outcome::win(!board.side(), Reason::Checkmate)
        } else if Self::INFO.stalemate_loses {
            Outcome::win(!board.side(), Reason::Stalemate)
        } else {
            Outcome::draw(Reason::Stalemate)
        }
    }
}

#[inline(always)]
fn attacks_of_each<R: Rules + ?Sized>(kind: Kind, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for from in pieces {
        attacked |= R::attacks(kind, from, occupied);
    }
    attacked
}

#[inline(always)]
fn is_king_attacked<R: Rules + ?Sized>(board: &Board, color: Color) -> bool {
    (R::attackers(board, board.king(color), board.occupied()) & board.color(!color)).any()
}

/// A function that is generic over the game.
pub trait WithRules {
    type Output;

    fn call<R: Rules>(self) -> Self::Output;
}
