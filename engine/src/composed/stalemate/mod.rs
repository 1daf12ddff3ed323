//! Prunes lines in which too few moves are left to bring about a stalemate.
//!
//! In a stalemate the king has no flight square, and each of its pieces is captured, shut in or pinned. The planner
//! builds such a position piece by piece: it takes something that is still lacking, and tries every piece that
//! could supply it. Pieces travel on an empty board, so a plan can be found in vain but is never missed.

mod meetings;
mod stops;

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, Promotion, attacks};
use dilaram_movegen::{Kind, Piece, Square};

use self::meetings::{Journey, Meetings};
use self::stops::Stops;
use super::distances::{Distances, FARTHEST, kinds_of};
use super::nets::{Moves, steps_between};

/// Indices of the two sides.
const VICTIM: usize = 0;
const HUNTER: usize = 1;
/// A piece that has fewer ways to stop than this is seen to before the flights are.
const FEW_STOPS: u32 = 8;
/// The ways to stop a piece are counted no further than this.
const MANY_STOPS: u32 = 12;

/// A part of a final position, and what it asks of the rest.
#[derive(Clone, Copy, Default)]
struct Plan {
    /// By side: the pieces that have no fate yet, on their present squares.
    free: [Bitboard; 2],
    /// The victim's pieces that are to be captured, on their present squares.
    captured: Bitboard,
    /// By side: the moves that are not spent yet.
    moves: [u8; 2],
    /// By side: the captures that its pawns need in order to change files.
    pawn_captures: [u8; 2],
    /// By side: the final squares so far.
    taken: [Bitboard; 2],
    /// What the hunter's pieces guard that nothing can block.
    guarded: Bitboard,
    /// The final squares of the hunter's pieces that slide like a rook, and like a bishop.
    sliders: [Bitboard; 2],
    must_be_empty: Bitboard,
    must_be_filled: Bitboard,
    must_be_victims: Bitboard,
    must_not_be_hunters: Bitboard,
}

pub struct Planner<'a> {
    distances: &'a Distances,
    board: &'a Board,
    moves: Moves,
    /// Where the victim's king ends.
    king: Square,
    journeys: ArrayVec<Journey, 32>,
    /// The placements that may still be tried. When none are left, every plan is taken to be possible.
    pub effort: u64,
}

impl<'a> Planner<'a> {
    pub fn new(distances: &'a Distances, board: &'a Board, moves: Moves, effort: u64) -> Self {
        Self { distances, board, moves, king: board.king(moves.victim), journeys: ArrayVec::new(), effort }
    }

    /// Drops from `squares` those that come before the first on which the king could be stalemated.
    pub fn stalemating_squares(&mut self, mut squares: Bitboard) -> Bitboard {
        // A capture en passant meets its prey on a square that the prey has already passed.
        if self.board.en_passant().is_some() {
            return squares;
        }
        while squares.any() && !self.has_plan(squares.first()) {
            squares -= Bitboard::of(squares.first());
        }
        squares
    }

    fn has_plan(&mut self, king: Square) -> bool {
        let (board, Moves { victim, victims, hunters }) = (self.board, self.moves);
        let from = board.king(victim);
        let [victims, hunters] = [(victim, victims), (!victim, hunters)]
            .map(|(color, moves)| if moves == 0 { 0 } else { moves + self.distances.shortcut(board, color) });
        let Some(victims) = victims.checked_sub(steps_between(from, king)) else { return false };
        self.king = king;
        self.complete(&Plan {
            free: [board.color(victim) - Bitboard::of(from), board.color(!victim)],
            moves: [victims, hunters],
            taken: [Bitboard::of(king), Bitboard::EMPTY],
            ..Plan::default()
        })
    }

    /// Whether `plan` is part of some stalemate that is within reach.
    fn complete(&mut self, plan: &Plan) -> bool {
        if self.effort == 0 {
            return true;
        }
        let (king, occupied) = (self.king, plan.occupied());
        if let Some(square) = (plan.must_be_victims - plan.taken[VICTIM]).into_iter().next() {
            return self.place_victim(plan, Bitboard::of(square));
        }
        if let Some(square) = (plan.must_be_filled - occupied).into_iter().next() {
            return self.fill(plan, Bitboard::of(square));
        }
        let attackers = |square| {
            let [straight, diagonal] = plan.lines(square);
            straight & plan.sliders[0] | diagonal & plan.sliders[1]
        };
        if let Some(checker) = attackers(king).into_iter().next() {
            return self.fill(plan, attacks::between(king, checker));
        }
        let (doomed, hardest) = self.survey(plan);
        if doomed.any() {
            return self.capture(plan, doomed);
        }
        let flights = self.distances.around(king) - plan.taken[VICTIM] - plan.guarded;
        let must_stop_one = (plan.free[VICTIM] | plan.captured).len() > self.moves.hunters.into();
        let flight = flights.into_iter().find(|&flight| attackers(flight).is_empty());
        match (flight, hardest) {
            (_, Some((count, from))) if flight.is_none() || count < FEW_STOPS && must_stop_one => {
                self.dispose(plan, from)
            }
            (Some(flight), _) => self.guard(plan, flight) || self.place_victim(plan, Bitboard::of(flight)),
            _ => u32::from(plan.pawn_captures[HUNTER]) <= plan.captured.len() && self.can_meet(plan),
        }
    }

    /// The victim's free pieces that can stop nowhere, and of the others the one with the fewest ways to, with their
    /// number.
    fn survey(&self, plan: &Plan) -> (Bitboard, Option<(u32, Square)>) {
        let (stops, mut doomed, mut hardest) = (Stops::new(self, plan), Bitboard::EMPTY, None);
        for from in plan.free[VICTIM] {
            let (fewest, mut count) = (hardest.map_or(MANY_STOPS, |(count, _)| count), 0);
            for &kind in kinds_of(self.board.piece_on(from)) {
                if count < fewest {
                    count += stops.squares(from, kind, fewest - count).len();
                }
            }
            if count == 0 {
                doomed |= Bitboard::of(from);
            } else if count < fewest || hardest.is_none() {
                hardest = Some((count.min(fewest), from));
            }
        }
        (doomed, hardest)
    }

    /// Has the victim's piece on `from` captured, or stopped anywhere.
    fn dispose(&mut self, plan: &Plan, from: Square) -> bool {
        if self.capture(plan, Bitboard::of(from)) {
            return true;
        }
        let (stops, mut squares) = (Stops::new(self, plan), [Bitboard::EMPTY; 6]);
        for &kind in kinds_of(self.board.piece_on(from)) {
            squares[kind as usize] = stops.squares(from, kind, u32::MAX);
        }
        self.place(plan, VICTIM, Bitboard::of(from), |kind| squares[kind as usize], Self::stop)
    }

    fn capture(&mut self, plan: &Plan, pieces: Bitboard) -> bool {
        let mut next = Plan { captured: plan.captured | pieces, ..*plan };
        next.free[VICTIM] -= pieces;
        next.captured.len() <= self.moves.hunters.into() && self.can_meet(&next) && self.complete(&next)
    }

    fn can_meet(&mut self, plan: &Plan) -> bool {
        let [victims, hunters] = plan.moves;
        let spare = Moves { victims, hunters, ..self.moves };
        let (distances, board, journeys, idle) =
            (self.distances, self.board, &self.journeys, plan.free[HUNTER]);
        let meetings = Meetings { distances, board, journeys, idle, spare };
        meetings.pawns_find_prey() && meetings.can_capture(plan.captured, &mut self.effort)
    }

    /// Puts a piece of either side on one of `squares`.
    fn fill(&mut self, plan: &Plan, squares: Bitboard) -> bool {
        self.place(plan, HUNTER, plan.free[HUNTER], |_| squares, |this, next, _, _| this.complete(next))
            || self.place_victim(plan, squares)
    }

    fn place_victim(&mut self, plan: &Plan, squares: Bitboard) -> bool {
        self.place(plan, VICTIM, plan.free[VICTIM], |_| squares, Self::stop)
    }

    /// Lets one more of the hunter's pieces attack `flight`.
    fn guard(&mut self, plan: &Plan, flight: Square) -> bool {
        let (distances, board, victim, occupied) =
            (self.distances, self.board, self.moves.victim, plan.occupied());
        let posts = |kind| {
            let [straight, diagonal] = distances.slides(kind);
            attacks::rook(flight, occupied).when(straight)
                | attacks::bishop(flight, occupied).when(diagonal)
                | distances.nearest(Piece::new(victim, kind), flight, distances.has_leap(board, !victim))
        };
        self.place(plan, HUNTER, plan.free[HUNTER], posts, |this, next, kind, to| {
            next.must_be_empty |= attacks::between(to, flight).when(distances.slides(kind) != [false; 2]);
            (next.must_be_empty & (next.must_be_filled | next.must_be_victims)).is_empty()
                && this.complete(next)
        })
    }

    /// Sees to it that the victim's piece that has been put on `square` has no move.
    fn stop(&mut self, plan: &mut Plan, kind: Kind, square: Square) -> bool {
        let (victim, mut shut) = (self.moves.victim, *plan);
        if kind != Kind::Pawn {
            shut.must_be_victims |= self.distances.nearest(Piece::new(victim, kind), square, false);
        } else {
            let front = Bitboard::of(square).shifted(victim.for_white(8));
            if (front & self.waiting_ranks()).is_empty() {
                shut.must_be_filled |= front;
                shut.must_not_be_hunters |= attacks::pawn(victim, square);
            }
        }
        let lacking = shut.must_be_victims - shut.taken[VICTIM];
        let is_possible = (lacking & (shut.taken[HUNTER] | shut.must_be_empty)
            | shut.must_be_filled & shut.must_be_empty
            | shut.must_not_be_hunters & shut.taken[HUNTER])
            .is_empty()
            && lacking.len() <= shut.free[VICTIM].len()
            && (lacking - shut.free[VICTIM]).len() <= shut.moves[VICTIM].into();
        is_possible && self.complete(&shut) || self.pin(plan, kind, square)
    }

    /// Where pawns promote by file, one may have to wait before the last rank.
    fn waiting_ranks(&self) -> Bitboard {
        Bitboard::END_RANKS.when(self.board.settings().promotion == Promotion::File)
    }

    fn pin(&mut self, plan: &mut Plan, kind: Kind, square: Square) -> bool {
        let (distances, king, occupied) = (self.distances, self.king, plan.occupied());
        let lines = plan.lines(king);
        // A piece that slides along the line can always capture the one that pins it.
        let Some(line) = (0..2).find(|&line| lines[line].has(square) && !distances.slides(kind)[line]) else {
            return false;
        };
        let past = occupied - Bitboard::of(square);
        let beyond = [attacks::rook, attacks::bishop][line](king, past) - lines[line];
        let go_on = |this: &mut Self, plan: &Plan, pinner| {
            let must_be_empty = plan.must_be_empty | (attacks::between(king, pinner) - Bitboard::of(square));
            (must_be_empty & (plan.must_be_filled | plan.must_be_victims)).is_empty()
                && this.complete(&Plan { must_be_empty, ..*plan })
        };
        let posts = |kind| beyond.when(distances.slides(kind)[line]);
        (beyond & plan.sliders[line]).into_iter().any(|pinner| go_on(self, plan, pinner))
            || self.place(plan, HUNTER, plan.free[HUNTER], posts, |this, next, _, to| go_on(this, next, to))
    }

    /// Tries each of `pieces` on each of the squares that `wanted` gives for its kind, until `go_on` succeeds.
    fn place(
        &mut self,
        plan: &Plan,
        side: usize,
        pieces: Bitboard,
        wanted: impl Fn(Kind) -> Bitboard,
        go_on: impl Fn(&mut Self, &mut Plan, Kind, Square) -> bool,
    ) -> bool {
        let (distances, most) = (self.distances, ring(plan.moves[side]));
        let barred = plan.occupied()
            | plan.must_be_empty
            | (plan.must_be_victims | plan.must_not_be_hunters).when(side == HUNTER);
        for from in pieces {
            let piece = self.board.piece_on(from);
            for &kind in kinds_of(piece) {
                let [all, straight] =
                    [true, false].map(|captures| distances.rings_as(piece, from, kind, captures));
                if all[most].is_empty() {
                    continue;
                }
                let checking = distances.nearest(Piece::new(self.moves.victim, kind), self.king, false);
                let squares = (wanted(kind) & all[most]) - barred - checking.when(side == HUNTER);
                for to in squares {
                    let [least, peaceful] =
                        [all, straight].map(|rings| rings.iter().take_while(|ring| !ring.has(to)).count());
                    let files = if kind == Kind::Pawn { from.file().abs_diff(to.file()) } else { 1 };
                    let ways = [(peaceful, 0, peaceful <= most), (least, files, least < peaceful)];
                    for (moves, captures, _) in ways.into_iter().filter(|way| way.2) {
                        let journey = Journey { from, to, kind, moves: moves as u8, captures };
                        let Some(mut next) = self.extended(plan, side, journey) else { continue };
                        self.effort = self.effort.saturating_sub(1);
                        self.journeys.push(journey);
                        let is_found = self.effort == 0 || go_on(self, &mut next, kind, to);
                        self.journeys.pop();
                        if is_found {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    /// Returns `None` if the pawns would have too little to capture.
    #[inline(always)]
    fn extended(&self, plan: &Plan, side: usize, journey: Journey) -> Option<Plan> {
        let (Journey { from, to, kind, .. }, mut next, hunter) = (journey, *plan, !self.moves.victim);
        next.free[side] -= Bitboard::of(from);
        next.taken[side] |= Bitboard::of(to);
        next.moves[side] -= journey.moves;
        next.pawn_captures[side] += journey.captures;
        if side == HUNTER {
            let has_leap = self.distances.has_leap(self.board, hunter);
            next.guarded |= self.distances.nearest(Piece::new(hunter, kind), to, has_leap);
            for (sliders, slides) in next.sliders.iter_mut().zip(self.distances.slides(kind)) {
                *sliders |= Bitboard::of(to).when(slides);
            }
        }
        let prey = [next.free[HUNTER] - self.board.kind(Kind::King), next.free[VICTIM] | next.captured];
        let has_prey = |side: usize| {
            next.pawn_captures[side] == 0 || u32::from(next.pawn_captures[side]) <= prey[side].len()
        };
        (has_prey(VICTIM) && has_prey(HUNTER)).then_some(next)
    }
}

impl Plan {
    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.taken[VICTIM] | self.taken[HUNTER]
    }

    /// What a rook and a bishop on `from` would attack.
    #[inline(always)]
    fn lines(&self, from: Square) -> [Bitboard; 2] {
        [attacks::rook(from, self.occupied()), attacks::bishop(from, self.occupied())]
    }
}

/// The index of the ring of squares that are within `moves`.
#[inline(always)]
fn ring(moves: u8) -> usize {
    usize::from(moves).min(FARTHEST)
}
