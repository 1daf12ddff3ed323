//! The only code that is compiled for each game. The rest of the crate reaches it through a pointer.

use std::marker::PhantomData;

use dilaram_movegen::internal::{Bitboard, Board, Cpu, Job, Observer, Rules, Selection, Sink, StepList};
use dilaram_movegen::{Color, Kind, Outcome, Piece, Square, Step, Variant};

pub trait Laws: Send + Sync {
    /// Replaces what `moves` holds with the legal steps.
    fn generate(&self, board: &Board, moves: &mut Moves);
    /// Returns how many pieces the step lifted from their squares.
    fn play(&self, board: &mut Board, step: Step) -> u32;
    fn attacks(&self, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard;
    fn in_check(&self, board: &Board, color: Color) -> bool;
    fn material_outcome(&self, board: &Board) -> Option<Outcome>;
    fn stuck_outcome(&self, board: &Board) -> Outcome;
}

impl dyn Laws {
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

/// Legal steps. Captures, leaps, pawns' moves and the moves of chosen pieces are listed, the rest only counted.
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

struct Lifts(u32);

impl Observer for Lifts {
    #[inline(always)]
    fn left(&mut self, _piece: Piece, _square: Square) {
        self.0 += 1;
    }
}

struct Compile;

impl Job for Compile {
    type Output = Box<dyn Laws>;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> Box<dyn Laws> {
        Box::new(Compiled::<R, C>(cpu, PhantomData))
    }
}

struct Compiled<R, C>(C, PhantomData<fn() -> R>);

impl<R: Rules, C: Cpu> Laws for Compiled<R, C> {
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
        let mut lifts = Lifts(0);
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

    fn stuck_outcome(&self, board: &Board) -> Outcome {
        R::stuck_outcome(board, self.in_check(board, board.side()))
    }
}
