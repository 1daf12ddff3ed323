//! The rules that co-chess games share. Plain chess is the case with no effect.
//!
//! A move also acts on its *co-squares*, the other corners of the rectangle that the moved piece spans with a
//! partner. The pieces there are its *victims*.

mod generate;
pub mod pairs;

use std::marker::PhantomData;

use super::{Info, Rules, Selection, Sink, fide, is_king_attacked};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::{Color, Kind, Outcome, Reason, Square, Step};

/// The moves that an effect may make illegal although chess allows them. Each is verified by playing it.
#[derive(Clone, Copy, Default)]
pub struct MovesToVerify {
    /// All moves of these pieces.
    pub movers: Bitboard,
    /// All moves to these squares.
    pub targets: Bitboard,
    /// All moves that affect one of these pieces.
    pub victims: Bitboard,
}

/// What happens to pieces on co-squares. Only the first three items are needed.
pub trait Effect: 'static {
    const INFO: &'static Info;

    /// The pieces that a co-square of the side to move would act on.
    fn victims(board: &Board) -> Bitboard;

    /// Acts on `victims`, the pieces on the co-squares of `step`. To go on with further steps, leave pieces
    /// waiting.
    fn apply(board: &mut Board, victims: Bitboard, step: Step, observer: &mut impl Observer);

    /// Whether the effect gains material, so that the search treats it as it does a capture.
    const IS_NOISY: bool = true;

    /// The victims that promote, to a kind that the move must name.
    #[inline(always)]
    fn promoting_victims(_board: &Board) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Whether a threat of the effect puts `color`'s king in check, as in `games/conversion_check.rs`.
    #[inline(always)]
    fn is_threatened(_board: &Board, _color: Color) -> bool {
        false
    }

    /// The enemy moves that make such a threat against the side to move.
    fn threats(_board: &Board) -> Vec<Step> {
        Vec::new()
    }

    /// The moves to verify. By default an effect can lift a check on the mover's king, but never cause one.
    #[inline(always)]
    fn moves_to_verify(_board: &Board) -> MovesToVerify {
        MovesToVerify::default()
    }

    /// Whether the position is drawn by insufficient material.
    #[inline(always)]
    fn is_dead(board: &Board) -> bool {
        fide::lacks_mating_pieces(board)
    }

    /// While pieces wait to be placed, whether the turn can end with the mover's king safe.
    fn can_finish(_board: &Board) -> bool {
        true
    }

    /// While pieces wait to be placed, the piece that moves next, and its legal targets.
    fn follow_ups(board: &Board) -> (Square, Bitboard) {
        (board.waiting().first(), Bitboard::EMPTY)
    }

    /// Plays one of those steps.
    fn follow_up(_board: &mut Board, _step: Step, _observer: &mut impl Observer) {}
}

pub struct CoChess<E>(PhantomData<E>);

impl<E: Effect> CoChess<E> {
    /// The pieces that attack nothing and are in no pair.
    #[inline(always)]
    fn inert(board: &Board) -> Bitboard {
        board.overloaded().when(E::INFO.has_overloaded_pieces)
    }

    /// Makes a move without its effect. Returns the pieces that it acts on.
    #[inline(always)]
    fn advance(board: &mut Board, step: Step, observer: &mut impl Observer) -> Bitboard {
        let moved = fide::advance(board, step, observer);
        let victims = E::victims(board);
        if victims.is_empty() {
            victims
        } else {
            victims & pairs::co_squares(board, moved, Self::inert(board))
        }
    }

    /// Makes a move with its effect, without ending the turn.
    #[inline(always)]
    fn act(board: &mut Board, step: Step, observer: &mut impl Observer) {
        let victims = Self::advance(board, step, observer);
        if victims.any() {
            E::apply(board, victims, step, observer);
        }
    }

    /// Tests a move's legality by playing it.
    #[inline(never)]
    fn is_legal(board: &Board, step: Step) -> bool {
        let mut next = *board;
        Self::act(&mut next, step, &mut ());
        if Self::is_mid_turn(&next) { E::can_finish(&next) } else { !Self::in_check(&next, board.side()) }
    }

    /// Sets the en passant square if the capture is legal.
    #[inline(always)]
    fn offer_en_passant(board: &mut Board, square: Square) {
        for from in fide::en_passant_capturers(board, square, Self::inert(board)) {
            let mut offered = *board;
            offered.allow_en_passant(square);
            if Self::is_legal(&offered, Step::new(from, square)) {
                return board.allow_en_passant(square);
            }
        }
    }
}

impl<E: Effect> Rules for CoChess<E> {
    const INFO: &'static Info = E::INFO;

    #[inline(always)]
    fn attacks(kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
        fide::attacks(kind, from, occupied)
    }

    #[inline(always)]
    fn attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
        fide::attackers(board, square, occupied) - Self::inert(board)
    }

    #[inline(always)]
    fn in_check(board: &Board, color: Color) -> bool {
        is_king_attacked::<Self>(board, color) || E::is_threatened(board, color)
    }

    fn threats(board: &Board) -> Vec<Step> {
        E::threats(board)
    }

    #[inline(always)]
    fn generate(board: &Board, selection: Selection, sink: &mut impl Sink) {
        if !Self::is_mid_turn(board) {
            return generate::moves::<E>(board, selection, sink);
        }
        let (from, targets) = E::follow_ups(board);
        sink.piece_moves(from, targets.when(selection.admits(false) && selection.origins.has(from)));
    }

    #[inline(always)]
    fn play(board: &mut Board, step: Step, observer: &mut impl Observer) {
        let mut skipped = None;
        if Self::is_mid_turn(board) {
            E::follow_up(board, step, observer);
        } else {
            Self::act(board, step, observer);
            skipped = fide::skipped_square(board, step);
        }
        if !Self::is_mid_turn(board) {
            board.pass();
        }
        if let Some(square) = skipped {
            Self::offer_en_passant(board, square);
        }
    }

    #[inline(always)]
    fn material_outcome(board: &Board) -> Option<Outcome> {
        E::is_dead(board).then_some(Outcome::draw(Reason::InsufficientMaterial))
    }

    /// A lone king has no partner and so no effect. It can only check a king that is already overloaded.
    fn lone_king_can_win(board: &Board, color: Color) -> bool {
        Self::inert(board) & board.kind(Kind::King) == board.pieces(!color, Kind::King)
    }

    fn validate_rights(board: &mut Board, en_passant: Option<Square>) {
        fide::drop_contradicted_castling(board);
        if let Some(square) = en_passant.filter(|&square| fide::could_have_skipped(board, square)) {
            Self::offer_en_passant(board, square);
        }
    }
}
