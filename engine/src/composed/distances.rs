//! How many moves each piece needs to get from one square to another on an empty board, where a pawn may also
//! step diagonally as if it captured. No real board allows fewer.

use dilaram_movegen::internal::{Bitboard, Board, PositionExt, attacks};
use dilaram_movegen::{Color, Family, Kind, Piece, Position, Square};

use super::referee::Referee;
use super::{Goal, Play, Task};

/// Every piece gets to every square that it can reach at all within this many moves.
pub const FARTHEST: usize = 13;
static PAWN_KINDS: [Kind; 5] = [Kind::Pawn, Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];
/// White's pawn on every file, about to promote.
const PROMOTING: &str = "8/PPPPPPPP/8/8/8/8/8/k4K2 w";

/// By the number of moves: the squares that are within it.
type Rings = [Bitboard; FARTHEST + 1];

pub struct Distances {
    family: Family,
    pub goal: Goal,
    /// The squares on which the king may be mated.
    pub mating_squares: Bitboard,
    /// No net is woven in more moves than this, with a leap counted as two.
    pub most_hunter_moves: usize,
    ranges: [[Bitboard; 64]; 6],
    /// By kind and origin. The pawn's are not used.
    pieces: Vec<Rings>,
    /// By colour, origin and the kind that the pawn then is.
    pawns: Vec<Rings>,
    /// The same, for a pawn that captures nothing before it promotes. Only stalemates need these.
    straight_pawns_by_kind: Vec<Rings>,
    /// By colour and origin, as any kind.
    pawns_as_any: Vec<Rings>,
    /// The same, for a pawn that captures nothing before it promotes.
    straight_pawns: Vec<Rings>,
}

impl Distances {
    /// Returns `None` where effects move or change pieces, or a king can be walled in by uncapturable ones.
    pub fn new(task: &Task, referee: &dyn Referee) -> Option<Self> {
        let family = task.position.variant().family();
        if family == Family::CoChess || !task.conditions.uncapturable.is_empty() {
            return None;
        }
        let ranges = Kind::ALL.map(|kind| std::array::from_fn(|from| referee.range(kind, square(from))));
        let pieces = Kind::ALL.iter().flat_map(|&kind| Square::all().map(move |from| (kind, from)));
        let pieces = pieces.map(|(kind, from)| {
            rings(from, |front| {
                front.into_iter().fold(Bitboard::EMPTY, |next, at| next | ranges[kind as usize][at.index()])
            })
        });
        let mating_squares = task.conditions.mate_on.map_or(Bitboard::FULL, Bitboard::of);
        let (goal, pieces) = (task.stipulation.goal, pieces.collect());
        let most_hunter_moves = match task.stipulation.play {
            Play::Selfmate | Play::SeriesHelp | Play::SeriesSelf => 1,
            _ => usize::from(task.stipulation.moves) + usize::from(task.stipulation.has_half_move),
        } + usize::from(task.position.board().has_rights());
        let [pawns, straight_pawns_by_kind, pawns_as_any, straight_pawns] = Default::default();
        let mut distances = Self {
            family,
            goal,
            mating_squares,
            most_hunter_moves,
            ranges,
            pieces,
            pawns,
            straight_pawns_by_kind,
            pawns_as_any,
            straight_pawns,
        };

        let promotions: Vec<_> =
            Position::from_fen(task.position.variant(), PROMOTING).ok()?.turns().collect();
        let promotions: Vec<_> = promotions
            .iter()
            .filter_map(|turn| Some((turn.first().to(), turn.first().promotion()?)))
            .collect();
        for color in Color::ALL {
            for from in Square::all() {
                let [free, straight] =
                    [true, false].map(|captures| distances.pawn(color, from, captures, &promotions));
                distances.pawns.extend(free);
                if goal == Goal::Stalemate {
                    distances.straight_pawns_by_kind.extend(straight);
                }
                distances.pawns_as_any.push(union(&free));
                distances.straight_pawns.push(union(&straight));
            }
        }
        Some(distances)
    }

    /// A pawn's rings by the kind that it then is. `promotions` are White's.
    fn pawn(&self, color: Color, from: Square, captures: bool, promotions: &[(Square, Kind)]) -> [Rings; 6] {
        let double_stepping = Bitboard::rank_of(color, 1).when(self.family != Family::Ancient);
        let forward = color.for_white(8);
        let walk = rings(from, |pawns| {
            let pawns = pawns - Bitboard::END_RANKS;
            pawns.shifted(forward)
                | (pawns & double_stepping).shifted(2 * forward)
                | attacks::pawns(color, pawns).when(captures)
        });
        let mut kinds = [[Bitboard::EMPTY; FARTHEST + 1]; 6];
        kinds[Kind::Pawn as usize] = walk.map(|squares| squares - Bitboard::END_RANKS);
        for &(to, kind) in promotions.iter().filter(|(to, _)| walk[FARTHEST].has(to.seen_by(color))) {
            let to = to.seen_by(color);
            let arrival = walk.iter().take_while(|squares| !squares.has(to)).count();
            let onward = &self.pieces[64 * kind as usize + to.index()];
            kinds[kind as usize][arrival..].iter_mut().zip(onward).for_each(|(all, &more)| *all |= more);
        }
        kinds
    }

    /// The squares that `piece` attacks from `from`.
    #[inline(always)]
    pub fn range(&self, piece: Piece, from: Square) -> Bitboard {
        match piece.kind() {
            Kind::Pawn => attacks::pawn(piece.color(), from),
            kind => self.ranges[kind as usize][from.index()],
        }
    }

    #[inline(always)]
    pub fn around(&self, king: Square) -> Bitboard {
        self.ranges[Kind::King as usize][king.index()]
    }

    /// Where `piece` can get to from `from`, as whichever kind. `captures` says whether a pawn may.
    #[inline(always)]
    pub fn rings(&self, piece: Piece, from: Square, captures: bool) -> &Rings {
        let pawns = if captures { &self.pawns_as_any } else { &self.straight_pawns };
        match piece.kind() {
            Kind::Pawn => &pawns[64 * piece.color() as usize + from.index()],
            kind => &self.pieces[64 * kind as usize + from.index()],
        }
    }

    /// Where `piece` can get to from `from`, and be a `kind` there. Only stalemates may ask without `captures`.
    #[inline(always)]
    pub fn rings_as(&self, piece: Piece, from: Square, kind: Kind, captures: bool) -> &Rings {
        let pawns = if captures { &self.pawns } else { &self.straight_pawns_by_kind };
        match piece.kind() {
            Kind::Pawn => &pawns[6 * (64 * piece.color() as usize + from.index()) + kind as usize],
            _ => self.rings(piece, from, captures),
        }
    }

    /// Whether `kind` slides like a rook, and like a bishop.
    #[inline(always)]
    pub fn slides(&self, kind: Kind) -> [bool; 2] {
        let is_chess = self.family != Family::Ancient;
        let is_queen = is_chess && kind == Kind::Queen;
        [kind == Kind::Rook || is_queen, is_chess && kind == Kind::Bishop || is_queen]
    }

    /// The squares that `piece` attacks even on a full board.
    #[inline(always)]
    pub fn nearest(&self, piece: Piece, from: Square, has_leap: bool) -> Bitboard {
        match piece.kind() {
            Kind::King if has_leap => self.around(from) | self.ranges[Kind::Knight as usize][from.index()],
            kind if self.slides(kind) != [false; 2] => self.range(piece, from) & self.around(from),
            _ => self.range(piece, from),
        }
    }

    #[inline(always)]
    pub fn has_leap(&self, board: &Board, color: Color) -> bool {
        self.family == Family::Ancient && board.has_leap(color)
    }

    /// The rooks with which `color` can perhaps still castle.
    #[inline(always)]
    pub fn castling_rooks(&self, board: &Board, color: Color) -> Bitboard {
        if self.family == Family::Ancient || !board.has_rights() {
            return Bitboard::EMPTY;
        }
        let home = board.color(color) & Bitboard::rank_of(color, 0);
        let rooks = home & board.kind(Kind::Rook) & (Bitboard::A_FILE | Bitboard::H_FILE);
        rooks.when((home & board.kind(Kind::King) & Bitboard::file(4)).any())
    }

    /// The moves that `color` may save by a leap, which is two steps, or by castling, which is a rook's move too.
    #[inline(always)]
    pub fn shortcut(&self, board: &Board, color: Color) -> u8 {
        u8::from(self.has_leap(board, color)) + 2 * u8::from(self.castling_rooks(board, color).any())
    }
}

/// What `piece` can be later on. A pawn comes first as itself.
#[inline(always)]
pub fn kinds_of(piece: Piece) -> &'static [Kind] {
    match piece.kind() {
        Kind::Pawn => &PAWN_KINDS,
        kind => std::slice::from_ref(&Kind::ALL[kind as usize]),
    }
}

fn square(index: usize) -> Square {
    Square::from_index(index).expect("it is below 64")
}

/// A breadth-first search from `from`.
fn rings(from: Square, moves: impl Fn(Bitboard) -> Bitboard) -> Rings {
    let (mut within, mut front) = (Bitboard::EMPTY, Bitboard::of(from));
    std::array::from_fn(|_| {
        within |= front;
        front = moves(front) - within;
        within
    })
}

fn union(kinds: &[Rings; 6]) -> Rings {
    std::array::from_fn(|moves| kinds.iter().fold(Bitboard::EMPTY, |all, rings| all | rings[moves]))
}
