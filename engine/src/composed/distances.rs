//! How many moves each piece needs to get from one square to another on an empty board, where a pawn may also
//! step diagonally as if it captured. No real board allows fewer.

use dilaram_movegen::internal::{Bitboard, Board, attacks};
use dilaram_movegen::{Color, Family, Kind, Piece, Position, Square};

use super::referee::Referee;
use super::{Goal, Task};

/// Every piece gets to every square that it can reach at all within this many moves.
pub const FARTHEST: usize = 13;
pub const UNREACHABLE: u8 = u8::MAX;
/// White's pawn on every file, about to promote.
const PROMOTING: &str = "8/PPPPPPPP/8/8/8/8/8/k4K2 w";

/// By the number of moves: the squares that are within it.
type Rings = [Bitboard; FARTHEST + 1];

pub struct Distances {
    family: Family,
    pub goal: Goal,
    /// The squares on which the king may be mated.
    pub mating_squares: Bitboard,
    ranges: [[Bitboard; 64]; 6],
    /// By kind and origin. The pawn's are not used.
    pieces: Vec<Rings>,
    /// By colour, origin and the kind that the pawn then is.
    pawns: Vec<Rings>,
    /// By colour and origin, as any kind.
    pawns_as_any: Vec<Rings>,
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
        let pieces = pieces.map(|(kind, from)| rings(from, |square| ranges[kind as usize][square.index()]));
        let mating_squares = task.conditions.mate_on.map_or(Bitboard::FULL, Bitboard::of);
        let (goal, pieces, pawns, pawns_as_any) =
            (task.stipulation.goal, pieces.collect(), Vec::new(), Vec::new());
        let mut distances = Self { family, goal, mating_squares, ranges, pieces, pawns, pawns_as_any };

        let promotions: Vec<_> =
            Position::from_fen(task.position.variant(), PROMOTING).ok()?.turns().collect();
        let promotions: Vec<_> = promotions
            .iter()
            .filter_map(|turn| Some((turn.first().to(), turn.first().promotion()?)))
            .collect();
        for color in Color::ALL {
            Square::all().for_each(|from| distances.add_pawn(color, from, &promotions));
        }
        Some(distances)
    }

    /// `promotions` are White's.
    fn add_pawn(&mut self, color: Color, from: Square, promotions: &[(Square, Kind)]) {
        let double_stepping = Bitboard::rank_of(color, 1).when(self.family != Family::Ancient);
        let walk = rings(from, |square| {
            let (pawn, forward) = (Bitboard::of(square) - Bitboard::END_RANKS, color.for_white(8));
            pawn.shifted(forward)
                | (pawn & double_stepping).shifted(2 * forward)
                | attacks::pawns(color, pawn)
        });
        let mut kinds = [[Bitboard::EMPTY; FARTHEST + 1]; 6];
        kinds[Kind::Pawn as usize] = walk.map(|squares| squares - Bitboard::END_RANKS);
        for &(to, kind) in promotions {
            let to = to.seen_by(color);
            let Some(arrival) = walk.iter().position(|squares| squares.has(to)) else { continue };
            let onward = &self.pieces[64 * kind as usize + to.index()];
            kinds[kind as usize][arrival..].iter_mut().zip(onward).for_each(|(all, &more)| *all |= more);
        }
        self.pawns.extend(kinds);
        self.pawns_as_any
            .push(std::array::from_fn(|moves| kinds.iter().fold(Bitboard::EMPTY, |all, it| all | it[moves])));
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

    /// Where `piece` can get to from `from`, as whichever kind.
    #[inline(always)]
    pub fn rings(&self, piece: Piece, from: Square) -> &Rings {
        match piece.kind() {
            Kind::Pawn => &self.pawns_as_any[64 * piece.color() as usize + from.index()],
            kind => &self.pieces[64 * kind as usize + from.index()],
        }
    }

    /// Where `color`'s pawn can get to from `from`, and be a `kind` there.
    #[inline(always)]
    pub fn pawn_rings(&self, color: Color, from: Square, kind: Kind) -> &Rings {
        &self.pawns[6 * (64 * color as usize + from.index()) + kind as usize]
    }

    #[inline(always)]
    pub fn between(&self, piece: Piece, from: Square, to: Square) -> u8 {
        let rings = self.rings(piece, from);
        match rings[FARTHEST].has(to) {
            true => rings.iter().take_while(|squares| !squares.has(to)).count() as u8,
            false => UNREACHABLE,
        }
    }

    #[inline(always)]
    pub fn has_leap(&self, board: &Board, color: Color) -> bool {
        self.family == Family::Ancient && board.has_leap(color)
    }

    /// The moves that `color` may save by a leap, which is two steps, or by castling, which is a rook's move too.
    #[inline(always)]
    pub fn shortcut(&self, board: &Board, color: Color) -> u8 {
        if !board.has_rights() {
            return 0;
        }
        let is_home =
            (board.pieces(color, Kind::King) & Bitboard::rank_of(color, 0) & Bitboard::file(4)).any();
        if self.family == Family::Ancient { board.has_leap(color).into() } else { 2 * u8::from(is_home) }
    }
}

fn square(index: usize) -> Square {
    Square::from_index(index).expect("it is below 64")
}

/// A breadth-first search from `from`.
fn rings(from: Square, moves: impl Fn(Square) -> Bitboard) -> Rings {
    let (mut within, mut front) = (Bitboard::EMPTY, Bitboard::of(from));
    std::array::from_fn(|_| {
        within |= front;
        front = front.into_iter().fold(Bitboard::EMPTY, |next, square| next | moves(square)) - within;
        within
    })
}
