//! The squares that the enemy attacks, and the ordering of quiet moves that escape, check or threaten.

use dilaram_eval::{Evaluator, PieceValues};
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Kind, Step};

use super::{co_squares, see};
use crate::params::Params;

/// Pieces of one class are worth about the same. Shatranj's alfil and ferz are in the pawn's class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Pawn,
    Minor,
    Major,
    King,
}

#[inline(always)]
fn class<R: Rules>(kind: Kind) -> Class {
    match kind {
        Kind::Pawn => Class::Pawn,
        Kind::Bishop | Kind::Queen if R::IS_SHATRANJ_FAMILY => Class::Pawn,
        Kind::Knight | Kind::Bishop => Class::Minor,
        Kind::Rook | Kind::Queen => Class::Major,
        Kind::King => Class::King,
    }
}

/// The pieces of one class, of both colours.
#[inline(always)]
fn pieces_of<R: Rules>(board: &Board, wanted: Class) -> Bitboard {
    let mut pieces = Bitboard::EMPTY;
    for kind in Kind::ALL {
        if class::<R>(kind) == wanted {
            pieces |= board.kind(kind);
        }
    }
    pieces
}

/// The squares that the side not to move attacks. `by_minor` includes `by_pawn_class`, and `by_any` includes
/// both.
#[derive(Clone, Copy)]
pub struct Threats {
    by_pawn_class: Bitboard,
    by_minor: Bitboard,
    pub by_any: Bitboard,
    by_effect: Bitboard,
}

impl Threats {
    pub const NONE: Self = Self {
        by_pawn_class: Bitboard::EMPTY,
        by_minor: Bitboard::EMPTY,
        by_any: Bitboard::EMPTY,
        by_effect: Bitboard::EMPTY,
    };

    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, evaluator: &Evaluator) -> Self {
        let enemy = evaluator.enemy_attacks::<R>(board, co_squares::are_watched::<R>(board));
        let mut threats = Self { by_effect: enemy.co_squares, ..Self::NONE };
        for kind in Kind::ALL {
            threats.add(class::<R>(kind), enemy.by(kind));
        }
        threats
    }

    #[inline(always)]
    fn add(&mut self, class: Class, squares: Bitboard) {
        self.by_any |= squares;
        if class <= Class::Minor {
            self.by_minor |= squares;
        }
        if class == Class::Pawn {
            self.by_pawn_class |= squares;
        }
    }

    /// Where a piece of this class is attacked by a less valuable one.
    #[inline(always)]
    fn dangers(&self, class: Class) -> Bitboard {
        match class {
            Class::Minor => self.by_pawn_class,
            Class::Major => self.by_minor,
            Class::Pawn | Class::King => Bitboard::EMPTY,
        }
    }

    /// Whether the side to move has a piece attacked by a less valuable one.
    #[inline(always)]
    pub fn has_threatened_piece<R: Rules>(&self, board: &Board) -> bool {
        let endangered = pieces_of::<R>(board, Class::Minor) & self.dangers(Class::Minor)
            | pieces_of::<R>(board, Class::Major) & self.dangers(Class::Major);
        (endangered & board.color(board.side())).any()
    }

    /// The value of the side to move's most valuable piece that an effect threatens.
    #[inline(always)]
    pub fn threatened_by_effect<R: Rules>(&self, values: &PieceValues, board: &Board) -> i32 {
        let pieces = self.by_effect.when(co_squares::are_watched::<R>(board)) & board.color(board.side());
        see::highest_value(values, board, pieces)
    }

    /// The value of the piece if `step` takes it into an effect's reach, minus that value if out of it, and
    /// otherwise 0.
    #[inline(always)]
    pub fn exposure<R: Rules>(&self, values: &PieceValues, board: &Board, step: Step) -> i32 {
        if !co_squares::are_watched::<R>(board) {
            return 0;
        }
        values.of(board.piece_on(step.from()))
            * (i32::from(self.by_effect.has(step.to())) - i32::from(self.by_effect.has(step.from())))
    }
}

/// The squares that matter to one kind of piece.
#[derive(Clone, Copy)]
struct Squares {
    dangers: Bitboard,
    checks: Bitboard,
    /// The squares from which it attacks a more valuable piece.
    threatening: Bitboard,
}

/// The squares that earn a quiet move a bonus or a penalty in the ordering, by [`Kind`].
pub struct QuietOrdering([Squares; 6]);

impl QuietOrdering {
    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, threats: &Threats) -> Self {
        // Not a loop, so that each kind is a constant in its own code.
        Self([
            Self::squares::<R>(board, threats, Kind::ALL[0]),
            Self::squares::<R>(board, threats, Kind::ALL[1]),
            Self::squares::<R>(board, threats, Kind::ALL[2]),
            Self::squares::<R>(board, threats, Kind::ALL[3]),
            Self::squares::<R>(board, threats, Kind::ALL[4]),
            Self::squares::<R>(board, threats, Kind::ALL[5]),
        ])
    }

    #[inline(always)]
    fn squares<R: Rules>(board: &Board, threats: &Threats, kind: Kind) -> Squares {
        let (them, occupied) = (!board.side(), board.occupied());
        let (king, enemy) = (board.king(them), board.color(them));
        let (minor, major) = (pieces_of::<R>(board, Class::Minor), pieces_of::<R>(board, Class::Major));
        // A piece attacks a square from wherever the same piece of the other colour would attack from there.
        let (checks, threatening) = match (kind, class::<R>(kind)) {
            (Kind::Pawn, _) => {
                let officers = enemy - board.kind(Kind::Pawn) - board.kind(Kind::King);
                (attacks::pawn(them, king), attacks::pawns(them, officers - Bitboard::rank_of(them, 7)))
            }
            (_, Class::King) => (Bitboard::EMPTY, Bitboard::EMPTY),
            (_, Class::Major) => (R::attacks(kind, king, occupied), Bitboard::EMPTY),
            (_, own) => {
                let more_valuable = if own == Class::Pawn { minor | major } else { major };
                (R::attacks(kind, king, occupied), R::attacks_of_all(kind, enemy & more_valuable, occupied))
            }
        };
        Squares {
            dangers: threats.dangers(class::<R>(kind)),
            checks: checks - threats.by_pawn_class,
            threatening: threatening - threats.by_pawn_class,
        }
    }

    /// The ordering bonus of a quiet move.
    #[inline(always)]
    pub fn bonus(&self, board: &Board, step: Step, params: &Params) -> i32 {
        let (from, to) = (step.from(), step.to());
        let Squares { dangers, checks, threatening } = self.0[board.piece_on(from).kind() as usize];
        params.escape_order_bonus * (i32::from(dangers.has(from)) - i32::from(dangers.has(to)))
            + params.check_order_bonus * i32::from(checks.has(to))
            + params.threat_order_bonus * i32::from(threatening.has(to))
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job};
    use dilaram_movegen::{Position, Variant};

    use super::*;

    /// Whether a piece is threatened, and the move's bonus at 1 for an escape, 10 for a check and 100 for a threat.
    struct Probe(Position, Step);

    impl Job for Probe {
        type Output = (bool, i32);

        fn run<R: Rules, C: Cpu>(self, _: C) -> Self::Output {
            let (board, mut params) = (self.0.board(), Params::of(self.0.variant()));
            (params.escape_order_bonus, params.check_order_bonus, params.threat_order_bonus) = (1, 10, 100);
            let threats = Threats::of::<R>(board, &Evaluator::new(0));
            (
                threats.has_threatened_piece::<R>(board),
                QuietOrdering::of::<R>(board, &threats).bonus(board, self.1, &params),
            )
        }
    }

    #[test]
    fn escapes_checks_and_threats_go_by_what_the_pieces_are_worth_in_each_game() {
        use Variant::*;
        for (variant, fen, turn, expected) in [
            // An alfil is cheaper than a knight, and a bishop is not.
            (Shatranj, "7k/8/8/2b5/8/4N3/8/1K6 w", "e3g2", (true, 1)),
            (Chess, "7k/8/8/2b5/8/4N3/8/1K6 w", "e3g2", (false, 0)),
            (Shatranj, "7k/8/8/2b5/8/8/6N1/1K6 w", "g2e3", (false, -1)),
            (Shatranj, "4k3/1r6/8/8/4N3/8/8/K7 w", "e4d6", (false, 110)),
            (Shatranj, "4k3/1rp5/8/8/4N3/8/8/K7 w", "e4d6", (false, -1)),
            (Shatranj, "7k/4p3/8/8/3N4/8/8/K7 b", "e7e6", (false, 0)),
            (Shatranj, "7k/8/4p3/8/3N4/8/8/K7 b", "e6e5", (false, 100)),
            (Overload, "7k/8/8/2p5/3R4/8/8/1K6 w", "d4d1", (true, 1)),
            (Overload, "7k/8/8/2p~5/3R4/8/8/1K6 w", "d4d1", (false, 0)),
        ] {
            let position = Position::from_fen(variant, fen).unwrap();
            let step = position.parse_coordinates(turn).unwrap().first();
            assert_eq!(Probe(position, step).dispatch(variant), expected, "{variant} {fen}");
        }
    }
}
