//! Finds, without playing them, the quiet moves that one given defence refutes in a mate in two.
//!
//! After such a move and the defence, every check leaves the king a flight. The attacker's pieces are let
//! through one another, so too few moves may be called futile, but never too many. It serves only games in which
//! moves have no effects.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Color, Kind, Square, Step};

use super::candidates::{MOST_PIECES, OFFICERS};

/// By origin: the targets of the moves that are futile.
pub type Futile = [Bitboard; 64];

/// With more checks than this, few moves are futile.
const MOST_CHECKS: usize = 48;

/// How the attacker's pieces move, once they are let through one another.
struct Siege {
    us: Color,
    /// What stops the attacker's sliders.
    walls: Bitboard,
}

/// `before` has the attacker to move, and `after` is what a pass and the `defence` make of it.
#[inline(always)]
pub fn futile_moves<R: Rules>(before: &Board, defence: Step, after: &Board) -> Option<Futile> {
    let (us, them) = (after.side(), !after.side());
    let (king, theirs) = (after.king(them), after.color(them));
    let siege = Siege { us, walls: theirs - Bitboard::of(king) };
    // A leap, the defender's castling and a pawn's double step are too rare to be worth sifting.
    let is_long = !R::attacks(Kind::King, defence.from(), Bitboard::EMPTY).has(defence.to());
    if is_long && (before.kind(Kind::King) | before.kind(Kind::Pawn)).has(defence.from())
        || R::IS_SHATRANJ_FAMILY && after.has_leap(us)
    {
        return None;
    }
    let zone = R::attacks(Kind::King, king, Bitboard::EMPTY);
    let flights = zone - theirs;

    // If the defence checks, a mate must capture or block, unless the quiet move has seen to that. A check by
    // the king's leap does not count, since the quiet move may take that right away.
    let our_king = after.king(us);
    let checker = (R::attackers(after, our_king, after.occupied()) & siege.walls).into_iter().next();
    let shield = checker.map_or(Bitboard::EMPTY, |checker| attacks::between(our_king, checker));
    let allowed = checker.map_or(Bitboard::FULL, |checker| shield | Bitboard::of(checker));

    let mut pieces = ArrayVec::<(Square, Kind, Bitboard), MOST_PIECES>::new();
    // Each check has its piece's origin and attacks, and the squares that it leaves for the others to guard.
    let mut checks = ArrayVec::<(Square, Bitboard, Bitboard), MOST_CHECKS>::new();
    let [mut once, mut twice, mut thrice] = [Bitboard::EMPTY; 3];
    for from in after.color(us) {
        let kind = after.piece_on(from).kind();
        let attacked = siege.attacks::<R>(kind, from, us);
        // A battery could discover check with any move.
        if attacked.has(king) {
            return None;
        }
        (thrice, twice, once) = (thrice | twice & attacked, twice | once & attacked, once | attacked);
        pieces.push((from, kind, attacked));
        let targets = if kind == Kind::Pawn { siege.pushes(from) | attacked & theirs } else { attacked };
        let promotes = kind == Kind::Pawn && Bitboard::rank_of(us, 6).has(from);
        for &kind in if promotes { &OFFICERS } else { std::slice::from_ref(&kind) } {
            for to in (targets & allowed & siege.attacks::<R>(kind, king, them)).when(kind != Kind::King) {
                let left = (flights | zone & Bitboard::of(to)) - siege.attacks::<R>(kind, to, us);
                checks.try_push((from, attacked, left)).ok()?;
            }
        }
    }

    if !R::IS_SHATRANJ_FAMILY && after.has_rights() && our_king.file() == 4 {
        for files in [[2, 3], [6, 5]] {
            let [king_to, rook_to] =
                files.map(|file| (Bitboard::file(file) & Bitboard::rank_of(us, 0)).first());
            let rook = siege.attacks::<R>(Kind::Rook, rook_to, us);
            if rook.has(king) {
                let left = flights - rook - siege.attacks::<R>(Kind::King, king_to, us);
                checks.try_push((our_king, Bitboard::EMPTY, left)).ok()?;
            }
        }
    }

    let path = attacks::between(defence.from(), defence.to()) | Bitboard::of(defence.to());
    let quiet = !(before.occupied() | path | shield);
    let mut futile = [Bitboard::EMPTY; 64];
    for &(from, kind, attacked) in pieces.iter().filter(|piece| checker.is_none() || piece.0 != our_king) {
        let checking = siege.attacks::<R>(kind, king, them);
        let mut targets = (quiet - checking) & if kind == Kind::Pawn { siege.pushes(from) } else { attacked };
        // The piece may go on to mate by itself.
        if kind == Kind::Pawn {
            let behind = checking.shifted(them.for_white(8)) | attacks::pawns(them, checking);
            targets -= behind | Bitboard::rank_of(us, 6) | Bitboard::END_RANKS;
        } else if kind != Kind::King {
            for to in siege.guarding::<R>(kind, flights - twice - (once - attacked), checking & allowed) {
                targets -= siege.attacks::<R>(kind, to, them);
            }
        }
        // Or it may guard what another piece's check leaves open.
        for &(_, others, left) in checks.iter().filter(|check| check.0 != from) {
            let guarded = thrice | (twice - (attacked & others)) | (once - attacked - others);
            targets -= siege.guarding::<R>(kind, left - guarded, targets);
        }
        futile[from.index()] = targets;
    }
    Some(futile)
}

impl Siege {
    /// With the other `color`, these are the squares from which the piece would attack `from`.
    #[inline(always)]
    fn attacks<R: Rules>(&self, kind: Kind, from: Square, color: Color) -> Bitboard {
        if kind == Kind::Pawn { attacks::pawn(color, from) } else { R::attacks(kind, from, self.walls) }
    }

    #[inline(always)]
    fn pushes(&self, pawn: Square) -> Bitboard {
        let push = Bitboard::of(pawn).shifted(self.us.for_white(8));
        push | (push & Bitboard::rank_of(self.us, 2)).shifted(self.us.for_white(8))
    }

    /// Those of `posts` from which a `kind` attacks all of `squares`.
    #[inline(always)]
    fn guarding<R: Rules>(&self, kind: Kind, squares: Bitboard, mut posts: Bitboard) -> Bitboard {
        for square in squares {
            if posts.is_empty() {
                break;
            }
            posts &= self.attacks::<R>(kind, square, !self.us);
        }
        posts
    }
}
