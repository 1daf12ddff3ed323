//! Prunes lines in which too few moves are left to weave a mating net.
//!
//! Wherever the victim's king ends, the hunter must guard each square around it that the victim does not block,
//! and give check if the goal is mate. The two sides are looked at apart, each on an empty board, so the test
//! can pass in vain but never fails wrongly. The hunter's half is cached, since many nodes share its pieces.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, StepList};
use dilaram_movegen::{Color, Kind, Piece, Square};

use super::Goal;
use super::distances::{Distances, FARTHEST};
use super::node::mix;

/// With more moves than this the hunter can weave nearly any net.
const MOST_HUNTER_MOVES: usize = 7;
/// More blocks than this are not matched with pieces one to one.
const MOST_MATCHED: u32 = 4;
const CENTRE: Zone = 1 << 4;

/// Some of the nine squares about a king, as bits.
type Zone = u16;
/// Zones of which none contains another. Nine bits have at most 126 such.
type Antichain = ArrayVec<Zone, 126>;
/// A key in four parts, a count, and the sets of squares that the victim could block to complete a net.
type CacheLine = [u16; 32];
const KEY_PARTS: usize = 4;

/// The moves that each side has left.
#[derive(Clone, Copy)]
pub struct Moves {
    pub victim: Color,
    pub victims: u8,
    pub hunters: u8,
}

pub struct Nets<'a> {
    distances: &'a Distances,
    cache: Vec<CacheLine>,
}

/// The hunter's pieces and moves.
#[derive(Clone, Copy)]
struct Hunter<'a> {
    board: &'a Board,
    color: Color,
    moves: usize,
    key: u64,
}

impl<'a> Nets<'a> {
    pub fn new(distances: &'a Distances, bytes: usize) -> Self {
        Self { distances, cache: vec![[0; 32]; 1 << (bytes / size_of::<CacheLine>()).max(1).ilog2()] }
    }

    /// Those of `squares` on which the victim's king could still be mated.
    pub fn mating_squares(&mut self, board: &Board, moves: Moves, squares: Bitboard) -> Bitboard {
        let (distances, king) = (self.distances, board.king(moves.victim));
        let left = moves.victims + distances.shortcut(board, moves.victim);
        let near = distances.rings(board.piece_on(king), king)[usize::from(left).min(FARTHEST)];
        let squares = squares & near & distances.mating_squares;
        let Some(hunter) = self.hunter(board, moves) else { return squares };

        let blockers = board.color(moves.victim) - Bitboard::of(king);
        // The squares that some blocker reaches in up to 0, 1, 2 and 3 moves.
        let mut reach = [blockers; 4];
        for from in blockers.when(left > 0) {
            let rings = distances.rings(board.piece_on(from), from);
            reach = std::array::from_fn(|moves| reach[moves] | rings[moves]);
        }
        let mut possible = Bitboard::EMPTY;
        for square in squares {
            let spare = left - square.file().abs_diff(king.file()).max(square.rank().abs_diff(king.rank()));
            let reach = reach.map(|squares| zone(squares, square));
            let can_block = |&needed: &Zone| {
                let missing = needed & !reach[0];
                let least: u32 = reach.iter().map(|near| (missing & !near).count_ones()).sum();
                missing == 0
                    || least <= spare.into()
                        && (missing.count_ones() > MOST_MATCHED
                            || can_fill(distances, board, blockers, squares_of(missing, square), spare))
            };
            possible |= Bitboard::of(square).when(self.needed_blocks(hunter, square).iter().any(can_block));
        }
        possible
    }

    /// Keeps those of the victim's last steps that complete a net on one of `squares`.
    pub fn keep_closing_steps(
        &mut self,
        board: &Board,
        moves: Moves,
        squares: Bitboard,
        steps: &mut StepList,
    ) {
        let Some(hunter) = self.hunter(board, moves).filter(|_| !board.has_rights()) else { return };
        let (king, own) = (board.king(moves.victim), board.color(moves.victim));
        let needs: ArrayVec<Zone, 32> = if squares.has(king) {
            self.needed_blocks(hunter, king).iter().copied().collect()
        } else {
            ArrayVec::new()
        };
        steps.retain(|step| {
            if step.from() == king {
                return squares.has(step.to());
            }
            let blocked = zone((own - Bitboard::of(step.from())) | Bitboard::of(step.to()), king);
            needs.iter().any(|needed| needed & !blocked == 0)
        });
    }

    #[inline(always)]
    fn hunter<'b>(&self, board: &'b Board, moves: Moves) -> Option<Hunter<'b>> {
        let color = !moves.victim;
        let moves = usize::from(moves.hunters + self.distances.shortcut(board, color));
        let seed = 2 * moves as u64 + u64::from(self.distances.has_leap(board, color));
        let key = Kind::ALL.iter().fold(mix(seed), |key, &kind| mix(key ^ board.pieces(color, kind).0));
        (moves <= MOST_HUNTER_MOVES).then_some(Hunter { board, color, moves, key })
    }

    /// The least sets of squares that the victim must block, if its king ends on `king`.
    #[inline(always)]
    fn needed_blocks(&mut self, hunter: Hunter, king: Square) -> &[Zone] {
        let key = hunter.key.wrapping_add(king.index() as u64);
        let parts: [u16; KEY_PARTS] = std::array::from_fn(|part| (key >> (16 * part)) as u16);
        let index = key as usize & (self.cache.len() - 1);
        let line = &mut self.cache[index];
        if line[..KEY_PARTS] != parts {
            let mut needs = weave(self.distances, hunter, king);
            // Merging two needs into what they share only lets more lines pass.
            while needs.len() >= line.len() - KEY_PARTS {
                let last = needs.pop().unwrap_or_default();
                *needs.last_mut().expect("many are left") &= last;
            }
            line[..KEY_PARTS].copy_from_slice(&parts);
            line[KEY_PARTS] = needs.len() as u16;
            line[KEY_PARTS + 1..][..needs.len()].copy_from_slice(&needs);
        }
        &line[KEY_PARTS + 1..][..line[KEY_PARTS].into()]
    }
}

/// Shares the hunter's moves among its pieces in every way, and returns what each leaves to be blocked.
#[inline(never)]
fn weave(distances: &Distances, hunter: Hunter, king: Square) -> Antichain {
    let Hunter { board, color, moves, .. } = hunter;
    let around = distances.around(king);
    let wanted = around | Bitboard::of(king).when(distances.goal == Goal::Mate);
    // By the number of moves: what the pieces so far can guard with at most that many.
    let mut guards: ArrayVec<Antichain, { MOST_HUNTER_MOVES + 1 }> =
        (0..=moves).map(|_| Antichain::from_iter([0])).collect();
    for from in board.color(color) {
        let piece = board.piece_on(from);
        let leaps = piece.kind() == Kind::King && distances.has_leap(board, color);
        let barred = Bitboard::of(king) | around.when(piece.kind() == Kind::King);
        // What this piece can guard, with the moves that it takes. Each is more than any cheaper one.
        let mut options = ArrayVec::<(usize, Zone), 512>::new();
        for cost in 0..=moves {
            let mut guard_from = |piece: Piece, rings: &[Bitboard]| {
                let earlier = if cost == 0 { Bitboard::EMPTY } else { rings[cost - 1] };
                for to in rings[cost] - earlier - barred {
                    let leap = distances.range(Piece::new(color, Kind::Knight), to).when(leaps);
                    let guarded = (distances.range(piece, to) | leap) & wanted;
                    let guarded = if guarded.any() { zone(guarded, king) } else { continue };
                    if options.iter().all(|&(_, other)| guarded & !other != 0) {
                        options.retain(|&mut (spent, other)| spent < cost || other & !guarded != 0);
                        options.push((cost, guarded));
                    }
                }
            };
            match piece.kind() {
                Kind::Pawn => Kind::ALL[..5].iter().for_each(|&kind| {
                    guard_from(Piece::new(color, kind), distances.pawn_rings(color, from, kind))
                }),
                _ => guard_from(piece, distances.rings(piece, from)),
            }
        }
        for total in (0..=moves).rev().filter(|_| !options.is_empty()) {
            let mut grown = guards[total].clone();
            for &(cost, guarded) in options.iter().take_while(|option| option.0 <= total) {
                guards[total - cost].iter().for_each(|others| insert(&mut grown, others | guarded));
            }
            guards[total] = grown;
        }
    }
    let needs = guards[moves].iter().map(|guarded| zone(wanted, king) & !guarded);
    needs.filter(|needed| needed & CENTRE == 0).collect()
}

#[inline(always)]
fn insert(greatest: &mut Antichain, zone: Zone) {
    if greatest.iter().all(|other| zone & !other != 0) {
        greatest.retain(|other| *other & !zone != 0);
        greatest.push(zone);
    }
}

/// Whether each of `squares` can get a blocker of its own within `moves` in all.
fn can_fill(distances: &Distances, board: &Board, blockers: Bitboard, squares: Bitboard, moves: u8) -> bool {
    if squares.is_empty() {
        return true;
    }
    let (to, others) = (squares.first(), squares - Bitboard::of(squares.first()));
    let most = moves - others.len() as u8;
    blockers.into_iter().any(|from| {
        let piece = board.piece_on(from);
        distances.rings(piece, from)[usize::from(most).min(FARTHEST)].has(to) && {
            let moves = moves - distances.between(piece, from, to);
            can_fill(distances, board, blockers - Bitboard::of(from), others, moves)
        }
    })
}

/// The part of `squares` about `king`. At an edge, the bits for squares off the board mean nothing.
#[inline(always)]
fn zone(squares: Bitboard, king: Square) -> Zone {
    let rows = squares.0.rotate_left(9).rotate_right(king.index() as u32);
    (rows & 0o7 | rows >> 5 & 0o70 | rows >> 10 & 0o700) as Zone
}

#[inline(always)]
fn squares_of(zone: Zone, king: Square) -> Bitboard {
    let zone = u64::from(zone);
    Bitboard(
        (zone & 0o7 | (zone & 0o70) << 5 | (zone & 0o700) << 10)
            .rotate_left(king.index() as u32)
            .rotate_right(9),
    )
}
