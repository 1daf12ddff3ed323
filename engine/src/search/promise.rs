//! A guess at what the placement of a transported piece is worth. Few are searched, so much rests on it.

use dilaram_eval::{Values, plain};
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks};
use dilaram_movegen::{Kind, Piece, Square, Step};

use super::exchange::{cheapest, dearest};
use crate::params::Params;

/// To the side that makes the placement. The other side moves next.
#[inline(always)]
pub fn promise<R: Rules>(values: &Values, params: &Params, board: &Board, step: Step) -> i32 {
    let (piece, to) = (board.piece_on(step.from()), step.to());
    let (value, occupied) = (values.of(piece), board.occupied() - board.waiting());
    let foes = occupied & board.color(!piece.color());
    let prey = reach::<R>(piece, to, occupied) & foes;
    let dearest = dearest(values, board, prey);
    let attackers = R::attackers(board, to, occupied) & occupied;

    if piece.color() != board.side() {
        return Params::weighted(value, params.placed_foe_danger_weight)
            * i32::from((attackers & foes).any())
            - Params::weighted(dearest, params.placed_foe_threat_weight)
            - plain::placement::<R>(piece, to);
    }
    let loss = match cheapest::<R>(board, attackers & foes) {
        None => 0,
        Some(_) if (attackers - foes).is_empty() => value,
        Some((Kind::King, _)) => 0,
        Some((kind, _)) => (value - values.of_kind(kind)).max(0),
    };
    let threat = match prey.has(board.king(!piece.color())) {
        true => params.placed_check_bonus,
        false => Params::weighted(dearest, params.placed_threat_weight),
    };
    plain::placement::<R>(piece, to) + threat - loss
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
            let (values, params) = (Values::plain(Variant::Transchess), Params::of(Variant::Transchess));
            steps.iter().max_by_key(|&&step| promise::<R>(&values, &params, &board, step)).unwrap().to()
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
