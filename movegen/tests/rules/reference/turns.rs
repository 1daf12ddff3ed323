//! Playing a move and its effects, and which turns are legal.

use std::collections::BTreeSet;
use std::rc::Rc;

use dilaram_movegen::{Kind, Square, Step};

use super::{
    KING_SIDE, LEAP, QUEEN_SIDE, Reference, ReferencePiece, corner, forward, own_rank, shift, square,
};

const CHESS_PROMOTIONS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

/// A turn that has begun and may not be legal.
#[derive(Clone)]
pub struct Begun {
    /// Without the pieces that are lifted, and with the mover still to move.
    pub board: Reference,
    pub co_squares: Rc<BTreeSet<Square>>,
    /// The squares of the pieces that the effect has changed or will transport.
    pub affected: Vec<Square>,
    /// The pieces to be transported, in the order of their placing.
    pub lifted: Vec<(Square, ReferencePiece)>,
    free: Vec<Square>,
}

impl Reference {
    /// Every move of the side to move, whether or not it leaves its king in check.
    pub fn moves(&self) -> Vec<(Step, Begun)> {
        let mut steps = self.castlings();
        for (from, piece) in self.army(self.side) {
            for to in Square::all().filter(|&to| self.may_go(from, piece, to)) {
                let step = Step::new(from, to);
                if piece.kind == Kind::Pawn && !piece.overloaded && to.rank() == own_rank(self.side, 8) {
                    steps.extend(self.promotions(to).into_iter().map(|kind| step.promoting(kind)));
                } else {
                    steps.push(step);
                }
            }
        }
        let mut moves = Vec::new();
        for step in steps {
            match self.begin(step) {
                Some(begun) => moves.push((step, begun)),
                None => moves.extend(CHESS_PROMOTIONS.map(|kind| {
                    let step = step.promoting(kind);
                    (step, self.begin(step).unwrap())
                })),
            }
        }
        moves
    }

    fn promotions(&self, to: Square) -> Vec<Kind> {
        if self.rules.promotion != "file" {
            return if self.is_shatranj_family() { vec![Kind::Queen] } else { CHESS_PROMOTIONS.into() };
        }
        let letter = self.rules.first_rank.chars().nth(to.file().into()).unwrap();
        let kind = Kind::ALL.into_iter().find(|kind| kind.letter() == letter).unwrap();
        let at_the_start = self.rules.first_rank.matches(letter).count();
        let owned = self.army(self.side).filter(|(_, piece)| piece.kind == kind).count();
        if owned < at_the_start { vec![kind] } else { Vec::new() }
    }

    fn castlings(&self) -> Vec<Step> {
        let king = self.king(self.side);
        let is_safe_on = |file| {
            let mut board = *self;
            board.set(king, None);
            board.set(square(file, king.rank()), self.at(king));
            !board.in_check(self.side)
        };
        let wings = [(KING_SIDE, 5, 6), (QUEEN_SIDE, 3, 2)].into_iter().filter(|&(wing, crossed, _)| {
            let rook = corner(self.side, wing);
            !self.is_shatranj_family()
                && self.rights[self.side as usize][wing]
                && [king, rook].iter().all(|&at| !self.at(at).unwrap().overloaded)
                && self.is_clear(king, rook)
                && is_safe_on(king.file())
                && is_safe_on(crossed)
        });
        wings.map(|(_, _, file)| Step::new(king, square(file, king.rank()))).collect()
    }

    /// `None` if the move restores a pawn on its last rank and names nothing to promote to.
    fn begin(&self, step: Step) -> Option<Begun> {
        let mut board = *self;
        let arrivals = board.advance(step);
        let co_squares: BTreeSet<_> =
            arrivals.iter().filter(|_| self.is_cochess()).flat_map(|&at| board.co_squares(at)).collect();
        let free = Square::all().filter(|&at| board.at(at).is_none()).collect();
        let (mut affected, mut lifted) = (Vec::new(), Vec::new());
        for &at in &co_squares {
            let Some(piece) = board.at(at) else { continue };
            let is_friend = piece.color() == self.side;
            let promotes = piece.kind == Kind::Pawn && at.rank() == own_rank(self.side, 8);
            let after = match self.rules.effect {
                "overload" if is_friend && promotes => {
                    Some(ReferencePiece::new(self.side, step.promotion()?))
                }
                "overload" => Some(ReferencePiece { overloaded: !is_friend, ..piece }),
                _ if piece.kind == Kind::King => Some(piece),
                _ if self.rules.victims == if is_friend { "enemy" } else { "own" } => Some(piece),
                "convert" => Some(ReferencePiece::new(!piece.color(), piece.kind)),
                _ => None,
            };
            if after != Some(piece) {
                board.set(at, after);
                affected.push(at);
                match self.rules.effect {
                    "transport" => lifted.push((at, piece)),
                    "remove" => board.clock = 0,
                    _ => {}
                }
                if self.rules.effect != "overload" {
                    board.forfeit_castling_on(at);
                }
            }
        }
        Some(Begun { board, co_squares: co_squares.into(), affected, lifted, free })
    }

    /// Makes the move without its effect. Returns the squares of the pieces that make co-squares.
    fn advance(&mut self, step: Step) -> Vec<Square> {
        let (from, to, side) = (step.from(), step.to(), self.side);
        let piece = self.at(from).unwrap();
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let captures = self.at(to).is_some();
        self.clock = if captures || piece.kind == Kind::Pawn { 0 } else { self.clock + 1 };
        self.en_passant = None;
        self.set(from, None);
        self.set(to, Some(piece));
        self.forfeit_castling_on(from);
        self.forfeit_castling_on(to);
        match piece.kind {
            Kind::Pawn => {
                if files == 1 && !captures {
                    self.set(square(to.file(), from.rank()), None);
                }
                self.en_passant = shift(from, 0, forward(side)).filter(|_| ranks == 2);
                self.set(to, Some(step.promotion().map_or(piece, |kind| ReferencePiece::new(side, kind))));
                return Vec::new();
            }
            Kind::King if self.is_shatranj_family() => self.rights[side as usize][LEAP] &= files * ranks != 2,
            Kind::King => {
                self.rights[side as usize] = [false; 2];
                if files == 2 {
                    let crossed = square((from.file() + to.file()) / 2, to.rank());
                    self.set(corner(side, if to > from { KING_SIDE } else { QUEEN_SIDE }), None);
                    self.set(crossed, Some(ReferencePiece::new(side, Kind::Rook)));
                    return vec![to, crossed];
                }
            }
            _ => {}
        }
        vec![to]
    }

    fn forfeit_castling_on(&mut self, at: Square) {
        for color in [self.side, !self.side] {
            for wing in [KING_SIDE, QUEEN_SIDE] {
                self.rights[color as usize][wing] &= self.is_shatranj_family() || at != corner(color, wing);
            }
        }
    }

    pub(super) fn forfeit_leap_if_checked(&mut self) {
        if self.rules.leap == "until-check" && self.in_check(self.side) {
            self.rights[self.side as usize][LEAP] = false;
        }
    }

    /// Keeps the en passant square only if a pawn can have just passed it and may legally be taken.
    pub(super) fn drop_idle_en_passant(&mut self) {
        let Some(passed) = self.en_passant else { return };
        let on_file = |rank| self.at(square(passed.file(), own_rank(self.side, rank)));
        let is_possible = !self.is_shatranj_family()
            && passed.rank() == own_rank(self.side, 6)
            && [5, 6, 7].map(on_file) == [Some(ReferencePiece::new(!self.side, Kind::Pawn)), None, None];
        let captures = |(from, piece): (Square, ReferencePiece)| {
            piece.kind == Kind::Pawn
                && self.may_go(from, piece, passed)
                && !self.begin(Step::new(from, passed)).unwrap().board.in_check(self.side)
        };
        if !is_possible || !self.army(self.side).any(captures) {
            self.en_passant = None;
        }
    }
}

impl Begun {
    /// Every placing of the next lifted piece, whether or not it leaves the king in check.
    pub fn placings(&self) -> impl Iterator<Item = (Step, Begun)> {
        let (from, piece) = self.lifted[0];
        let allowed =
            self.free.iter().filter(move |to| piece.kind != Kind::Pawn || (1..7).contains(&to.rank()));
        allowed.map(move |&to| {
            let mut next = self.clone();
            next.board.set(to, Some(piece));
            next.lifted.remove(0);
            next.free.retain(|&free| free != to);
            (Step::new(from, to), next)
        })
    }

    /// Whether some way of placing the lifted pieces is legal, unless it takes too many `tries` to tell.
    pub fn can_finish(&self, tries: &mut u32) -> Option<bool> {
        *tries = tries.checked_sub(1)?;
        if self.lifted.is_empty() {
            return Some(!self.board.in_check(self.board.side));
        }
        // No placing lifts a check that a piece on every free square would not.
        let mut filled = self.board;
        self.free.iter().for_each(|&at| filled.set(at, Some(ReferencePiece::new(filled.side, Kind::Knight))));
        if filled.in_check(filled.side) {
            return Some(false);
        }
        for (_, next) in self.placings() {
            if next.can_finish(tries)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Hands a whole, legal turn over to the other side.
    pub fn finish(&self) -> Reference {
        let mut board = self.board;
        board.move_number += board.side as u32;
        board.side = !board.side;
        board.forfeit_leap_if_checked();
        board.drop_idle_en_passant();
        board
    }
}
