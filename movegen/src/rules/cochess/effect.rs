//! What each effect does to the pieces on co-squares.
//!
//! Everything here is inlined, so a preset compiles only its own effect.

use super::king_threats;
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::rules::fide;
use crate::settings::{Effect, KingThreat, Settings, Victims};
use crate::{Kind, Piece, Step, attacks};

/// The moves that an effect may make illegal although chess allows them. Each is verified by playing it.
#[derive(Clone, Copy, Default)]
pub struct MovesToVerify {
    /// All moves of these pieces.
    pub movers: Bitboard,
    /// All moves to these squares.
    pub targets: Bitboard,
    /// All moves that affect one of these pieces.
    pub victims: Bitboard,
    /// The king's moves that affect one of these pieces.
    pub kings_victims: Bitboard,
    /// The squares on which a piece other than the king does not meet a threat to convert it, unless by an effect.
    pub futile_targets: Bitboard,
}

/// The pieces that a co-square of the side to move would act on.
#[inline(always)]
pub fn victims(settings: &Settings, board: &Board) -> Bitboard {
    let (us, kings) = (board.side(), board.kind(Kind::King));
    match (settings.effect, settings.victims) {
        (Effect::None, _) => Bitboard::EMPTY,
        // Enemies that are not overloaded, and friends that are.
        (Effect::Overload, _) => board.color(!us) ^ board.overloaded(),
        (_, Victims::Enemy) => board.color(!us) - kings,
        (_, Victims::Own) => board.color(us) - kings,
        (_, Victims::Both) => board.occupied() - kings,
    }
}

/// The victims that the mover can profit by. Losing a piece of its own neither gains material nor answers a check.
#[inline(always)]
pub fn useful_victims(settings: &Settings, board: &Board) -> Bitboard {
    let loses_own =
        matches!(settings.effect, Effect::Convert | Effect::Remove) && settings.victims != Victims::Enemy;
    victims(settings, board) - board.color(board.side()).when(loses_own)
}

/// Acts on `victims`, the pieces on the co-squares of `step`. Pieces to be transported are left waiting.
#[inline(always)]
pub fn apply(
    settings: &Settings,
    board: &mut Board,
    victims: Bitboard,
    step: Step,
    observer: &mut impl Observer,
) {
    match settings.effect {
        Effect::None => {}
        Effect::Convert => convert(board, victims, observer),
        Effect::Overload => overload(board, victims, promoting_victims(settings, board), step, observer),
        Effect::Transport => board.set_unfinished(victims, Bitboard::EMPTY),
        Effect::Remove => remove(board, victims, observer),
    }
}

#[inline(always)]
fn convert(board: &mut Board, victims: Bitboard, observer: &mut impl Observer) {
    for square in victims {
        let piece = board.piece_on(square);
        board.affect(square, Piece::new(!piece.color(), piece.kind()), square, observer);
        board.revoke(RightSet::resting_on(square));
    }
}

/// Overloads enemy pieces and restores friendly ones. A pawn that is restored on its last rank promotes.
#[inline(always)]
fn overload(
    board: &mut Board,
    victims: Bitboard,
    promoting: Bitboard,
    step: Step,
    observer: &mut impl Observer,
) {
    let us = board.side();
    for square in victims {
        let piece = board.piece_on(square);
        let after = match step.promotion() {
            _ if piece.color() != us => piece.overloaded(),
            Some(kind) if promoting.has(square) => Piece::new(us, kind),
            _ => Piece::new(us, piece.kind()),
        };
        board.affect(square, after, square, observer);
    }
}

#[inline(always)]
fn remove(board: &mut Board, victims: Bitboard, observer: &mut impl Observer) {
    for square in victims {
        board.remove(square, observer);
        board.revoke(RightSet::resting_on(square));
    }
    board.set_clock(0);
}

/// The victims that promote, to a kind that the move must name.
#[inline(always)]
pub fn promoting_victims(settings: &Settings, board: &Board) -> Bitboard {
    (board.pieces(board.side(), Kind::Pawn) & Bitboard::END_RANKS).when(settings.effect == Effect::Overload)
}

/// Whether the effect can gain material, so that the search treats it as it does a capture.
#[inline(always)]
pub fn is_noisy(settings: &Settings) -> bool {
    settings.effect != Effect::Transport
}

#[inline(always)]
pub fn moves_to_verify(settings: &Settings, board: &Board) -> MovesToVerify {
    let mut to_verify = match settings.king_threat {
        KingThreat::Check => king_threats::moves_to_verify(board),
        KingThreat::Immune => MovesToVerify::default(),
    };
    let (victims, king) = (victims(settings, board), board.king(board.side()));
    let has_threats = settings.king_threat == KingThreat::Check;
    match (settings.effect, settings.victims) {
        // These can lift a check on the mover's king, but never cause one.
        (Effect::None | Effect::Overload, _) | (Effect::Convert, Victims::Enemy) => {}
        // A piece may be lifted from a line to the king, or put down where it checks.
        (Effect::Transport, _) => to_verify.victims |= victims,
        // A piece that is given away may check the mover.
        (Effect::Convert, _) => {
            let accomplices =
                if has_threats { king_threats::potential_accomplices(board) } else { Bitboard::EMPTY };
            let neighbours = attacks::king(king) | attacks::knight(king);
            to_verify.kings_victims = victims & board.color(board.side());
            to_verify.victims |=
                to_verify.kings_victims & (neighbours | fide::snipers(board, king) | accomplices);
        }
        // A piece that is removed may have blocked a line to the king, or the path of a threat.
        (Effect::Remove, _) => {
            let mut blockers =
                if has_threats { king_threats::potential_blockers(board) } else { Bitboard::EMPTY };
            for sniper in fide::snipers(board, king) & board.color(!board.side()) {
                blockers |= attacks::between(king, sniper);
            }
            to_verify.kings_victims = victims;
            to_verify.victims |= victims & blockers;
        }
    }
    to_verify
}
