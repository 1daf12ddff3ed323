//! Move generation and game endings for the shatranj family, including the king's leap and baring.

use std::marker::PhantomData;

use super::checks_and_pins::ChecksAndPins;
use super::pawns::Pawns;
use super::{Definition, Rules, Selection, Sink};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::settings::{Baring, Leap, LeapCaptures, Promotion, Settings, Stalemate};
use crate::{Color, Kind, Outcome, Reason, Square, Step, attacks};

pub struct ShatranjFamily<D>(PhantomData<D>);

impl<D: Definition> Definition for ShatranjFamily<D> {
    const PRESET: Option<&'static Settings> = D::PRESET;
    const IS_MULTI_STEP: bool = D::IS_MULTI_STEP;
}

impl<D: Definition> ShatranjFamily<D> {
    #[inline(always)]
    fn can_leap(board: &Board, color: Color) -> bool {
        Self::settings(board).leap != Leap::None && board.has_leap(color)
    }

    #[inline(always)]
    fn leap_attacks(board: &Board, color: Color) -> bool {
        Self::can_leap(board, color) && Self::settings(board).leap_captures == LeapCaptures::Yes
    }

    /// The squares that `color`'s king would attack from `from`.
    #[inline(always)]
    fn king_attacks(board: &Board, color: Color, from: Square) -> Bitboard {
        if Self::leap_attacks(board, color) { attacks::leaping_king(from) } else { attacks::king(from) }
    }

    /// Where the king of the side to move could go if it were safe there.
    #[inline(always)]
    fn king_reach(board: &Board, king: Square) -> Bitboard {
        let us = board.side();
        let leaps_quietly = Self::can_leap(board, us) && !Self::leap_attacks(board, us);
        Self::king_attacks(board, us, king) | (attacks::knight(king) - board.occupied()).when(leaps_quietly)
    }

    /// What a pawn of the side to move becomes on `square`. `None` bars it from there.
    #[inline(always)]
    fn promotion(board: &Board, square: Square) -> Option<Kind> {
        if Self::settings(board).promotion == Promotion::Ferz {
            return Some(Kind::Queen);
        }
        let kind = Self::settings(board).army.piece_of_file(square.file());
        let at_start = if matches!(kind, Kind::Queen | Kind::King) { 1 } else { 2 };
        (board.pieces(board.side(), kind).len() < at_start).then_some(kind)
    }

    /// `color`'s pieces that attack `square` and cannot be blocked.
    #[inline(always)]
    fn leapers(board: &Board, color: Color, square: Square) -> Bitboard {
        board.color(color)
            & (attacks::pawn(!color, square) & board.kind(Kind::Pawn)
                | attacks::knight(square) & board.kind(Kind::Knight)
                | attacks::alfil(square) & board.kind(Kind::Bishop)
                | attacks::ferz(square) & board.kind(Kind::Queen)
                | Self::king_attacks(board, color, square) & board.kind(Kind::King))
    }

    /// The squares that the king of the side to move may not go to.
    #[inline(always)]
    fn attacked(board: &Board, king: Square) -> Bitboard {
        let (them, occupied) = (!board.side(), board.occupied() - Bitboard::of(king));
        attacks::pawns(them, board.pieces(them, Kind::Pawn))
            | Self::attacks_of_all(Kind::Knight, board.pieces(them, Kind::Knight), occupied)
            | Self::attacks_of_all(Kind::Bishop, board.pieces(them, Kind::Bishop), occupied)
            | Self::attacks_of_all(Kind::Queen, board.pieces(them, Kind::Queen), occupied)
            | Self::attacks_of_all(Kind::Rook, board.pieces(them, Kind::Rook), occupied)
            | Self::king_attacks(board, them, board.king(them))
    }

    #[inline(always)]
    fn take_leap_if_checked(board: &mut Board) {
        let side = board.side();
        if Self::settings(board).leap == Leap::UntilCheck
            && board.has_leap(side)
            && Self::in_check(board, side)
        {
            board.revoke(RightSet::leap(side));
        }
    }

    /// Judges a position in which a king is bare.
    fn baring_outcome(board: &Board) -> Option<Outcome> {
        let (us, them, settings) = (board.side(), !board.side(), Self::settings(board));
        let theirs = board.color(them) - board.kind(Kind::King);
        if board.color(us).several() {
            return settings.baring_loses().then_some(Outcome::win(us, Reason::BareKing));
        }
        if theirs.is_empty() {
            let plays_on = settings.bare_kings_play_on() && board.has_rights();
            return (!plays_on).then_some(Outcome::draw(Reason::InsufficientMaterial));
        }
        let has_lost = match settings.baring {
            Baring::None => false,
            Baring::Win => {
                let unguarded = theirs - Self::king_attacks(board, them, board.king(them));
                theirs.several() || (Self::king_attacks(board, us, board.king(us)) & unguarded).is_empty()
            }
            Baring::Medinese => true,
        };
        has_lost.then_some(Outcome::win(them, Reason::BareKing))
    }
}

impl<D: Definition> Rules for ShatranjFamily<D> {
    const IS_SHATRANJ_FAMILY: bool = true;

    #[inline(always)]
    fn attacks(kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
        match kind {
            Kind::Pawn => Bitboard::EMPTY,
            Kind::Knight => attacks::knight(from),
            Kind::Bishop => attacks::alfil(from),
            Kind::Rook => attacks::rook(from, occupied),
            Kind::Queen => attacks::ferz(from),
            Kind::King => attacks::king(from),
        }
    }

    #[inline(always)]
    fn attacks_of_all(kind: Kind, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
        match kind {
            Kind::Knight => attacks::knights(pieces),
            Kind::Bishop => attacks::diagonal_leapers(pieces, 2),
            Kind::Queen => attacks::diagonal_leapers(pieces, 1),
            _ => super::attacks_of_each::<Self>(kind, pieces, occupied),
        }
    }

    #[inline(always)]
    fn attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
        Self::leapers(board, Color::White, square)
            | Self::leapers(board, Color::Black, square)
            | attacks::rook(square, occupied) & board.kind(Kind::Rook)
    }

    #[inline(always)]
    fn in_check(board: &Board, color: Color) -> bool {
        let king = board.king(color);
        let rooks = attacks::rook(king, board.occupied()) & board.pieces(!color, Kind::Rook);
        (Self::leapers(board, !color, king) | rooks).any()
    }

    #[inline(always)]
    fn generate(board: &Board, selection: Selection, sink: &mut impl Sink) {
        let (us, them) = (board.side(), !board.side());
        let king = board.king(us);
        let snipers = attacks::rook_rays(king) & board.pieces(them, Kind::Rook);
        let checks_and_pins = ChecksAndPins::new(board, king, Self::leapers(board, them, king), snipers);
        let movers = board.color(us) & selection.origins;
        let targets = selection.targets(board.color(them)) - board.color(us);

        let promoting = movers & board.kind(Kind::Pawn) & Bitboard::rank_of(us, 6);
        let all = (movers & board.kind(Kind::Pawn)) - promoting;
        let pawns = Pawns { all, capturing: Bitboard::FULL, double_stepping: Bitboard::EMPTY };
        pawns.generate(board, &checks_and_pins, targets, sink);
        for from in promoting.when(selection.admits(true)) {
            for to in pawns.reach(board, from) & checks_and_pins.allowed(from) {
                if let Some(kind) = Self::promotion(board, to) {
                    sink.step(Step::new(from, to).promoting(kind));
                }
            }
        }

        // Only rooks pin, so a pinned alfil, ferz or knight cannot move at all.
        let (free, allowed) = (movers - checks_and_pins.pinned, targets & checks_and_pins.evasions);
        for from in free & board.kind(Kind::Bishop) {
            sink.piece_moves(from, attacks::alfil(from) & allowed);
        }
        for from in free & board.kind(Kind::Queen) {
            sink.piece_moves(from, attacks::ferz(from) & allowed);
        }
        for from in free & board.kind(Kind::Knight) {
            sink.piece_moves(from, attacks::knight(from) & allowed);
        }
        for from in movers & board.kind(Kind::Rook) {
            sink.piece_moves(
                from,
                attacks::rook(from, board.occupied()) & targets & checks_and_pins.allowed(from),
            );
        }

        let reach = (Self::king_reach(board, king) & targets).when(movers.has(king));
        if reach.any() {
            sink.piece_moves(king, reach - Self::attacked(board, king));
        }
    }

    #[inline(always)]
    fn play(board: &mut Board, step: Step, observer: &mut impl Observer) {
        let us = board.side();
        let mover = board.advance(step, observer);
        if Self::can_leap(board, us)
            && mover.kind() == Kind::King
            && attacks::knight(step.from()).has(step.to())
        {
            board.revoke(RightSet::leap(us));
        }
        board.pass();
        Self::take_leap_if_checked(board);
    }

    #[inline(always)]
    fn material_outcome(board: &Board) -> Option<Outcome> {
        let armed = board.color(Color::White).several() && board.color(Color::Black).several();
        if armed { None } else { Self::baring_outcome(board) }
    }

    fn lone_king_can_win(board: &Board, color: Color) -> bool {
        let theirs = board.color(!color) - board.kind(Kind::King);
        let pawns = theirs & board.kind(Kind::Pawn);
        let (has_leap, settings) = (Self::leap_attacks(board, color), Self::settings(board));
        match settings.stalemate {
            _ if settings.baring_loses() => false,
            // A king with its leap can capture everything and then stalemate. Without the leap, stalemate needs
            // enemy pieces that cannot move, and a single pawn blocks its king in only on an edge file.
            Stalemate::Loss => {
                has_leap
                    || (pawns & (Bitboard::A_FILE | Bitboard::H_FILE)).any()
                    || pawns.any() && theirs.several()
            }
            // Only the leap gives check, and it mates only a king that one of its own pieces blocks in.
            Stalemate::Draw => has_leap && theirs.any(),
            // The lone king wins by being stalemated.
            Stalemate::Win => theirs.any() || Self::leap_attacks(board, !color),
        }
    }

    fn validate_rights(board: &mut Board, _en_passant: Option<Square>) {
        Self::take_leap_if_checked(board);
    }
}
