//! Prunes lines in which too few moves are left to weave a mating net.
//!
//! Wherever the victim's king ends, the hunter must guard each square around it that the victim does not block,
//! and give check if the goal is mate. The two sides are looked at apart, each on an empty board, so the test
//! can pass in vain but never fails wrongly.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, StepList};
use dilaram_movegen::{Color, Square};

use super::distances::{Distances, FARTHEST};
use super::guards::{Guards, Hunter, PREY, Zone, squares_of, zone};

/// More blocks than this are not matched with pieces one to one.
const MOST_MATCHED: u32 = 4;

/// The moves that each side has left.
#[derive(Clone, Copy)]
pub struct Moves {
    pub victim: Color,
    pub victims: u8,
    pub hunters: u8,
}

pub struct Nets<'a> {
    distances: &'a Distances,
    guards: Guards,
}

/// The victim's pieces other than its king.
struct Blockers<'a> {
    distances: &'a Distances,
    board: &'a Board,
    pieces: Bitboard,
    /// The squares that some piece reaches in up to 1, 2 and 3 moves, if pawns may capture and if they may not.
    reach: [[Bitboard; 3]; 2],
}

impl<'a> Nets<'a> {
    pub fn new(distances: &'a Distances, bytes: usize) -> Self {
        Self { distances, guards: Guards::new(bytes) }
    }

    /// Those of `squares` on which the victim's king could still be mated.
    pub fn mating_squares(&mut self, board: &Board, moves: Moves, squares: Bitboard) -> Bitboard {
        let (distances, king) = (self.distances, board.king(moves.victim));
        let left = moves.victims + distances.shortcut(board, moves.victim);
        let near = distances.rings(board.piece_on(king), king, true)[usize::from(left).min(FARTHEST)];
        let squares = squares & near & distances.mating_squares;
        let Some(hunter) = Hunter::new(distances, board, !moves.victim, moves.hunters) else {
            return squares;
        };

        let (mut blockers, mut possible) = (None, Bitboard::EMPTY);
        for square in squares {
            let spare = left - steps_between(king, square);
            let blocked = zone(board.color(moves.victim) - Bitboard::of(king), square) | PREY;
            let can_block = |&needed: &Zone| {
                needed & !blocked == 0
                    || count(needed & !blocked) <= spare
                        && blockers
                            .get_or_insert_with(|| Blockers::new(distances, board, moves.victim))
                            .can_block(needed, square, spare)
            };
            possible |=
                Bitboard::of(square).when(self.guards.needs(distances, hunter, square).iter().any(can_block));
        }
        possible
    }

    /// Drops the victim's steps that leave too few moves for any net on one of `squares`.
    pub fn keep_useful_steps(
        &mut self,
        board: &Board,
        moves: Moves,
        squares: Bitboard,
        steps: &mut StepList,
    ) {
        let (distances, king) = (self.distances, board.king(moves.victim));
        let hunter = Hunter::new(distances, board, !moves.victim, moves.hunters);
        let Some(hunter) = hunter.filter(|_| distances.shortcut(board, moves.victim) == 0) else { return };
        if moves.victims == 1 {
            let needs = self.guards.needs(distances, hunter, king);
            let needs: ArrayVec<Zone, 32> = needs.iter().copied().filter(|_| squares.has(king)).collect();
            return steps.retain(|step| {
                let pieces =
                    (board.color(moves.victim) - Bitboard::of(step.from())) | Bitboard::of(step.to());
                match step.from() == king {
                    true => squares.has(step.to()),
                    false => needs.iter().any(|needed| needed & !(zone(pieces, king) | PREY) == 0),
                }
            });
        }

        // Unless some net leaves a move to spare, a piece must come nearer to a square that is to be blocked.
        let (blockers, mut wanted) = (Blockers::new(distances, board, moves.victim), Bitboard::EMPTY);
        for square in squares {
            let spare = moves.victims - steps_between(king, square);
            for &needed in self.guards.needs(distances, hunter, square) {
                if spare > 0 && blockers.can_block(needed, square, spare - 1) {
                    return;
                }
                let missing = squares_of(needed, square) - blockers.pieces;
                if (missing - wanted).any() && blockers.can_block(needed, square, spare) {
                    wanted |= missing;
                }
            }
        }
        steps.retain(|step| {
            let piece = board.piece_on(step.from());
            let comes_nearer = |captures| {
                let [before, after] = [step.from(), step.to()].map(|at| distances.rings(piece, at, captures));
                let mut rings = before.iter().zip(after).take(moves.victims.into());
                rings.any(|(&before, &after)| ((after - before) & wanted).any())
            };
            step.from() == king || step.promotion().is_some() || comes_nearer(true) || comes_nearer(false)
        });
    }
}

impl<'a> Blockers<'a> {
    #[inline(always)]
    fn new(distances: &'a Distances, board: &'a Board, color: Color) -> Self {
        let pieces = board.color(color) - Bitboard::of(board.king(color));
        let mut reach = [[Bitboard::EMPTY; 3]; 2];
        for from in pieces {
            for (reach, captures) in reach.iter_mut().zip([true, false]) {
                let rings = distances.rings(board.piece_on(from), from, captures);
                *reach = std::array::from_fn(|moves| reach[moves] | rings[moves + 1]);
            }
        }
        Self { distances, board, pieces, reach }
    }

    /// Whether the `needed` squares about `king` can all be blocked within `moves`.
    #[inline(always)]
    fn can_block(&self, needed: Zone, king: Square, moves: u8) -> bool {
        let (missing, captures) = (needed & !(zone(self.pieces, king) | PREY), needed & PREY == 0);
        let farther =
            self.reach[usize::from(!captures)].iter().map(|&near| count(missing & !zone(near, king)));
        let least = count(missing) + farther.sum::<u8>();
        least <= moves
            && (u32::from(count(missing)) > MOST_MATCHED
                || self.can_fill(self.pieces, squares_of(missing, king), moves, captures))
    }

    /// Whether each of `squares` can get one of `pieces` to itself within `moves` in all.
    fn can_fill(&self, pieces: Bitboard, squares: Bitboard, moves: u8, captures: bool) -> bool {
        if squares.is_empty() {
            return true;
        }
        let (to, others) = (squares.first(), squares - Bitboard::of(squares.first()));
        let most = usize::from(moves - others.len() as u8).min(FARTHEST);
        pieces.into_iter().any(|from| {
            let rings = self.distances.rings(self.board.piece_on(from), from, captures);
            rings[most].has(to) && {
                let distance = rings.iter().take_while(|squares| !squares.has(to)).count() as u8;
                self.can_fill(pieces - Bitboard::of(from), others, moves - distance, captures)
            }
        })
    }
}

#[inline(always)]
pub fn steps_between(one: Square, other: Square) -> u8 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank()))
}

/// The squares in a zone. This code is compiled without the processor's own instruction for that.
#[inline(always)]
fn count(zone: Zone) -> u8 {
    const COUNTS: [u8; 512] = {
        let (mut counts, mut zone) = ([0; 512], 0);
        while zone < counts.len() {
            counts[zone] = zone.count_ones() as u8;
            zone += 1;
        }
        counts
    };
    COUNTS[usize::from(zone) % COUNTS.len()]
}
