//! The hunter's half of a mating net: what its pieces can guard about one square, and so what is left for the
//! victim to block. It is cached, since many nodes share the hunter's pieces.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Color, Kind, Piece, Square};

use super::Goal;
use super::distances::{Distances, kinds_of};
use super::node::mix;

/// With more moves than this the hunter can weave nearly any net.
const MOST_MOVES: usize = 7;
/// One for each origin, square of the king, and kind. A king that has its leap is a seventh kind.
const PLACES: usize = 7 * 64 * 64;
const FIRST_CACHE_LINES: usize = 1 << 8;
/// The cache grows when it has missed this many times for each line.
const MISSES_PER_LINE: usize = 2;

/// Some of the nine squares about a king, as bits.
pub type Zone = u16;
const CENTRE: Zone = 1 << 4;
/// A tenth bit. Among guards it says that the hunter can spare a piece, for one of the victim's pawns to capture.
/// Among needs it says that it cannot.
pub const PREY: Zone = 1 << 9;

/// Zones of which none contains another. Ten bits have at most 252 such.
type Antichain = ArrayVec<Zone, 252>;
/// A key in four parts, a count, and that many needs.
type CacheLine = [u16; 32];
const KEY_PARTS: usize = 4;

/// The hunter's pieces, and the moves that it has left.
#[derive(Clone, Copy)]
pub struct Hunter<'a> {
    board: &'a Board,
    color: Color,
    moves: usize,
    /// Whether the victim has a pawn, without which [`PREY`] does not matter.
    needs_prey: bool,
    key: u64,
}

impl<'a> Hunter<'a> {
    /// Returns `None` if it has too many moves.
    #[inline(always)]
    pub fn new(distances: &Distances, board: &'a Board, color: Color, moves: u8) -> Option<Self> {
        let (leaps, needs_prey) = (distances.has_leap(board, color), board.pieces(!color, Kind::Pawn).any());
        // A leap is worth two of the king's steps.
        let moves = usize::from(moves) + usize::from(leaps);
        let flags = [leaps, needs_prey, board.has_rights()];
        let seed = flags.iter().fold(moves as u64, |seed, &flag| 2 * seed + u64::from(flag));
        // Each kind has its own pattern over the three sets, so together they fix every piece.
        let of = |kinds: [Kind; 3]| {
            (board.kind(kinds[0]) | board.kind(kinds[1]) | board.kind(kinds[2])) & board.color(color)
        };
        let sets = [
            of([Kind::Pawn, Kind::Rook, Kind::Queen]),
            of([Kind::Knight, Kind::Rook, Kind::King]),
            of([Kind::Bishop, Kind::Queen, Kind::King]),
        ];
        let key = sets.iter().fold(mix(seed), |key, set| mix(key ^ set.0));
        (moves <= MOST_MOVES).then_some(Self { board, color, moves, needs_prey, key })
    }
}

pub struct Guards {
    cache: Vec<CacheLine>,
    most_lines: usize,
    misses: usize,
    /// For each kind, origin and king's square, the place of its options in `options`. Empty until it is needed.
    places: Vec<[u32; 2]>,
    options: Vec<Guard>,
}

/// What one piece can guard, and the moves that it takes.
#[derive(Clone, Copy)]
struct Guard {
    cost: u8,
    guarded: Zone,
}

impl Guards {
    pub fn new(bytes: usize) -> Self {
        // While it grows, the old cache and the new one both exist.
        let most_lines = 1 << (bytes / 2 / size_of::<CacheLine>()).max(1).ilog2();
        let cache = vec![[0; 32]; FIRST_CACHE_LINES.min(most_lines)];
        Self { cache, most_lines, misses: 0, places: vec![[0; 2]; PLACES], options: Vec::new() }
    }

    /// The least sets of squares that the victim must block, if its king ends on `king`.
    #[inline(always)]
    pub fn needs(&mut self, distances: &Distances, hunter: Hunter, king: Square) -> &[Zone] {
        let key = hunter.key.wrapping_add(king.index() as u64);
        let parts: [u16; KEY_PARTS] = std::array::from_fn(|part| (key >> (16 * part)) as u16);
        if self.cache[key as usize & (self.cache.len() - 1)][..KEY_PARTS] != parts {
            self.store(key, parts, distances, hunter, king);
        }
        let line = &self.cache[key as usize & (self.cache.len() - 1)];
        &line[KEY_PARTS + 1..][..line[KEY_PARTS].into()]
    }

    #[inline(never)]
    fn store(
        &mut self,
        key: u64,
        parts: [u16; KEY_PARTS],
        distances: &Distances,
        hunter: Hunter,
        king: Square,
    ) {
        let mut needs = Antichain::new();
        self.weave(distances, hunter, king, &mut needs);
        self.misses += 1;
        if self.misses > MISSES_PER_LINE * self.cache.len() && self.cache.len() < self.most_lines {
            self.cache.extend_from_within(..);
        }
        let index = key as usize & (self.cache.len() - 1);
        let line = &mut self.cache[index];
        // Merging two needs into what they share only lets more lines pass.
        while needs.len() >= line.len() - KEY_PARTS {
            let last = needs.pop().unwrap_or_default();
            *needs.last_mut().expect("many are left") &= last;
        }
        line[..KEY_PARTS].copy_from_slice(&parts);
        line[KEY_PARTS] = needs.len() as u16;
        line[KEY_PARTS + 1..][..needs.len()].copy_from_slice(&needs);
    }

    /// Shares the hunter's moves among its pieces in every way, and lists what each leaves to be blocked.
    #[inline(always)]
    fn weave(&mut self, distances: &Distances, hunter: Hunter, king: Square, needs: &mut Antichain) {
        let Hunter { board, color, moves, .. } = hunter;
        let is_affordable = |guard: &Guard| usize::from(guard.cost) <= moves;
        let rooks = distances.castling_rooks(board, color);
        let (mut pieces, mut has_prey) = (ArrayVec::<Square, 32>::new(), !hunter.needs_prey);
        for from in board.color(color) {
            let is_king = from == board.king(color);
            let is_useful = self
                .options(distances, hunter, board.piece_on(from), from, king)
                .first()
                .is_some_and(is_affordable);
            match is_useful || rooks.has(from) || is_king && rooks.any() {
                true => pieces.push(from),
                false => has_prey |= !is_king,
            }
        }

        // By the number of moves: what the pieces so far can guard with at most that many.
        let mut guards = ArrayVec::<Antichain, { MOST_MOVES + 1 }>::new();
        for total in 0..=moves {
            guards.push(Antichain::new());
            guards[total].push(if has_prey { PREY } else { 0 });
        }
        let (mut options, mut before) = (ArrayVec::<Guard, 512>::new(), Antichain::new());
        for (index, &from) in pieces.iter().enumerate() {
            let piece = board.piece_on(from);
            options.clear();
            options.extend(
                self.options(distances, hunter, piece, from, king).iter().copied().take_while(is_affordable),
            );
            options.extend(
                (!has_prey && piece.kind() != Kind::King).then_some(Guard { cost: 0, guarded: PREY }),
            );
            // Castling is counted as the king's move, and brings the rook along for nothing.
            for rook in rooks {
                let (files, is_king) =
                    (if rook.file() == 0 { [3, 2] } else { [5, 6] }, piece.kind() == Kind::King);
                if let Some(to) =
                    Square::new(files[usize::from(is_king)], rook.rank()).filter(|_| is_king || from == rook)
                {
                    let later = self.options(distances, hunter, piece, to, king).iter();
                    options
                        .extend(later.map(|guard| Guard { cost: guard.cost + u8::from(is_king), ..*guard }));
                }
            }
            let is_last = index + 1 == pieces.len();
            for total in (if is_last { moves } else { 0 }..=moves).rev() {
                let (cheaper, [grown, ..]) = guards.split_at_mut(total) else { continue };
                before.clear();
                before.extend(grown.iter().copied());
                for guard in options.iter().rev().filter(|guard| usize::from(guard.cost) <= total) {
                    for others in cheaper.get(total - usize::from(guard.cost)).unwrap_or(&before) {
                        insert(grown, others | guard.guarded);
                    }
                }
            }
        }
        let all = zone(wanted(distances, king), king) | PREY;
        needs
            .extend(guards[moves].iter().map(|guarded| all & !guarded).filter(|needed| needed & CENTRE == 0));
    }

    /// What `piece` can guard about `king` if it starts on `from`, cheapest first. None is within a cheaper one.
    #[inline(always)]
    fn options(
        &mut self,
        distances: &Distances,
        hunter: Hunter,
        piece: Piece,
        from: Square,
        king: Square,
    ) -> &[Guard] {
        let leaps = piece.kind() == Kind::King && distances.has_leap(hunter.board, hunter.color);
        let place = &mut self.places
            [((piece.kind() as usize + usize::from(leaps)) * 64 + from.index()) * 64 + king.index()];
        // The ends are stored plus one, so that zero can mean unknown.
        if place[0] == 0 {
            let start = self.options.len();
            self.options.extend(find_options(distances, piece, from, leaps, king));
            *place = [start, self.options.len()].map(|end| end as u32 + 1);
        }
        &self.options[place[0] as usize - 1..place[1] as usize - 1]
    }
}

/// The squares that must be guarded or blocked.
#[inline(always)]
fn wanted(distances: &Distances, king: Square) -> Bitboard {
    distances.around(king) | Bitboard::of(king).when(distances.goal == Goal::Mate)
}

#[inline(never)]
fn find_options(distances: &Distances, piece: Piece, from: Square, leaps: bool, king: Square) -> Vec<Guard> {
    let (color, wanted, mut options) = (piece.color(), wanted(distances, king), Vec::<Guard>::new());
    let barred = Bitboard::of(king) | distances.around(king).when(piece.kind() == Kind::King);
    for cost in 0..=distances.most_hunter_moves.min(MOST_MOVES) {
        let mut guard_from = |piece: Piece, rings: &[Bitboard]| {
            let earlier = if cost == 0 { Bitboard::EMPTY } else { rings[cost - 1] };
            for to in rings[cost] - earlier - barred {
                let leap = distances.range(Piece::new(color, Kind::Knight), to).when(leaps);
                let guarded = (distances.range(piece, to) | leap) & wanted;
                let guarded = if guarded.any() { zone(guarded, king) } else { continue };
                if options.iter().all(|other| guarded & !other.guarded != 0) {
                    options.retain(|other| usize::from(other.cost) < cost || other.guarded & !guarded != 0);
                    options.push(Guard { cost: cost as u8, guarded });
                }
            }
        };
        for &kind in kinds_of(piece) {
            guard_from(Piece::new(color, kind), distances.rings_as(piece, from, kind, true));
        }
    }
    options
}

#[inline(always)]
fn insert(greatest: &mut Antichain, zone: Zone) {
    if greatest.iter().all(|other| zone & !other != 0) {
        greatest.retain(|other| *other & !zone != 0);
        greatest.push(zone);
    }
}

/// The part of `squares` about `king`. At an edge, the bits for squares off the board mean nothing.
#[inline(always)]
pub fn zone(squares: Bitboard, king: Square) -> Zone {
    let rows = squares.0.rotate_left(9).rotate_right(king.index() as u32);
    (rows & 0o7 | rows >> 5 & 0o70 | rows >> 10 & 0o700) as Zone
}

#[inline(always)]
pub fn squares_of(zone: Zone, king: Square) -> Bitboard {
    let zone = u64::from(zone);
    let rows = zone & 0o7 | (zone & 0o70) << 5 | (zone & 0o700) << 10;
    Bitboard(rows.rotate_left(king.index() as u32).rotate_right(9))
}
