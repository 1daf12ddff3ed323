//! The co-squares that matter to the search of co-chess, found without making a move. A co-square is one of
//! the other two corners of the rectangle that a moved piece forms with a partner.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Bitboard, Board, Effect, Rules, Victims, co_squares_after, victims};

use crate::params::Params;

/// Whether the search tracks the enemy's threats by co-square. It does only where they convert its pieces.
/// With the other effects that costs more time than it gains.
#[inline(always)]
pub fn are_watched<R: Rules>(board: &Board) -> bool {
    let settings = R::settings(board);
    !R::IS_SHATRANJ_FAMILY && settings.effect == Effect::Convert && settings.victims != Victims::Own
}

/// The pieces that a move would transport, castling and promotion aside.
#[inline(always)]
pub fn transported<R: Rules>(board: &Board, step: Step) -> Bitboard {
    if !R::IS_MULTI_STEP {
        return Bitboard::EMPTY;
    }
    (co_squares_after(board, step) & victims(R::settings(board), board)) - Bitboard::of(step.from())
}

/// The ordering bonus for the pieces that a quiet move transports.
#[inline(always)]
pub fn transport_bonus<R: Rules>(board: &Board, step: Step, params: &Params) -> i32 {
    let pieces = transported::<R>(board, step);
    params.transport_order_bonus * pieces.len() as i32
        + params.own_transport_order_bonus * (pieces & board.color(board.side())).len() as i32
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job};
    use dilaram_movegen::{Position, Variant};

    use super::*;

    /// The side to move's pieces that are threatened, and the pieces that the step transports.
    struct Probe(Position, Step);

    impl Job for Probe {
        type Output = [String; 2];

        fn run<R: Rules, C: Cpu>(self, _: C) -> Self::Output {
            let board = self.0.board();
            let enemy = dilaram_eval::AttackMap::of::<R>(board, !board.side(), are_watched::<R>(board));
            [enemy.co_squares & board.color(board.side()), transported::<R>(board, self.1)]
                .map(|squares| squares.into_iter().map(|square| square.to_string()).collect())
        }
    }

    #[test]
    fn threats_and_transports_go_by_each_game_s_effect() {
        use Variant::*;
        for (variant, fen, from, to, expected) in [
            (Conversion, "7k/1p6/8/q5B1/8/8/8/1K3B2 b", "h8", "g8", ["a5", ""]),
            (Conversion, "7k/1p6/8/q5B1/8/8/4P3/1K3B2 b", "h8", "g8", ["", ""]),
            (Chess, "7k/1p6/8/q5B1/8/8/8/1K3B2 b", "h8", "g8", ["", ""]),
            (Transchess, "4k3/8/8/4p3/8/8/8/3QK2R w", "d1", "h5", ["", "h1e5"]),
            (Transchess, "4k3/8/8/4p3/8/8/8/3QK2R w", "d1", "d2", ["", ""]),
        ] {
            let position = Position::from_fen(variant, fen).unwrap();
            let [from, to] = [from, to].map(|name| dilaram_movegen::Square::parse(name).unwrap());
            assert_eq!(Probe(position, Step::new(from, to)).dispatch(variant), expected, "{variant} {fen}");
        }
    }
}
