//! Transchess's effect: the mover transports the pieces on co-squares to empty squares.
//!
//! Each such piece *waits* on its square until a further step places it, lowest square first. A move can have
//! billions of placements, so whether any is legal is decided by bipartite matching and not by search. A
//! *shield* is a transported piece that is placed to block a line to the mover's king.

use arrayvec::ArrayVec;

use crate::bitboard::Bitboard;
use crate::board::{Board, Observer};
use crate::rights::RightSet;
use crate::rules::fide;
use crate::{Kind, Square, Step, attacks};

/// Whether the waiting pieces can be placed so that the mover's king is safe.
pub fn can_finish(board: &Board) -> bool {
    let lifted = Lifted::new(board);
    if !board.waiting().several() {
        return lifted.last_targets(board.waiting().first()).any();
    }
    // With room for every piece, shields are needed only against checks.
    let useful = match lifted.has_room() {
        true if lifted.checks.is_empty() => return true,
        true => lifted.checks.iter().fold(Bitboard::EMPTY, |lines, &line| lines | line),
        false => Bitboard::FULL,
    };
    subsets(lifted.shield_squares() & useful).any(|shields| lifted.can_finish_behind(shields))
}

/// The piece that is placed next, and its legal squares.
pub fn placements(board: &Board) -> (Square, Bitboard) {
    let lifted = Lifted::new(board);
    let from = board.waiting().first();
    if !board.waiting().several() {
        return (from, lifted.last_targets(from));
    }
    let mut targets = lifted.harmless(from).when(lifted.checks.is_empty() && lifted.has_room());
    for to in lifted.open(from) - targets {
        targets |= Bitboard::of(to).when(can_finish_after(board, to));
    }
    (from, targets)
}

#[inline(always)]
pub fn place(board: &mut Board, step: Step, observer: &mut impl Observer) {
    let from = step.from();
    board.affect(from, board.piece_on(from), step.to(), observer);
    board.revoke(RightSet::resting_on(from));
    let waiting = board.waiting() - Bitboard::of(from);
    board.set_unfinished(waiting, (board.vacated() | Bitboard::of(from)).when(waiting.any()));
}

fn can_finish_after(board: &Board, to: Square) -> bool {
    let mut next = *board;
    place(&mut next, Step::new(board.waiting().first(), to), &mut ());
    can_finish(&next)
}

/// The board with its waiting pieces lifted off.
struct Lifted<'a> {
    board: &'a Board,
    king: Square,
    occupied: Bitboard,
    /// The squares that were empty after the move itself and still are.
    free: Bitboard,
    /// For each check on the mover's king, the squares that would block it.
    checks: ArrayVec<Bitboard, 16>,
}

impl<'a> Lifted<'a> {
    fn new(board: &'a Board) -> Self {
        let king = board.king(board.side());
        let occupied = board.occupied() - board.waiting();
        let checkers = fide::attackers(board, king, occupied) & board.color(!board.side()) & occupied;
        let checks = checkers.into_iter().map(|checker| attacks::between(king, checker)).collect();
        Self { board, king, occupied, free: !(board.occupied() | board.vacated()), checks }
    }

    /// Where the waiting piece on `from` may be put, checks aside.
    fn open(&self, from: Square) -> Bitboard {
        self.free - Bitboard::END_RANKS.when(self.board.kind(Kind::Pawn).has(from))
    }

    /// Those open squares on which it gives no check if just `occupied` block the lines.
    fn harmless_among(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let (piece, us) = (self.board.piece_on(from), self.board.side());
        let checking = match piece.kind() {
            Kind::Pawn => attacks::pawn(us, self.king),
            kind => fide::attacks(kind, self.king, occupied),
        };
        self.open(from) - checking.when(piece.color() != us)
    }

    fn harmless(&self, from: Square) -> Bitboard {
        self.harmless_among(from, self.occupied)
    }

    /// The legal squares for the only piece that is waiting.
    fn last_targets(&self, from: Square) -> Bitboard {
        self.checks.iter().fold(self.harmless(from), |targets, &line| targets & line)
    }

    /// Whether any harmless placement of one piece leaves a harmless one for each of the others.
    fn has_room(&self) -> bool {
        let waiting = self.board.waiting();
        waiting.into_iter().all(|from| self.harmless(from).len() >= waiting.len())
    }

    /// The only squares, ten at most, worth filling to shield the king. A shield hides most on the first
    /// free square of its line, or on the second if it is a pawn that would give check from the first.
    fn shield_squares(&self) -> Bitboard {
        let stops = self.occupied | (self.free - attacks::pawn(self.board.side(), self.king));
        fide::attacks(Kind::Queen, self.king, stops) & self.free
    }

    /// Whether the pieces can fill `shields` and leave the king safe behind them. If every shield can have a
    /// piece and every piece a square, one assignment does both (the Mendelsohn-Dulmage theorem).
    fn can_finish_behind(&self, shields: Bitboard) -> bool {
        let pieces = self.board.waiting();
        if shields.len() > pieces.len() || self.checks.iter().any(|&line| (line & shields).is_empty()) {
            return false;
        }
        let squares = |from| self.harmless_among(from, self.occupied | shields);
        let able_pieces = |shield| {
            let able = pieces.into_iter().filter(|&from| squares(from).has(shield));
            able.fold(Bitboard::EMPTY, |able, from| able | Bitboard::of(from))
        };
        have_distinct_members(shields.into_iter().map(able_pieces))
            && have_distinct_members(pieces.into_iter().map(squares))
    }
}

fn subsets(set: Bitboard) -> impl Iterator<Item = Bitboard> {
    let next =
        move |subset: &Bitboard| (*subset != set).then(|| Bitboard(subset.0.wrapping_sub(set.0)) & set);
    std::iter::successors(Some(Bitboard::EMPTY), next)
}

/// Whether each set can be given a square of its own: bipartite matching by augmenting paths.
fn have_distinct_members(mut sets: impl Iterator<Item = Bitboard>) -> bool {
    /// `holders` has, for each square that is given out, the set that it went to.
    fn assign(set: Bitboard, holders: &mut [Bitboard; 64], visited: &mut Bitboard) -> bool {
        while (set - *visited).any() {
            let square = (set - *visited).first();
            *visited |= Bitboard::of(square);
            let holder = holders[square.index()];
            if holder.is_empty() || assign(holder, holders, visited) {
                holders[square.index()] = set;
                return true;
            }
        }
        false
    }
    let mut holders = [Bitboard::EMPTY; 64];
    sets.all(|set| assign(set, &mut holders, &mut { Bitboard::EMPTY }))
}
