//! Move generation behind a trait object. This is the only code of the crate that is compiled for each game.

use std::marker::PhantomData;

use dilaram_movegen::internal::{Bitboard, Board, Cpu, Job, Observer, Rules, Selection, Sink, StepList};
use dilaram_movegen::{Color, Kind, Outcome, Piece, Square, Step, Variant};

pub trait MoveGen: Send + Sync {
    /// Replaces the contents of `moves` with the legal moves.
    fn generate(&self, board: &Board, moves: &mut Moves);
    /// Plays a move, and returns how many pieces it took off their squares.
    fn play(&self, board: &mut Board, step: Step) -> u32;
    fn attacks(&self, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard;
    fn in_check(&self, board: &Board, color: Color) -> bool;
    fn material_outcome(&self, board: &Board) -> Option<Outcome>;
    fn no_moves_outcome(&self, board: &Board) -> Outcome;
}

impl dyn MoveGen {
    pub fn of(variant: Variant) -> Box<Self> {
        Compile.dispatch(variant)
    }

    pub fn steps(&self, board: &Board) -> StepList {
        let mut moves = Moves::listing(Bitboard::FULL);
        self.generate(board, &mut moves);
        moves.listed
    }

    pub fn after(&self, board: &Board, step: Step) -> Board {
        let mut next = *board;
        self.play(&mut next, step);
        next
    }
}

/// Legal moves. Captures, leaps, pawn moves and moves of the `chosen` pieces are listed. Others are only
/// counted.
pub struct Moves {
    pub chosen: Bitboard,
    pub listed: StepList,
    pub counted: u32,
    /// The squares from which, and to which, a move is listed.
    origins: Bitboard,
    targets: Bitboard,
    king: Bitboard,
    leaps: Bitboard,
}

impl Moves {
    pub fn listing(chosen: Bitboard) -> Self {
        let none = Bitboard::EMPTY;
        Self {
            chosen,
            listed: StepList::new(),
            counted: 0,
            origins: none,
            targets: none,
            king: none,
            leaps: none,
        }
    }
}

impl Sink for Moves {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.listed.push(step);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let special =
            self.targets | self.leaps.when(self.king.has(from)) | Bitboard::FULL.when(self.origins.has(from));
        self.counted += (targets - special).len();
        for to in targets & special {
            self.step(Step::new(from, to));
        }
    }
}

/// Counts the pieces that a move takes off their squares.
struct LiftCounter(u32);

impl Observer for LiftCounter {
    #[inline(always)]
    fn left(&mut self, _piece: Piece, _square: Square) {
        self.0 += 1;
    }
}

struct Compile;

impl Job for Compile {
    type Output = Box<dyn MoveGen>;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> Box<dyn MoveGen> {
        Box::new(Compiled::<R, C>(cpu, PhantomData))
    }
}

struct Compiled<R, C>(C, PhantomData<fn() -> R>);

impl<R: Rules, C: Cpu> MoveGen for Compiled<R, C> {
    fn generate(&self, board: &Board, moves: &mut Moves) {
        self.0.run(
            #[inline(always)]
            || {
                moves.listed.clear();
                moves.counted = 0;
                moves.origins = moves.chosen | board.kind(Kind::Pawn);
                moves.targets = board.occupied();
                moves.king = board.pieces(board.side(), Kind::King);
                moves.leaps = !R::attacks(Kind::King, moves.king.first(), Bitboard::EMPTY);
                R::generate(board, Selection::ALL, moves);
            },
        );
    }

    fn play(&self, board: &mut Board, step: Step) -> u32 {
        let mut lifts = LiftCounter(0);
        R::play(board, step, &mut lifts);
        lifts.0
    }

    fn attacks(&self, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
        R::attacks(kind, from, occupied)
    }

    fn in_check(&self, board: &Board, color: Color) -> bool {
        R::in_check(board, color)
    }

    fn material_outcome(&self, board: &Board) -> Option<Outcome> {
        R::material_outcome(board)
    }

    fn no_moves_outcome(&self, board: &Board) -> Outcome {
        R::no_moves_outcome(board, self.in_check(board, board.side()))
    }
}
