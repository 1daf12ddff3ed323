//! Legal move generation for chess and co-chess.
//!
//! Checks and pins decide most moves a bitboard at a time. A move is verified by playing it only if an effect
//! could make it legal or illegal.

use std::marker::PhantomData;

use super::effect::{self, MovesToVerify};
use super::{CoChess, pairs};
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::rights::Wing;
use crate::rules::checks_and_pins::ChecksAndPins;
use crate::rules::fide::{self, Castling};
use crate::rules::{Definition, Rules, Selection, Sink, Wanted};
use crate::settings::{Effect, Settings};
use crate::{Kind, Square, Step, attacks};

#[inline(always)]
pub fn moves<D: Definition>(board: &Board, selection: Selection, sink: &mut impl Sink) {
    let (settings, inert) = (CoChess::<D>::settings(board), CoChess::<D>::inert(board));
    let (to_verify, victims) =
        (effect::moves_to_verify(settings, board), effect::useful_victims(settings, board));
    let mut checks_and_pins = fide::checks_and_pins(board, inert);
    // A piece that is given away can stand in the way of a threat, so then any move may answer one.
    checks_and_pins.evasions -= to_verify.futile_targets.when(victims == effect::victims(settings, board));
    let mut generator = Generator::<D, _> {
        board,
        selection,
        movers: board.color(board.side()) & selection.origins,
        inert,
        victims,
        checks_and_pins,
        to_verify,
        sink,
        definition: PhantomData,
    };
    generator.pawns();
    generator.pieces_of_kind(Kind::Knight);
    generator.pieces_of_kind(Kind::Bishop);
    generator.pieces_of_kind(Kind::Rook);
    generator.pieces_of_kind(Kind::Queen);
    generator.king();
}

struct Generator<'a, D, S> {
    board: &'a Board,
    selection: Selection,
    movers: Bitboard,
    inert: Bitboard,
    /// Only those that the mover can profit by.
    victims: Bitboard,
    checks_and_pins: ChecksAndPins,
    to_verify: MovesToVerify,
    sink: &'a mut S,
    definition: PhantomData<D>,
}

impl<D: Definition, S: Sink> Generator<'_, D, S> {
    #[inline(always)]
    fn settings(&self) -> &'static Settings {
        CoChess::<D>::settings(self.board)
    }

    /// The `targets` that the piece on `from` can legally move to, found by playing each move.
    #[inline(always)]
    fn verified(&self, from: Square, targets: Bitboard) -> Bitboard {
        let mut legal = Bitboard::EMPTY;
        for to in targets {
            legal |= Bitboard::of(to).when(CoChess::<D>::is_legal(self.board, Step::new(from, to)));
        }
        legal
    }

    #[inline(always)]
    fn targets_to_verify(&self, from: Square) -> Bitboard {
        self.to_verify.targets | Bitboard::FULL.when(self.to_verify.movers.has(from))
    }

    #[inline(always)]
    fn promotions(&mut self, step: Step) {
        for kind in Kind::PROMOTIONS {
            self.sink.step(step.promoting(kind));
        }
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (board, us) = (self.board, self.board.side());
        let all = (self.movers & board.kind(Kind::Pawn)) - (self.inert & Bitboard::END_RANKS);
        let promoting = (all & Bitboard::rank_of(us, 6)) - self.inert;
        let attack_unverified = attacks::pawns(!us, self.to_verify.targets - Bitboard::END_RANKS);
        let one_by_one = promoting | all & (self.to_verify.movers | attack_unverified);
        let targets = self.selection.targets(board.color(!us));
        let pawns = fide::pawns(board, all - one_by_one, self.inert);
        pawns.generate(board, &self.checks_and_pins, targets, self.sink);

        for from in one_by_one {
            let promotes = promoting.has(from);
            let wanted = if promotes { self.selection.targets(Bitboard::FULL) } else { targets };
            let reach = pawns.reach(board, from) & self.checks_and_pins.allowed(from) & wanted;
            let unverified = reach & self.targets_to_verify(from);
            let legal = (reach - unverified) | self.verified(from, unverified);
            self.sink.piece_moves(from, legal.when(!promotes));
            for to in legal.when(promotes) {
                self.promotions(Step::new(from, to));
            }
        }

        if let Some(to) = board.en_passant().filter(|_| self.selection.admits(true)) {
            for from in fide::en_passant_capturers(board, to, self.inert) & self.movers {
                self.sink.piece_moves(from, self.verified(from, Bitboard::of(to)));
            }
        }
    }

    #[inline(always)]
    fn pieces_of_kind(&mut self, kind: Kind) {
        for from in self.movers & self.board.kind(kind) {
            self.piece_moves(kind, from, self.checks_and_pins.allowed(from));
        }
    }

    /// Generates a piece's ordinary moves; `allowed` are the targets that would be legal in chess.
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, from: Square, allowed: Bitboard) {
        let (board, us) = (self.board, self.board.side());
        let blocked = if self.inert.has(from) { board.occupied() } else { board.color(us) };
        let mut reach = fide::attacks(kind, from, board.occupied()) - blocked;
        let partners = pairs::partners(board, kind, from, self.inert);
        let acting_on = |victims: Bitboard| pairs::acting_squares(partners, victims - Bitboard::of(from));

        let is_plain = self.selection.wanted == Wanted::All && (reach - allowed).is_empty();
        let acting =
            if is_plain || self.victims.is_empty() { Bitboard::EMPTY } else { acting_on(self.victims) };
        reach &= self.selection.targets(board.color(!us) | acting.when(effect::is_noisy(self.settings())));

        let mut unverified = (acting - allowed) | allowed & self.targets_to_verify(from);
        let risky = self.to_verify.victims | self.to_verify.kings_victims.when(kind == Kind::King);
        if risky.any() {
            unverified |= acting_on(risky);
        }
        let mut legal = ((reach & allowed) - unverified) | self.verified(from, reach & unverified);

        let promoting = effect::promoting_victims(self.settings(), board);
        if promoting.any() {
            for to in legal & acting_on(promoting) {
                self.promotions(Step::new(from, to));
                legal -= Bitboard::of(to);
            }
        }
        self.sink.piece_moves(from, legal);
    }

    #[inline(always)]
    fn king(&mut self) {
        let (board, king) = (self.board, self.checks_and_pins.king);
        if !self.movers.has(king) || (attacks::king(king) - board.color(board.side())).is_empty() {
            return;
        }
        let attacked = fide::attacked(board, self.inert);
        self.piece_moves(Kind::King, king, !attacked);
        if !self.checks_and_pins.in_check() {
            for wing in Wing::ALL {
                if let Some(castling) = Castling::unobstructed(board, wing) {
                    self.castle(castling, attacked);
                }
            }
        }
    }

    #[inline(always)]
    fn castle(&mut self, castling: Castling, attacked: Bitboard) {
        let Castling { king, rook } = castling;
        if attacked.has(castling.crossed()) || self.inert.has(king.from()) || self.inert.has(rook.from()) {
            return;
        }
        let victims = match self.settings().effect {
            Effect::None => (!attacked.has(king.to())).then_some(Bitboard::EMPTY),
            _ => castling_victims::<D>(self.board, castling),
        };
        match victims.filter(|&victims| {
            self.selection.admits(effect::is_noisy(self.settings()) && (victims & self.victims).any())
        }) {
            Some(victims) if (victims & effect::promoting_victims(self.settings(), self.board)).any() => {
                self.promotions(king)
            }
            Some(_) => self.sink.step(king),
            None => {}
        }
    }
}

/// The pieces that a castling move acts on, or `None` if the effect or its threat forbids the move.
#[inline(never)]
fn castling_victims<D: Definition>(board: &Board, castling: Castling) -> Option<Bitboard> {
    let mut crossing = *board;
    crossing.advance(Step::new(castling.king.from(), castling.crossed()), &mut ());
    let legal = !CoChess::<D>::is_threatened(board, board.side())
        && !CoChess::<D>::in_check(&crossing, board.side())
        && CoChess::<D>::is_legal(board, castling.king);
    legal.then(|| CoChess::<D>::advance(&mut { *board }, castling.king, &mut ()))
}
