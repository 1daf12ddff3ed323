//! The ordering of a transported piece's placements. It matters much, because only the first few are searched.
//!
//! The network's [`Preview`] knows where a piece stands well, but sees no attacks. The other terms supply those.

use dilaram_eval::{AttackMap, PieceValues, Preview, handcrafted};
use dilaram_movegen::internal::{Bitboard, Board, Rules, attacks, corners_within_reach, pairing_pieces};
use dilaram_movegen::{Kind, Piece, Square, Step};

use super::see::highest_value;
use crate::params::Params;

/// What the placements of the first waiting piece have in common.
pub struct PlacementOrdering<'a> {
    /// The board without the waiting pieces.
    board: Board,
    piece: Piece,
    /// The attacks of the piece's own side, and of the other.
    friends: AttackMap,
    enemies: AttackMap,
    preview: Option<Preview<'a>>,
}

impl<'a> PlacementOrdering<'a> {
    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, preview: Option<Preview<'a>>) -> Self {
        let (piece, board) = (board.piece_on(board.waiting().first()), board.without_waiting());
        let friends = AttackMap::of::<R>(&board, piece.color(), true);
        Self { board, piece, friends, enemies: AttackMap::of::<R>(&board, !piece.color(), false), preview }
    }

    /// An estimate of what a placement is worth to the side that makes it. The other side moves next.
    #[inline(always)]
    pub fn score<R: Rules>(&self, values: &PieceValues, params: &Params, placement: Step) -> i32 {
        let (board, piece, to) = (&self.board, self.piece, placement.to());
        let is_own = piece.color() == board.side();
        let position = match &self.preview {
            Some(preview) => Params::weighted(preview.score(placement), params.placement_network_weight),
            None => handcrafted::piece_square::<R>(piece, to) * if is_own { 1 } else { -1 },
        };
        let reach = reach::<R>(piece, to, board.occupied()) - board.color(piece.color());
        let best_target = highest_value(values, board, reach & board.occupied());
        let (loss, transports) = (self.likely_loss(values, to), self.new_transports::<R>(to, reach));

        if !is_own {
            let sliders =
                self.friends.by(Kind::Bishop) | self.friends.by(Kind::Rook) | self.friends.by(Kind::Queen);
            return position + Params::weighted(loss, params.placed_enemy_danger_weight)
                - Params::weighted(best_target, params.placed_enemy_threat_weight)
                - params.placed_enemy_transport_penalty * transports
                + params.placed_enemy_block_bonus * i32::from(sliders.has(to));
        }
        let threat = match reach.has(board.king(!piece.color())) {
            true => params.placed_check_bonus,
            false => Params::weighted(best_target, params.placed_threat_weight),
        };
        position + threat - Params::weighted(loss, params.placed_danger_weight)
            + params.placed_transport_bonus * transports
    }

    /// What the piece's owner loses if it is captured on `square`, and the capturing piece is then taken if it can be.
    #[inline(always)]
    fn likely_loss(&self, values: &PieceValues, square: Square) -> i32 {
        let value = values.of(self.piece);
        if !self.enemies.by_any().has(square) {
            return 0;
        }
        if !self.friends.by_any().has(square) {
            return value;
        }
        let attacks = |&kind: &Kind| kind != Kind::King && self.enemies.by(kind).has(square);
        values.ascending().into_iter().find(attacks).map_or(0, |kind| (value - values.of_kind(kind)).max(0))
    }

    /// How many more of its own pieces the owner could transport next, with the piece on `square`. It may be transported
    /// from there itself, and it may transport others by moving to a square of `reach`.
    #[inline(always)]
    fn new_transports<R: Rules>(&self, square: Square, reach: Bitboard) -> i32 {
        if !R::settings(&self.board).transports_own_pieces() {
            return 0;
        }
        let (board, own) = (&self.board, self.board.color(self.piece.color()));
        let mut corners = Bitboard::EMPTY;
        for partner in pairing_pieces(board, self.piece.kind()) & own {
            corners |= corners_within_reach(partner, reach);
        }
        let others = (corners & own) - self.friends.co_squares - board.kind(Kind::King);
        others.len() as i32 + i32::from(self.friends.co_squares.has(square))
    }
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
            let ordering = PlacementOrdering::of::<R>(&board, None);
            steps.iter().max_by_key(|&&step| ordering.score::<R>(&values, &params, step)).unwrap().to()
        }
    }

    /// The likely loss and the new transports when the first piece that a move transports is put on a square.
    struct Terms(Position, Step, Square);

    impl Job for Terms {
        type Output = [i32; 2];

        fn run<R: Rules, C: Cpu>(self, _: C) -> [i32; 2] {
            let (mut board, to) = (*self.0.board(), self.2);
            R::play(&mut board, self.1, &mut ());
            let ordering = PlacementOrdering::of::<R>(&board, None);
            let reach = reach::<R>(ordering.piece, to, ordering.board.occupied());
            let values = PieceValues::handcrafted(Variant::Transchess);
            [ordering.likely_loss(&values, to), ordering.new_transports::<R>(to, reach)]
        }
    }

    fn square(name: &str) -> Square {
        Square::parse(name).unwrap()
    }

    /// The move that transports a piece in each test.
    fn queen_to_h5() -> Step {
        Step::new(square("d1"), square("h5"))
    }

    fn terms_in(game: Variant, fen: &str, to: Square) -> [i32; 2] {
        Terms(Position::from_fen(game, fen).unwrap(), queen_to_h5(), to).dispatch(game)
    }

    fn terms(fen: &str, to: &str) -> [i32; 2] {
        terms_in(Variant::Transchess, fen, square(to))
    }

    fn favourite(fen: &str) -> Square {
        Favourite(Position::from_fen(Variant::Transchess, fen).unwrap(), queen_to_h5())
            .dispatch(Variant::Transchess)
    }

    #[test]
    fn a_placed_piece_is_lost_to_a_lesser_attacker_or_for_want_of_a_defender() {
        let values = PieceValues::handcrafted(Variant::Transchess);
        let [pawn, rook] = [Kind::Pawn, Kind::Rook].map(|kind| values.of_kind(kind));
        // The queen on h5 defends h6, h7 and b5, but not a6.
        for (to, loss) in [("c3", 0), ("a6", rook), ("h6", rook - pawn), ("h7", 0)] {
            assert_eq!(terms("6k1/1p4p1/8/8/8/8/8/3QK2R w", to)[0], loss, "{to}");
        }
    }

    #[test]
    fn a_placed_piece_may_be_transported_again_or_transport_others() {
        // From b3 the rook can go to d3, which makes d7 a co-square with the rook on a7. From a6 it cannot reach the
        // d-file. On e4 it also stands on a co-square of Qh4.
        for (to, transports) in [("b3", 1), ("a6", 0), ("e4", 2)] {
            assert_eq!(terms("6k1/R2P4/1p6/8/8/8/8/3QK2R w", to)[1], transports, "{to}");
        }
    }

    #[test]
    fn an_enemy_piece_gives_its_side_no_transports_if_only_enemies_are_transported() {
        // From f5 the knight can go to e7, which makes b7 a co-square with the knight on b8.
        for (game, transports) in [("transchess", 1), ("transchess:victims=enemy", 0)] {
            let terms = terms_in(game.parse().unwrap(), "kn6/1p6/8/4n3/8/8/8/3QK3 w", square("f5"));
            assert_eq!(terms[1], transports, "{game}");
        }
    }

    #[test]
    fn an_enemy_piece_is_put_where_it_is_lost() {
        let fen = "k7/8/8/4n3/8/8/8/3QK3 w";
        let knight = PieceValues::handcrafted(Variant::Transchess).of_kind(Kind::Knight);
        assert_eq!(terms_in(Variant::Transchess, fen, favourite(fen))[0], knight);
    }

    #[test]
    fn a_knight_is_put_where_it_gives_a_safe_check() {
        for (fen, expected) in [
            // The pawn guards d6 and f6, and the bishop one of c7 and g7.
            ("4kb2/4p3/8/8/8/8/8/3QK2N w", "c7"),
            ("3bk3/4p3/8/8/8/8/8/3QK2N w", "g7"),
        ] {
            assert_eq!(favourite(fen), square(expected), "{fen}");
        }
    }
}
