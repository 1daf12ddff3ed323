//! Whether the captures in a plan for stalemate can take place: each needs its two pieces on one square.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, attacks};
use dilaram_movegen::{Kind, Piece, Square};

use super::ring;
use crate::composed::distances::{Distances, kinds_of};
use crate::composed::nets::Moves;

/// Looking at this many of a piece's moves costs as much as placing a piece.
const MOVES_PER_EFFORT: u8 = 8;

/// How a piece gets to its final square, where it is a `kind`.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from: Square,
    pub to: Square,
    pub kind: Kind,
    pub moves: u8,
    /// The least number of captures that it needs, which is zero except for pawns.
    pub captures: u8,
}

pub struct Meetings<'a> {
    pub distances: &'a Distances,
    pub board: &'a Board,
    /// Those of both sides.
    pub journeys: &'a [Journey],
    /// The hunter's pieces that have no journey.
    pub idle: Bitboard,
    /// The moves that the journeys leave.
    pub spare: Moves,
}

/// One of the hunter's pieces that is given captures to make.
#[derive(Clone, Copy)]
struct Raid {
    from: Square,
    moves: u8,
    /// A bit for each of its moves that is a capture already.
    capturing: u32,
}

impl Meetings<'_> {
    /// Whether the victim's pawns that change files can find something to capture.
    pub fn pawns_find_prey(&self) -> bool {
        let is_victims = |journey: &&Journey| self.board.color(self.spare.victim).has(journey.from);
        self.journeys.iter().filter(|journey| journey.captures > 0).filter(is_victims).all(|pawn| {
            let targets = self.pawn_targets(pawn.from, pawn.moves + self.spare.victims);
            let reach =
                |from| self.distances.rings(self.board.piece_on(from), from, true)[ring(self.spare.hunters)];
            self.prey().into_iter().any(|from| (reach(from) & targets).any())
        })
    }

    /// Whether each of the victim's `doomed` pieces can come to a square on which some move of the hunter captures it.
    /// It answers yes when the `effort` runs out.
    pub fn can_capture(&self, doomed: Bitboard, effort: &mut u64) -> bool {
        let most = self.journeys.iter().map(|journey| journey.moves).max().unwrap_or(0) + self.spare.hunters;
        u32::from(most) >= u32::BITS || self.assign(doomed, self.spare, &mut ArrayVec::new(), effort)
    }

    fn assign(
        &self,
        doomed: Bitboard,
        spare: Moves,
        raids: &mut ArrayVec<Raid, 16>,
        effort: &mut u64,
    ) -> bool {
        if doomed.is_empty() || *effort == 0 {
            return true;
        }
        *effort -= 1;
        let mut resting = self.board.color(!spare.victim);
        for index in 0..raids.len() {
            resting -= Bitboard::of(raids[index].from);
            if self.assign_to(index, doomed, spare, raids, effort) {
                return true;
            }
        }
        for from in resting {
            let least = self.journey(from).map_or(0, |journey| journey.moves);
            for extra in u8::from(least == 0)..=spare.hunters {
                raids.push(Raid { from, moves: least + extra, capturing: 0 });
                let spare = Moves { hunters: spare.hunters - extra, ..spare };
                if self.assign_to(raids.len() - 1, doomed, spare, raids, effort) {
                    return true;
                }
                raids.pop();
            }
        }
        false
    }

    /// Gives the first of the `doomed` to one of the `raids`.
    fn assign_to(
        &self,
        index: usize,
        doomed: Bitboard,
        spare: Moves,
        raids: &mut ArrayVec<Raid, 16>,
        effort: &mut u64,
    ) -> bool {
        let (raid, from) = (raids[index], doomed.first());
        *effort = effort.saturating_sub((raid.moves / MOVES_PER_EFFORT).into());
        let rings =
            &self.distances.rings(self.board.piece_on(from), from, self.prey().any())[..=ring(spare.victims)];
        for made in (1..=raid.moves).rev().filter(|made| raid.capturing & 1 << made == 0) {
            let squares = self.captures_at(raid, made);
            let Some(moves) = rings.iter().position(|&ring| (ring & squares).any()) else { continue };
            raids[index].capturing = raid.capturing | 1 << made;
            let spare = Moves { victims: spare.victims - moves as u8, ..spare };
            if self.assign(doomed - Bitboard::of(from), spare, raids, effort) {
                return true;
            }
        }
        raids[index] = raid;
        false
    }

    /// Where a piece can capture with the last of the moves that it has `made`, and still end its journey in time.
    fn captures_at(&self, Raid { from, moves, .. }: Raid, made: u8) -> Bitboard {
        let piece = self.board.piece_on(from);
        let outward = |kind| {
            self.distances.rings_as(piece, from, kind, true)[ring(made)] - Bitboard::of(from).when(made == 1)
        };
        let Some(&Journey { to, kind, .. }) = self.journey(from) else {
            return match piece.kind() {
                Kind::Pawn => kinds_of(piece)[1..]
                    .iter()
                    .fold(self.pawn_targets(from, made), |all, &it| all | outward(it)),
                kind => outward(kind),
            };
        };
        // Every piece's move can be retraced, and a pawn that has captured takes only steps like the king's.
        let tracer = Piece::new(piece.color(), if kind == Kind::Pawn { Kind::King } else { kind });
        let back = self.distances.rings(tracer, to, true)[ring(moves - made)];
        match (piece.kind(), kind) {
            (_, Kind::Pawn) => self.pawn_targets(from, made) & back,
            (Kind::Pawn, _) => self.pawn_targets(from, made) | outward(kind) & back,
            _ => outward(kind) & back,
        }
    }

    /// Where the pawn on `from` can capture, before it promotes and within `moves`.
    fn pawn_targets(&self, from: Square, moves: u8) -> Bitboard {
        let pawn = self.board.piece_on(from);
        let walk = self.distances.rings_as(pawn, from, Kind::Pawn, true);
        moves
            .checked_sub(1)
            .map_or(Bitboard::EMPTY, |before| attacks::pawns(pawn.color(), walk[ring(before)]))
    }

    fn journey(&self, from: Square) -> Option<&Journey> {
        self.journeys.iter().find(|journey| journey.from == from)
    }

    /// The hunter's pieces that may be captured.
    fn prey(&self) -> Bitboard {
        self.idle - self.board.kind(Kind::King)
    }
}
