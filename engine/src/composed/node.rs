//! A board together with the pieces that a problem's conditions single out, which are followed as they move.

use dilaram_movegen::internal::{Bitboard, Board, Observer, PositionExt};
use dilaram_movegen::{Kind, Piece, Square, Step, Turn};

use super::referee::Referee;
use super::{MatingPiece, Task};

#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub marks: Marks,
}

#[derive(Clone, Copy)]
pub struct Marks {
    /// The piece that must give the mate.
    pub mating: Bitboard,
    pub uncapturable: Bitboard,
}

impl Node {
    pub fn root(task: &Task) -> Self {
        let mating = match task.conditions.mate_with {
            Some(MatingPiece::On(square)) => Bitboard::of(square),
            _ => Bitboard::EMPTY,
        };
        let squares = task.conditions.uncapturable.iter();
        let uncapturable = squares.fold(Bitboard::EMPTY, |all, &square| all | Bitboard::of(square));
        Self { board: *task.position.board(), marks: Marks { mating, uncapturable } }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let Marks { mating, uncapturable } = self.marks;
        if self.marks.any() {
            self.board.key() ^ mix(mix(mating.0) ^ uncapturable.0)
        } else {
            self.board.key()
        }
    }

    /// Whether the side to move has still to place pieces that it has transported.
    #[inline(always)]
    pub fn is_mid_turn(&self) -> bool {
        self.board.waiting().any()
    }

    pub fn after(mut self, referee: &dyn Referee, turn: &Turn) -> Self {
        turn.steps().iter().for_each(|&step| referee.play(&mut self, step));
        self
    }

    pub fn passed(mut self) -> Self {
        self.board.pass();
        self
    }

    /// Whether `step` captures a piece that may not be captured.
    pub fn forbids(&self, step: Step) -> bool {
        let is_pawn = self.board.kind(Kind::Pawn).has(step.from());
        let is_en_passant = is_pawn && !self.is_mid_turn() && self.board.en_passant() == Some(step.to());
        let passed = Square::new(step.to().file(), step.from().rank()).filter(|_| is_en_passant);
        self.marks.uncapturable.has(passed.unwrap_or(step.to()))
    }
}

impl Marks {
    #[inline(always)]
    pub fn any(self) -> bool {
        (self.mating | self.uncapturable).any()
    }
}

/// Moves the marks along with the pieces.
pub struct MarkCarrier<'a> {
    marks: &'a mut Marks,
    /// The marks of the piece in hand. A captured piece leaves while the capturer is in hand.
    carried: Option<[bool; 2]>,
}

impl<'a> MarkCarrier<'a> {
    pub fn new(marks: &'a mut Marks) -> Self {
        Self { marks, carried: None }
    }
}

impl Observer for MarkCarrier<'_> {
    fn left(&mut self, _piece: Piece, square: Square) {
        self.carried.get_or_insert([self.marks.mating.has(square), self.marks.uncapturable.has(square)]);
        self.marks.mating -= Bitboard::of(square);
        self.marks.uncapturable -= Bitboard::of(square);
    }

    fn entered(&mut self, _piece: Piece, square: Square) {
        let [is_mating, is_uncapturable] = self.carried.take().unwrap_or_default();
        self.marks.mating |= Bitboard::of(square).when(is_mating);
        self.marks.uncapturable |= Bitboard::of(square).when(is_uncapturable);
    }
}

/// A one-to-one scrambling of 64 bits, for hashing what has no Zobrist key.
#[inline(always)]
pub fn mix(bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = (bits ^ bits >> 32).wrapping_mul(ODD);
    let bits = (bits ^ bits >> 29).wrapping_mul(ODD);
    bits ^ bits >> 32
}
