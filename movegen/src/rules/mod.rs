//! The trait that each family of games implements, and the parts that the families share.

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
use crate::settings::{Settings, Stalemate};
use crate::{Color, Kind, Outcome, Reason, Square, Step};

/// Where the code of a family finds its settings.
pub trait Definition: 'static {
    /// A preset's settings are constants, so it is compiled without the rules that it lacks. With `None`, they are
    /// read from the board.
    const PRESET: Option<&'static Settings>;

    /// Whether a turn can have more than one step. The search asks so often that this is a constant in every game.
    const IS_MULTI_STEP: bool;
}

/// The rules of a family of games. Implementations are inlined into code generic over them.
pub trait Rules: Definition {
    /// Whether the pieces are those of shatranj. If not, they are those of chess.
    const IS_SHATRANJ_FAMILY: bool;

    /// The rule settings of the game that `board` belongs to.
    #[inline(always)]
    fn settings(board: &Board) -> &'static Settings {
        match Self::PRESET {
            Some(settings) => settings,
            None => board.settings(),
        }
    }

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
        Self::IS_MULTI_STEP && board.waiting().any()
    }

    /// The outcome by checkmate or stalemate, when the side to move has no legal move.
    #[inline(always)]
    fn no_moves_outcome(board: &Board, in_check: bool) -> Outcome {
        match Self::settings(board).stalemate {
            _ if in_check => Outcome::win(!board.side(), Reason::Checkmate),
            Stalemate::Loss => Outcome::win(!board.side(), Reason::Stalemate),
            Stalemate::Draw => Outcome::draw(Reason::Stalemate),
            Stalemate::Win => Outcome::win(board.side(), Reason::Stalemate),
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
