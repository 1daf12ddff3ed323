//! The squares that one side attacks, and those that it could act on in co-chess.

use dilaram_movegen::internal::{
    Bitboard, Board, Effect, Rules, attacks, corners_within_reach, pairing_pieces,
};
use dilaram_movegen::{Color, Kind};

#[derive(Clone, Copy)]
pub struct AttackMap {
    by_kind: [Bitboard; 6],
    /// The co-squares of all its moves, legal or not, but for castling and for the square that the mover leaves. It is
    /// empty unless it was asked for.
    pub co_squares: Bitboard,
}

impl AttackMap {
    pub const EMPTY: Self = Self { by_kind: [Bitboard::EMPTY; 6], co_squares: Bitboard::EMPTY };

    /// White's and Black's, with any co-squares.
    #[inline(always)]
    pub fn of_both<R: Rules>(board: &Board) -> [Self; 2] {
        let with_co_squares = R::settings(board).effect != Effect::None;
        [
            Self::of::<R>(board, Color::White, with_co_squares),
            Self::of::<R>(board, Color::Black, with_co_squares),
        ]
    }

    #[inline(always)]
    pub fn of<R: Rules>(board: &Board, color: Color, with_co_squares: bool) -> Self {
        let able = board.color(color) - board.overloaded();
        let mut map = Self::EMPTY;
        map.by_kind[Kind::Pawn as usize] = attacks::pawns(color, able & board.kind(Kind::Pawn));
        // Not a loop, so that each kind is a constant in its own code.
        map.add::<R>(board, color, Kind::Knight, with_co_squares);
        map.add::<R>(board, color, Kind::Bishop, with_co_squares);
        map.add::<R>(board, color, Kind::Rook, with_co_squares);
        map.add::<R>(board, color, Kind::Queen, with_co_squares);
        map.add::<R>(board, color, Kind::King, with_co_squares);
        map
    }

    #[inline(always)]
    fn add<R: Rules>(&mut self, board: &Board, color: Color, kind: Kind, with_co_squares: bool) {
        let (own, occupied) = (board.color(color), board.occupied());
        let able = own - board.overloaded();
        let (pieces, attacked) = (able & board.kind(kind), &mut self.by_kind[kind as usize]);
        if !with_co_squares {
            *attacked = match kind {
                Kind::King => R::attacks(kind, board.king(color), occupied).when(pieces.any()),
                _ => R::attacks_of_all(kind, pieces, occupied),
            };
            return;
        }
        for from in pieces {
            let reach = R::attacks(kind, from, occupied);
            *attacked |= reach;
            for partner in (pairing_pieces(board, kind) & able) - Bitboard::of(from) {
                self.co_squares |= corners_within_reach(partner, reach - own) - Bitboard::of(from);
            }
        }
    }

    #[inline(always)]
    pub fn by(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind as usize]
    }

    #[inline(always)]
    pub fn by_all_but_king(&self) -> Bitboard {
        let [pawns, knights, bishops, rooks, queens, _] = self.by_kind;
        pawns | knights | bishops | rooks | queens
    }

    #[inline(always)]
    pub fn by_any(&self) -> Bitboard {
        self.by_all_but_king() | self.by(Kind::King)
    }
}
