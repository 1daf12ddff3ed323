//! Legal moves of co-chess. Pins and checks settle most moves a set at a time, as in chess. Only those
//! that an effect could make legal or illegal are tried one by one.

use std::marker::PhantomData;

use super::{CoChess, Doubts, Effect, pairs};
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::rights::Wing;
use crate::rules::fide::{self, Castling};
use crate::rules::restraints::Restraints;
use crate::rules::{Rules, Selection, Sink, Wanted};
use crate::{Family, Kind, Square, Step, attacks};

#[inline(always)]
pub fn moves<E: Effect>(board: &Board, selection: Selection, sink: &mut impl Sink) {
    let inert = CoChess::<E>::inert(board);
    let mut generator = Generator::<E, _> {
        board,
        selection,
        movers: board.color(board.side()) & selection.origins,
        inert,
        victims: E::victims(board),
        restraints: fide::restraints(board, inert),
        doubts: E::doubts(board),
        sink,
        effect: PhantomData,
    };
    generator.pawns();
    generator.officers(Kind::Knight);
    generator.officers(Kind::Bishop);
    generator.officers(Kind::Rook);
    generator.officers(Kind::Queen);
    generator.king();
}

struct Generator<'a, E, S> {
    board: &'a Board,
    selection: Selection,
    movers: Bitboard,
    inert: Bitboard,
    victims: Bitboard,
    restraints: Restraints,
    doubts: Doubts,
    sink: &'a mut S,
    effect: PhantomData<E>,
}

impl<E: Effect, S: Sink> Generator<'_, E, S> {
    /// Those of the moves from `from` to `targets` that survive a trial.
    #[inline(always)]
    fn tried(&self, from: Square, targets: Bitboard) -> Bitboard {
        let mut legal = Bitboard::EMPTY;
        for to in targets {
            legal |= Bitboard::of(to).when(CoChess::<E>::is_legal(self.board, Step::new(from, to)));
        }
        legal
    }

    #[inline(always)]
    fn doubted_targets(&self, from: Square) -> Bitboard {
        self.doubts.targets | Bitboard::FULL.when(self.doubts.movers.has(from))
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
        let near_doubt = attacks::pawns(!us, self.doubts.targets - Bitboard::END_RANKS);
        let singly = promoting | all & (self.doubts.movers | near_doubt);
        let targets = self.selection.targets(board.color(!us));
        let pawns = fide::pawns(board, all - singly, self.inert);
        pawns.generate(board, &self.restraints, targets, self.sink);

        for from in singly {
            let promotes = promoting.has(from);
            let wanted = if promotes { self.selection.targets(Bitboard::FULL) } else { targets };
            let reach = pawns.reach(board, from) & self.restraints.allowed(from) & wanted;
            let doubted = reach & self.doubted_targets(from);
            let legal = (reach - doubted) | self.tried(from, doubted);
            self.sink.piece_moves(from, legal.when(!promotes));
            for to in legal.when(promotes) {
                self.promotions(Step::new(from, to));
            }
        }

        if let Some(to) = board.en_passant().filter(|_| self.selection.admits(true)) {
            for from in fide::en_passant_capturers(board, to, self.inert) & self.movers {
                self.sink.piece_moves(from, self.tried(from, Bitboard::of(to)));
            }
        }
    }

    #[inline(always)]
    fn officers(&mut self, kind: Kind) {
        for from in self.movers & self.board.kind(kind) {
            self.piece_moves(kind, from, self.restraints.allowed(from));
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
        reach &= self.selection.targets(board.color(!us) | acting.when(E::IS_NOISY));

        let mut doubted = (acting - allowed) | allowed & self.doubted_targets(from);
        if self.doubts.victims.any() {
            doubted |= acting_on(self.doubts.victims);
        }
        let mut legal = ((reach & allowed) - doubted) | self.tried(from, reach & doubted);

        if E::promoting_victims(board).any() {
            for to in legal & acting_on(E::promoting_victims(board)) {
                self.promotions(Step::new(from, to));
                legal -= Bitboard::of(to);
            }
        }
        self.sink.piece_moves(from, legal);
    }

    #[inline(always)]
    fn king(&mut self) {
        let (board, king) = (self.board, self.restraints.king);
        if !self.movers.has(king) || (attacks::king(king) - board.color(board.side())).is_empty() {
            return;
        }
        let guarded = fide::guarded(board, self.inert);
        self.piece_moves(Kind::King, king, !guarded);
        if !self.restraints.in_check() {
            for wing in Wing::ALL {
                if let Some(castling) = Castling::unobstructed(board, wing) {
                    self.castle(castling, guarded);
                }
            }
        }
    }

    #[inline(always)]
    fn castle(&mut self, castling: Castling, guarded: Bitboard) {
        let Castling { king, rook } = castling;
        if guarded.has(castling.crossed()) || self.inert.has(king.from()) || self.inert.has(rook.from()) {
            return;
        }
        let victims = match E::INFO.family {
            Family::CoChess => castling_victims::<E>(self.board, castling),
            _ => (!guarded.has(king.to())).then_some(Bitboard::EMPTY),
        };
        match victims.filter(|victims| self.selection.admits(E::IS_NOISY && victims.any())) {
            Some(victims) if (victims & E::promoting_victims(self.board)).any() => self.promotions(king),
            Some(_) => self.sink.step(king),
            None => {}
        }
    }
}

/// The pieces that a castling move acts on, or `None` if the effect or its threat forbids the move.
#[inline(never)]
fn castling_victims<E: Effect>(board: &Board, castling: Castling) -> Option<Bitboard> {
    let mut crossing = *board;
    crossing.advance(Step::new(castling.king.from(), castling.crossed()), &mut ());
    let legal = !E::is_threatened(board, board.side())
        && !CoChess::<E>::in_check(&crossing, board.side())
        && CoChess::<E>::is_legal(board, castling.king);
    legal.then(|| CoChess::<E>::advance(&mut { *board }, castling.king, &mut ()))
}
