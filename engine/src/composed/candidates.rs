//! Picks out, without playing them, the few moves that could check, mate or force mate. It may pick too many,
//! but never too few. It serves only games in which moves have no effects.

use arrayvec::ArrayVec;
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Color, Kind, Square, Step};

use super::Goal;

/// Of one colour, in a game without effects.
pub const MOST_PIECES: usize = 16;

/// Moves by their origin and targets. They need not be legal.
pub struct Candidates {
    /// The pieces that have all their moves here.
    whole: Bitboard,
    partial: Bitboard,
    targets: ArrayVec<(Square, Bitboard), { 2 * MOST_PIECES }>,
}

impl Default for Candidates {
    #[inline(always)]
    fn default() -> Self {
        Self { whole: Bitboard::EMPTY, partial: Bitboard::EMPTY, targets: ArrayVec::new() }
    }
}

impl Candidates {
    #[inline(always)]
    pub fn origins(&self) -> Bitboard {
        self.whole | self.partial
    }

    #[inline(always)]
    pub fn has(&self, step: Step) -> bool {
        self.whole.has(step.from())
            || self.targets.iter().any(|&(from, targets)| from == step.from() && targets.has(step.to()))
    }

    #[inline(always)]
    fn add(&mut self, from: Square, targets: Bitboard) {
        if targets.any() {
            self.partial |= Bitboard::of(from);
            self.targets.push((from, targets));
        }
    }
}

pub const OFFICERS: [Kind; 4] = [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

/// Finds the moves that could reach the goal or, in a selfmate, force it. Returns false if any move could.
#[inline(always)]
pub fn last_moves<R: Rules>(board: &Board, goal: Goal, is_selfmate: bool, found: &mut Candidates) -> bool {
    let (us, them) = (board.side(), !board.side());
    let mut zone = R::attacks(Kind::King, board.king(them), Bitboard::EMPTY);
    if is_selfmate {
        // A spare move that gives no check refutes every quiet move, except perhaps the king's.
        if goal != Goal::Mate || !keeps_spare_move::<R>(board, lines_to::<R>(board.king(us))) {
            return false;
        }
        found.whole |= board.pieces(us, Kind::King);
        zone = Bitboard::EMPTY;
    } else if goal != Goal::Mate {
        if !keeps_spare_move::<R>(board, Bitboard::EMPTY) {
            return false;
        }
        if goal == Goal::Stalemate {
            return true;
        }
    }
    checks::<R>(board, zone, found);
    true
}

/// The squares from which some piece would attack `square` on an empty board.
#[inline(always)]
fn lines_to<R: Rules>(square: Square) -> Bitboard {
    let from = |kind| R::attacks(kind, square, Bitboard::EMPTY);
    from(Kind::Knight) | from(Kind::Bishop) | from(Kind::Rook) | from(Kind::Queen)
}

/// Whether, after any move that gives no check, the other side can still move a piece from and to squares
/// outside `avoided`. That is so if two pieces that cannot be pinned can, since a move stops only one of them.
#[inline(always)]
fn keeps_spare_move<R: Rules>(board: &Board, avoided: Bitboard) -> bool {
    let them = !board.side();
    let (king, theirs) = (board.king(them), board.color(them));
    // Our move can clear one of our pieces off a line to their king, but none of theirs without standing there.
    let pinnable = slider_attacks::<R>(king, theirs);
    let free = theirs - pinnable - avoided;
    let pushes = ((free & board.kind(Kind::Pawn)).shifted(forward(them)) - board.occupied()) - avoided;
    let mut count = (pushes - Bitboard::END_RANKS).len();
    for kind in OFFICERS {
        for from in free & board.kind(kind) {
            // The nearest squares, where a piece that blocks can be captured.
            count += u32::from((R::attacks(kind, from, Bitboard::FULL) - theirs - avoided).any());
        }
    }
    count >= 2 && board.en_passant().is_none()
}

#[inline(always)]
fn forward(color: Color) -> i8 {
    color.for_white(8)
}

#[inline(always)]
fn slider_attacks<R: Rules>(from: Square, occupied: Bitboard) -> Bitboard {
    R::attacks(if R::IS_SHATRANJ_FAMILY { Kind::Rook } else { Kind::Queen }, from, occupied)
}

/// The pieces of the side to move that slide as `kind` does, which is the rook or the bishop.
#[inline(always)]
fn sliders<R: Rules>(board: &Board, kind: Kind) -> Bitboard {
    let pieces = match R::IS_SHATRANJ_FAMILY {
        true => board.kind(kind).when(kind == Kind::Rook),
        false => board.kind(kind) | board.kind(Kind::Queen),
    };
    pieces & board.color(board.side())
}

/// The pieces of the side to move that stand alone between one of its sliders and the enemy king.
#[inline(always)]
fn battery_fronts<R: Rules>(board: &Board, king: Square) -> Bitboard {
    let (occupied, mut fronts) = (board.occupied(), Bitboard::EMPTY);
    for kind in [Kind::Rook, Kind::Bishop] {
        for rear in sliders::<R>(board, kind) & R::attacks(kind, king, Bitboard::EMPTY) {
            fronts |= R::attacks(kind, rear, occupied) & R::attacks(kind, king, occupied);
        }
    }
    fronts & board.color(board.side())
}

/// The squares that the sliders of the side to move attack once the piece on `from` has left.
#[inline(always)]
fn opened<R: Rules>(board: &Board, from: Square, occupied: Bitboard) -> Bitboard {
    let mut opened = Bitboard::EMPTY;
    for kind in [Kind::Rook, Kind::Bishop] {
        for rear in sliders::<R>(board, kind) & R::attacks(kind, from, Bitboard::EMPTY) {
            opened |= R::attacks(kind, rear, occupied - Bitboard::of(from));
        }
    }
    opened
}

/// The pieces of the side that is not to move that can parry a single check, wherever they attack. It leaves out
/// the king, any piece that the checking move could leave pinned, and a pawn that may be unable to promote.
#[inline(always)]
fn defenders<R: Rules>(board: &Board) -> Bitboard {
    let them = !board.side();
    let king = board.king(them);
    let waiting = (board.kind(Kind::Pawn) & Bitboard::rank_of(them, 6)).when(R::IS_SHATRANJ_FAMILY);
    let mut defenders = board.color(them) - Bitboard::of(king) - waiting;
    for kind in [Kind::Rook, Kind::Bishop] {
        for pinner in sliders::<R>(board, kind) & R::attacks(kind, king, Bitboard::EMPTY) {
            defenders -= attacks::between(king, pinner);
        }
    }
    defenders
}

/// The squares on which the `free` pieces of the side that is not to move can capture, and those that they can
/// block.
#[inline(always)]
fn parrying_squares<R: Rules>(board: &Board, free: Bitboard) -> [Bitboard; 2] {
    let (them, occupied) = (!board.side(), board.occupied());
    let mut officers = Bitboard::EMPTY;
    for kind in OFFICERS {
        officers |= R::attacks_of_all(kind, free & board.kind(kind), occupied);
    }
    let pawns = free & board.kind(Kind::Pawn);
    [officers | attacks::pawns(them, pawns), officers | pawns.shifted(forward(them))]
}

#[inline(always)]
fn slides<R: Rules>(kind: Kind) -> bool {
    kind == Kind::Rook || !R::IS_SHATRANJ_FAMILY && matches!(kind, Kind::Bishop | Kind::Queen)
}

/// Finds the moves that could give check and, unless `zone` is empty, mate a king that has its flights there.
#[inline(always)]
pub fn checks<R: Rules>(board: &Board, zone: Bitboard, found: &mut Candidates) {
    let (us, them) = (board.side(), !board.side());
    let (ours, theirs, king, our_king) =
        (board.color(us), board.color(them), board.king(them), board.king(us));
    let (occupied, pawns) = (board.occupied() - Bitboard::of(king), board.pieces(us, Kind::Pawn));
    let fronts = battery_fronts::<R>(board, king);

    // Captures en passant, castling and leaps are too rare to be worth sifting.
    let can_leap = R::IS_SHATRANJ_FAMILY && board.has_leap(us);
    found.whole |= (pawns & Bitboard::rank_of(us, 4)).when(board.en_passant().is_some())
        | Bitboard::of(our_king).when(can_leap);
    if !R::IS_SHATRANJ_FAMILY && board.has_rights() && our_king.file() == 4 {
        found.add(our_king, (Bitboard::file(2) | Bitboard::file(6)) & Bitboard::rank_of(us, 0));
    }
    for from in pawns & Bitboard::rank_of(us, 6) {
        let past = occupied - Bitboard::of(from);
        let checking = OFFICERS.iter().fold(Bitboard::EMPTY, |all, &kind| all | R::attacks(kind, king, past));
        let targets = Bitboard::of(from).shifted(forward(us)) | attacks::pawn(us, from) & theirs;
        found.add(from, if fronts.has(from) { targets } else { targets & checking });
    }

    let mut movers = ArrayVec::<(Kind, Square, Bitboard, Bitboard), MOST_PIECES>::new();
    let king_attacks = R::attacks(Kind::King, our_king, occupied);
    let pawn_attacks = attacks::pawns(us, pawns);
    let mut guarded =
        pawn_attacks | king_attacks | R::attacks(Kind::Knight, our_king, occupied).when(can_leap);
    // The squares that stay guarded whichever piece moves. Those of pawns and the king are taken to.
    let mut secure = guarded;
    for kind in OFFICERS {
        let pieces = ours & board.kind(kind);
        if pieces.is_empty() {
            continue;
        }
        let checking = R::attacks(kind, king, occupied);
        for from in pieces {
            let attacked = R::attacks(kind, from, occupied);
            secure |= guarded & attacked;
            guarded |= attacked;
            let targets = (attacked - ours) & if fronts.has(from) { Bitboard::FULL } else { checking };
            if targets.any() {
                movers.push((kind, from, attacked, targets));
            }
        }
    }
    if fronts.has(our_king) {
        movers.push((Kind::King, our_king, Bitboard::EMPTY, king_attacks - ours));
    }
    let checking = attacks::pawn(them, king) - Bitboard::END_RANKS;
    let behind = checking.shifted(forward(them));
    let near = behind
        | behind.shifted(forward(them)) & Bitboard::rank_of(us, 1)
        | attacks::pawns(them, checking & theirs);
    for from in pawns & (near | fronts) {
        let push = Bitboard::of(from).shifted(forward(us));
        let targets = ((push | push.shifted(forward(us))) - occupied) | attacks::pawn(us, from) & theirs;
        movers.push((
            Kind::Pawn,
            from,
            Bitboard::EMPTY,
            if fronts.has(from) { targets } else { targets & checking },
        ));
    }

    let mut parries = None;
    for &(kind, from, attacked, targets) in &movers {
        if zone.is_empty() {
            found.add(from, targets);
            continue;
        }
        let open = zone - secure - (guarded - attacked) - opened::<R>(board, from, occupied);
        let mut mating = Bitboard::EMPTY;
        for to in targets {
            let covered = match kind {
                Kind::Pawn => attacks::pawn(us, to),
                _ => R::attacks(kind, to, occupied - Bitboard::of(from)),
            };
            mating |= Bitboard::of(to).when((open - covered - (theirs - Bitboard::of(to))).is_empty());
        }
        // A double check cannot be parried but by the king.
        if mating.any() && !fronts.has(from) {
            let [captures, blocks] = *parries.get_or_insert_with(
                #[inline(always)]
                || parrying_squares::<R>(board, defenders::<R>(board)),
            );
            mating -= captures;
            for to in mating - theirs {
                mating -=
                    Bitboard::of(to).when(slides::<R>(kind) && (attacks::between(to, king) & blocks).any());
            }
        }
        found.add(from, mating);
    }
}
