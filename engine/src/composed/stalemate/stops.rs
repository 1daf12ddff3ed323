//! A quick look at where each of the victim's pieces could end without a move. It may find too many squares, but
//! never too few.

use dilaram_movegen::internal::{Bitboard, attacks};
use dilaram_movegen::{Kind, Piece, Square};

use super::{HUNTER, Plan, Planner, VICTIM, ring};
use crate::composed::distances::{FARTHEST, kinds_of};

pub struct Stops<'a> {
    planner: &'a Planner<'a>,
    plan: &'a Plan,
    /// By the number of moves: the squares that at least one of the victim's free pieces reaches, and at least two.
    reach: [[Bitboard; 2]; FARTHEST + 1],
    /// The squares on which the hunter has a piece, or could put one.
    hunters: Bitboard,
    /// Where a piece could be pinned as by a rook, and as by a bishop.
    pins: [Bitboard; 2],
}

impl<'a> Stops<'a> {
    pub fn new(planner: &'a Planner<'a>, plan: &'a Plan) -> Self {
        let Planner { distances, board, king, .. } = *planner;
        let mut reach = [[Bitboard::EMPTY; 2]; FARTHEST + 1];
        for from in plan.free[VICTIM] {
            let rings = &distances.rings(board.piece_on(from), from, true)[..=ring(plan.moves[VICTIM])];
            for ([once, twice], &squares) in reach.iter_mut().zip(rings) {
                *twice |= *once & squares;
                *once |= squares;
            }
        }
        let (mut hunters, mut sliders) = (plan.taken[HUNTER], plan.sliders);
        for from in plan.free[HUNTER] {
            let piece = board.piece_on(from);
            for &kind in kinds_of(piece) {
                let squares = distances.rings_as(piece, from, kind, true)[ring(plan.moves[HUNTER])];
                hunters |= squares;
                for (sliders, slides) in sliders.iter_mut().zip(distances.slides(kind)) {
                    *sliders |= squares.when(slides);
                }
            }
        }
        let lines = plan.lines(king);
        let pins = [0, 1].map(|line| {
            let pinners = (lines[line] & sliders[line]).into_iter();
            pinners.fold(Bitboard::EMPTY, |all, pinner| all | attacks::between(king, pinner))
        });
        Self { planner, plan, reach, hunters, pins }
    }

    /// The squares on which the piece on `from` could stop as a `kind`. It looks no further once it has `enough`.
    pub fn squares(&self, from: Square, kind: Kind, enough: u32) -> Bitboard {
        let (&Planner { distances, board, .. }, plan) = (self.planner, self.plan);
        let (piece, moves) = (board.piece_on(from), plan.moves[VICTIM]);
        let (rings, own) = (distances.rings_as(piece, from, kind, true), distances.rings(piece, from, true));
        let (open, others) =
            (!(plan.occupied() | plan.must_be_empty), plan.free[VICTIM] - Bitboard::of(from));
        let [straight, diagonal] = distances.slides(kind);
        let mut found =
            rings[ring(moves)] & open & (self.pins[0].when(!straight) | self.pins[1].when(!diagonal));

        let (mut count, mut seen, helpers) = (found.len(), found | !open, others.len());
        for (made, &squares) in (0..=moves).zip(rings) {
            let (new, left) = (squares - seen, moves - made);
            if new.is_empty() {
                continue;
            }
            seen |= new;
            let [once, twice] = self.reach[ring(left)];
            let walls = plan.taken[VICTIM] | (twice | (once - own[ring(left)])) & open;
            if kind == Kind::Pawn {
                let fronts = walls | self.hunters | self.planner.waiting_ranks();
                found |= new & fronts.shifted(piece.color().for_white(-8));
                continue;
            }
            for to in new - self.next_to(kind, !walls) {
                let lacking =
                    distances.nearest(Piece::new(piece.color(), kind), to, false) - plan.taken[VICTIM];
                if lacking.len() <= helpers && (lacking - others).len() <= left.into() {
                    found |= Bitboard::of(to);
                    count += 1;
                    if count >= enough {
                        return found;
                    }
                }
            }
        }
        found
    }

    /// The squares from which a `kind` attacks one of `squares`, even on a full board.
    #[inline(always)]
    fn next_to(&self, kind: Kind, squares: Bitboard) -> Bitboard {
        let sideways = (squares - Bitboard::A_FILE).shifted(-1) | (squares - Bitboard::H_FILE).shifted(1);
        let straight = sideways | Bitboard(squares.0 << 8 | squares.0 >> 8);
        match (kind, self.planner.distances.slides(kind)) {
            (Kind::Knight, _) => attacks::knights(squares),
            (Kind::Rook, _) => straight,
            (Kind::Bishop, [_, false]) => attacks::diagonal_leapers(squares, 2),
            (_, [is_queen, _]) => attacks::diagonal_leapers(squares, 1) | straight.when(is_queen),
        }
    }
}
