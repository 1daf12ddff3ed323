//! Move generation and game endings for the shatranj family, including the king's leap and baring.

use std::marker::PhantomData;

use super::checks_and_pins::ChecksAndPins;
use super::pawns::Pawns;
use super::{Info, Rights, Rules, Selection, Sink};
use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::{Color, Kind, Outcome, Reason, Square, Step, attacks};

/// The rules that differ within the family. [`Info::rights`] says whether kings have the leap.
pub trait FamilyMember: 'static {
    const INFO: &'static Info;
    const CHECK_TAKES_LEAP: bool = false;

    /// What a pawn of the side to move becomes on `square`; `None` bars it from there.
    #[inline(always)]
    fn promotion(_board: &Board, _square: Square) -> Option<Kind> {
        Some(Kind::Queen)
    }
}

pub struct ShatranjFamily<C>(PhantomData<C>);

impl<C: FamilyMember> ShatranjFamily<C> {
    #[inline(always)]
    fn can_leap(board: &Board, color: Color) -> bool {
        C::INFO.rights == Rights::Leap && board.has_leap(color)
    }

    /// Where `color`'s king could go from `from`.
    #[inline(always)]
    fn king_reach(board: &Board, color: Color, from: Square) -> Bitboard {
        if Self::can_leap(board, color) { attacks::leaping_king(from) } else { attacks::king(from) }
    }

    /// `color`'s pieces that attack `square` and cannot be blocked.
    #[inline(always)]
    fn leapers(board: &Board, color: Color, square: Square) -> Bitboard {
        board.color(color)
            & (attacks::pawn(!color, square) & board.kind(Kind::Pawn)
                | attacks::knight(square) & board.kind(Kind::Knight)
                | attacks::alfil(square) & board.kind(Kind::Bishop)
                | attacks::ferz(square) & board.kind(Kind::Queen)
                | Self::king_reach(board, color, square) & board.kind(Kind::King))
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
            | Self::king_reach(board, them, board.king(them))
    }

    #[inline(always)]
    fn take_leap_if_checked(board: &mut Board) {
        let side = board.side();
        if C::CHECK_TAKES_LEAP && board.has_leap(side) && Self::in_check(board, side) {
            board.revoke(RightSet::leap(side));
        }
    }

    /// Judges a position in which a king is bare.
    fn baring_outcome(board: &Board) -> Option<Outcome> {
        let (us, them) = (board.side(), !board.side());
        let theirs = board.color(them) - board.kind(Kind::King);
        if board.color(us).several() {
            return C::INFO.baring_loses.then_some(Outcome::win(us, Reason::BareKing));
        }
        if theirs.is_empty() {
            // A king that has its leap can stalemate the other in a corner.
            let has_leap = Self::can_leap(board, us) || Self::can_leap(board, them);
            let can_be_won = has_leap && C::INFO.stalemate_loses && !C::INFO.baring_loses;
            return (!can_be_won).then_some(Outcome::draw(Reason::InsufficientMaterial));
        }
        let unguarded = theirs - Self::king_reach(board, them, board.king(them));
        let can_bare_too =
            !theirs.several() && (Self::king_reach(board, us, board.king(us)) & unguarded).any();
        (C::INFO.baring_loses && !can_bare_too).then_some(Outcome::win(them, Reason::BareKing))
    }
}

impl<C: FamilyMember> Rules for ShatranjFamily<C> {
    const INFO: &'static Info = C::INFO;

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
                if let Some(kind) = C::promotion(board, to) {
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

        let reach = (Self::king_reach(board, us, king) & targets).when(movers.has(king));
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
        // A king with its leap can capture everything and then stalemate. Without the leap, stalemate needs
        // enemy pieces that cannot move, and a single pawn blocks its king in only on an edge file.
        let can_stalemate =
            (pawns & (Bitboard::A_FILE | Bitboard::H_FILE)).any() || pawns.any() && theirs.several();
        !C::INFO.baring_loses && (Self::can_leap(board, color) || can_stalemate)
    }

    fn validate_rights(board: &mut Board, _en_passant: Option<Square>) {
        Self::take_leap_if_checked(board);
    }
}
