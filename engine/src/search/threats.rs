//! What the enemy attacks, and what that says of a quiet move before any history does.

use dilaram_eval::Values;
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Family, Kind, Step};

use super::{corners, exchange};
use crate::params::Params;

/// Pieces of one class are worth about the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Small,
    Middling,
    Great,
    Royal,
}

#[inline(always)]
fn class<R: Rules>(kind: Kind) -> Class {
    match kind {
        Kind::Pawn => Class::Small,
        Kind::Bishop | Kind::Queen if R::INFO.family == Family::Ancient => Class::Small,
        Kind::Knight | Kind::Bishop => Class::Middling,
        Kind::Rook | Kind::Queen => Class::Great,
        Kind::King => Class::Royal,
    }
}

/// Those of both colours.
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

/// The squares that the side not to move attacks. Each of the first three sets holds those before it.
#[derive(Clone, Copy)]
pub struct Threats {
    by_small: Bitboard,
    by_middling: Bitboard,
    pub by_any: Bitboard,
    by_effect: Bitboard,
}

impl Threats {
    pub const NONE: Self = Self {
        by_small: Bitboard::EMPTY,
        by_middling: Bitboard::EMPTY,
        by_any: Bitboard::EMPTY,
        by_effect: Bitboard::EMPTY,
    };

    #[inline(always)]
    pub fn of<R: Rules>(board: &Board) -> Self {
        let them = !board.side();
        let mut threats = Self { by_effect: corners::threatened::<R>(board), ..Self::NONE };
        let able = board.color(them) - board.overloaded();
        threats.add(Class::Small, attacks::pawns(them, able & board.kind(Kind::Pawn)));
        // Not a loop, so that each kind is a constant in its own code.
        threats.add_kind::<R>(board, Kind::Knight, able);
        threats.add_kind::<R>(board, Kind::Bishop, able);
        threats.add_kind::<R>(board, Kind::Rook, able);
        threats.add_kind::<R>(board, Kind::Queen, able);
        threats.add(Class::Royal, R::attacks(Kind::King, board.king(them), board.occupied()));
        threats
    }

    #[inline(always)]
    fn add_kind<R: Rules>(&mut self, board: &Board, kind: Kind, able: Bitboard) {
        self.add(class::<R>(kind), R::attacks_of_all(kind, able & board.kind(kind), board.occupied()));
    }

    #[inline(always)]
    fn add(&mut self, class: Class, squares: Bitboard) {
        self.by_any |= squares;
        if class <= Class::Middling {
            self.by_middling |= squares;
        }
        if class == Class::Small {
            self.by_small |= squares;
        }
    }

    /// Where a piece of this class is attacked by a cheaper one.
    #[inline(always)]
    fn dangers(&self, class: Class) -> Bitboard {
        match class {
            Class::Middling => self.by_small,
            Class::Great => self.by_middling,
            Class::Small | Class::Royal => Bitboard::EMPTY,
        }
    }

    /// Whether the side to move has a piece attacked by a cheaper one.
    #[inline(always)]
    pub fn is_pressing<R: Rules>(&self, board: &Board) -> bool {
        let endangered = pieces_of::<R>(board, Class::Middling) & self.dangers(Class::Middling)
            | pieces_of::<R>(board, Class::Great) & self.dangers(Class::Great);
        (endangered & board.color(board.side())).any()
    }

    /// The value of the side to move's dearest piece that an effect threatens.
    #[inline(always)]
    pub fn stake<R: Rules>(&self, values: &Values, board: &Board) -> i32 {
        let pieces = self.by_effect.when(corners::are_watched::<R>()) & board.color(board.side());
        exchange::dearest(values, board, pieces)
    }

    /// The value of the piece if `step` takes it into an effect's reach, and the opposite if out of it.
    #[inline(always)]
    pub fn exposure<R: Rules>(&self, values: &Values, board: &Board, step: Step) -> i32 {
        if !corners::are_watched::<R>() {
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
    /// From which it attacks a dearer piece.
    sallies: Bitboard,
}

/// By [`Kind`].
pub struct Prospects([Squares; 6]);

impl Prospects {
    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, threats: &Threats) -> Self {
        // Spelt out, as in `Threats::of`.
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
        let (middling, great) = (pieces_of::<R>(board, Class::Middling), pieces_of::<R>(board, Class::Great));
        // A piece attacks a square from wherever the same piece of the other colour would attack from there.
        let (checks, sallies) = match (kind, class::<R>(kind)) {
            (Kind::Pawn, _) => {
                let officers = enemy - board.kind(Kind::Pawn) - board.kind(Kind::King);
                (attacks::pawn(them, king), attacks::pawns(them, officers - Bitboard::rank_of(them, 7)))
            }
            (_, Class::Royal) => (Bitboard::EMPTY, Bitboard::EMPTY),
            (_, Class::Great) => (R::attacks(kind, king, occupied), Bitboard::EMPTY),
            (_, own) => {
                let dearer = if own == Class::Small { middling | great } else { great };
                (R::attacks(kind, king, occupied), R::attacks_of_all(kind, enemy & dearer, occupied))
            }
        };
        Squares {
            dangers: threats.dangers(class::<R>(kind)),
            checks: checks - threats.by_small,
            sallies: sallies - threats.by_small,
        }
    }

    /// Ordering points for a quiet step.
    #[inline(always)]
    pub fn points(&self, board: &Board, step: Step, params: &Params) -> i32 {
        let (from, to) = (step.from(), step.to());
        let Squares { dangers, checks, sallies } = self.0[board.piece_on(from).kind() as usize];
        params.escape_order_bonus * (i32::from(dangers.has(from)) - i32::from(dangers.has(to)))
            + params.check_order_bonus * i32::from(checks.has(to))
            + params.sally_order_bonus * i32::from(sallies.has(to))
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::{Cpu, Job};
    use dilaram_movegen::{Position, Variant};

    use super::*;

    /// Whether a threat presses, and the step's points at 1 for an escape, 10 for a check and 100 for a sally.
    struct Survey(Position, Step);

    impl Job for Survey {
        type Output = (bool, i32);

        fn run<R: Rules, C: Cpu>(self, _: C) -> Self::Output {
            let (board, mut params) = (self.0.board(), Params::of(self.0.variant()));
            (params.escape_order_bonus, params.check_order_bonus, params.sally_order_bonus) = (1, 10, 100);
            let threats = Threats::of::<R>(board);
            (
                threats.is_pressing::<R>(board),
                Prospects::of::<R>(board, &threats).points(board, self.1, &params),
            )
        }
    }

    #[test]
    fn escapes_checks_and_sallies_go_by_what_the_pieces_are_worth_in_each_game() {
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
            assert_eq!(Survey(position, step).dispatch(variant), expected, "{variant} {fen}");
        }
    }
}
