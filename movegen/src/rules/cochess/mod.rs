//! The rules that co-chess games share. Plain chess is the case with no effect.
//!
//! A move also acts on its *co-squares*, the other corners of the rectangle that the moved piece spans with a
//! partner. The pieces there are its *victims*.

pub mod effect;
mod generate;
mod king_threats;
pub mod pairs;
mod transport;

use std::marker::PhantomData;

use super::{Definition, Rules, Selection, Sink, fide, is_king_attacked};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::settings::{Effect, KingThreat, Settings, Victims};
use crate::{Color, Kind, Outcome, Reason, Square, Step};

pub struct CoChess<D>(PhantomData<D>);

impl<D: Definition> Definition for CoChess<D> {
    const PRESET: Option<&'static Settings> = D::PRESET;
    const IS_MULTI_STEP: bool = D::IS_MULTI_STEP;
}

impl<D: Definition> CoChess<D> {
    /// Whether a threat of the effect puts `color`'s king in check.
    #[inline(always)]
    fn is_threatened(board: &Board, color: Color) -> bool {
        Self::settings(board).king_threat == KingThreat::Check && king_threats::is_in_check(board, color)
    }

    /// The pieces that attack nothing and are in no pair.
    #[inline(always)]
    fn inert(board: &Board) -> Bitboard {
        board.overloaded().when(Self::settings(board).has_overloaded_pieces())
    }

    /// Makes a move without its effect. Returns the pieces that it acts on.
    #[inline(always)]
    fn advance(board: &mut Board, step: Step, observer: &mut impl Observer) -> Bitboard {
        let moved = fide::advance(board, step, observer);
        let victims = effect::victims(Self::settings(board), board);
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
            effect::apply(Self::settings(board), board, victims, step, observer);
        }
    }

    /// Tests a move's legality by playing it.
    #[inline(never)]
    fn is_legal(board: &Board, step: Step) -> bool {
        let mut next = *board;
        Self::act(&mut next, step, &mut ());
        if Self::is_mid_turn(&next) {
            transport::can_finish(&next)
        } else {
            !Self::in_check(&next, board.side())
        }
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

impl<D: Definition> Rules for CoChess<D> {
    const IS_SHATRANJ_FAMILY: bool = false;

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
        is_king_attacked::<Self>(board, color) || Self::is_threatened(board, color)
    }

    fn threats(board: &Board) -> Vec<Step> {
        match Self::settings(board).king_threat {
            KingThreat::Check => king_threats::checking_moves(board),
            KingThreat::Immune => Vec::new(),
        }
    }

    #[inline(always)]
    fn generate(board: &Board, selection: Selection, sink: &mut impl Sink) {
        if !Self::is_mid_turn(board) {
            return generate::moves::<D>(board, selection, sink);
        }
        let (from, targets) = transport::placements(board);
        sink.piece_moves(from, targets.when(selection.admits(false) && selection.origins.has(from)));
    }

    #[inline(always)]
    fn play(board: &mut Board, step: Step, observer: &mut impl Observer) {
        let mut skipped = None;
        if Self::is_mid_turn(board) {
            transport::place(board, step, observer);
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
        let is_dead = match Self::settings(board).effect {
            // Bishops that all stand on one colour draw only in chess. In co-chess they pair, and can act on squares
            // of the other colour.
            Effect::None => fide::lacks_mating_pieces(board) || fide::has_only_like_bishops(board),
            // A lone king mates a lone overloaded king.
            Effect::Overload => {
                fide::lacks_mating_pieces(board) && (board.kind(Kind::King) & board.overloaded()).len() != 1
            }
            _ => fide::lacks_mating_pieces(board),
        };
        is_dead.then_some(Outcome::draw(Reason::InsufficientMaterial))
    }

    /// A lone king has no partner and so no effect. It can only check a king that is already overloaded, or be given a
    /// piece by an enemy that converts its own.
    fn lone_king_can_win(board: &Board, color: Color) -> bool {
        let (settings, theirs) = (Self::settings(board), board.color(!color) - board.kind(Kind::King));
        // A gift needs a pair and a third piece. The king pairs with a queen, or with a pawn that becomes one.
        let has_royal_pair = (theirs & (board.kind(Kind::Queen) | board.kind(Kind::Pawn))).any();
        let has_pair = Kind::ALL.into_iter().any(|kind| (theirs & board.kind(kind)).several());
        let can_give = has_royal_pair && theirs.several() || has_pair && theirs.len() > 2;
        settings.effect == Effect::Convert && settings.victims != Victims::Enemy && can_give
            || Self::inert(board) & board.kind(Kind::King) == board.pieces(!color, Kind::King)
    }

    fn validate_rights(board: &mut Board, en_passant: Option<Square>) {
        fide::drop_contradicted_castling(board);
        if let Some(square) = en_passant.filter(|&square| fide::could_have_skipped(board, square)) {
            Self::offer_en_passant(board, square);
        }
    }
}
