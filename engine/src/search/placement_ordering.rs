//! The ordering of a transported piece's placements. It matters much, because only the first few are searched.

use dilaram_eval::{PieceValues, handcrafted};
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Kind, Piece, Square, Step};

use super::see::{highest_value, least_valuable};
use crate::params::Params;

/// An estimate of what a placement is worth to the side that makes it. The other side moves next.
#[inline(always)]
pub fn placement_score<R: Rules>(values: &PieceValues, params: &Params, board: &Board, step: Step) -> i32 {
    let (piece, to) = (board.piece_on(step.from()), step.to());
    let (value, occupied) = (values.of(piece), board.occupied() - board.waiting());
    let enemies = occupied & board.color(!piece.color());
    let targets = reach::<R>(piece, to, occupied) & enemies;
    let best_target = highest_value(values, board, targets);
    let attackers = R::attackers(board, to, occupied) & occupied;

    if piece.color() != board.side() {
        return Params::weighted(value, params.placed_enemy_danger_weight)
            * i32::from((attackers & enemies).any())
            - Params::weighted(best_target, params.placed_enemy_threat_weight)
            - handcrafted::piece_square::<R>(piece, to);
    }
    let loss = match least_valuable(values, board, attackers & enemies) {
        None => 0,
        Some(_) if (attackers - enemies).is_empty() => value,
        Some((Kind::King, _)) => 0,
        Some((kind, _)) => (value - values.of_kind(kind)).max(0),
    };
    let threat = match targets.has(board.king(!piece.color())) {
        true => params.placed_check_bonus,
        false => Params::weighted(best_target, params.placed_threat_weight),
    };
    handcrafted::piece_square::<R>(piece, to) + threat - loss
}

/// The squares that `piece` would attack from `square`.
#[inline(always)]
pub fn reach<R: Rules>(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        Kind::Pawn => attacks::pawn(piece.color(), square),
        kind => R::attacks(kind, square, occupied),
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job, Selection, StepList};
    use dilaram_movegen::{Position, Variant};

    use super::*;

    /// Where the first piece that a move transports is put first.
    struct Favourite(Position, Step);

    impl Job for Favourite {
        type Output = Square;

        fn run<R: Rules, C: Cpu>(self, _: C) -> Square {
            let (mut board, mut steps) = (*self.0.board(), StepList::new());
            R::play(&mut board, self.1, &mut ());
            R::generate(&board, Selection::ALL, &mut steps);
            let (values, params) =
                (PieceValues::handcrafted(Variant::Transchess), Params::of(Variant::Transchess));
            steps
                .iter()
                .max_by_key(|&&step| placement_score::<R>(&values, &params, &board, step))
                .unwrap()
                .to()
        }
    }

    #[test]
    fn a_knight_is_put_where_it_gives_a_safe_check() {
        let square = |name| Square::parse(name).unwrap();
        for (fen, expected) in [
            // The pawn guards d6 and f6, and the bishop one of c7 and g7.
            ("4kb2/4p3/8/8/8/8/8/3QK2N w", "c7"),
            ("3bk3/4p3/8/8/8/8/8/3QK2N w", "g7"),
        ] {
            let position = Position::from_fen(Variant::Transchess, fen).unwrap();
            let step = Step::new(square("d1"), square("h5"));
            assert_eq!(Favourite(position, step).dispatch(Variant::Transchess), square(expected), "{fen}");
        }
    }
}
