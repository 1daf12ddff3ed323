//! The history heuristic: butterfly history, continuation history, capture history and the history of placements.

use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Color, Kind, Piece, Square, Step};

use crate::params::*;

const PIECE_TO_COUNT: usize = 12 * 64;
const NO_MATE_SLOTS: usize = 4096;

/// A piece and the square that it goes to, which index the continuation and capture histories.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands in where there is no earlier step: no white pawn goes to a1.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> Self {
        Self(((piece.color() as usize * 6 + piece.kind() as usize) * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub fn of(board: &Board, step: Step) -> Self {
        Self::new(board.piece_on(step.from()), step.to())
    }

    #[inline(always)]
    pub fn is_on(self, square: Square) -> bool {
        self.index() % 64 == square.index()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history score depends on, besides the move itself.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    /// The last two steps, the latest first.
    pub earlier: [PieceTo; 2],
    /// The squares that the enemy attacks.
    pub attacked: Bitboard,
}

impl HistoryContext {
    #[inline(always)]
    pub fn butterfly(&self, side: Color, step: Step) -> Butterfly {
        let end = |square: Square| 2 * square.index() + usize::from(self.attacked.has(square));
        Butterfly(((side as usize * 128 + end(step.to())) * 128 + end(step.from())) as u16)
    }
}

/// A quiet move's place in the butterfly history: its side, origin and target, and whether each of the two squares
/// is attacked.
#[derive(Clone, Copy)]
pub struct Butterfly(u16);

impl Butterfly {
    const COUNT: usize = 2 * 128 * 128;

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// The history gravity formula: adds `bonus`, and keeps the result within `limit`.
#[inline(always)]
pub fn with_gravity(average: i16, bonus: i32, limit: i32) -> i16 {
    average + (bonus - i32::from(average) * bonus.abs() / limit) as i16
}

#[derive(Clone, Copy)]
struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn add(&mut self, bonus: i32) {
        self.0 = with_gravity(self.0, bonus, HISTORY_LIMIT);
    }
}

/// Built on the heap: the largest would strain a stack.
fn table<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

pub struct History {
    butterfly: Box<[HistoryEntry; Butterfly::COUNT]>,
    /// Continuation history: by the move one or two plies ago, and then this move.
    continuation: Box<[[HistoryEntry; PIECE_TO_COUNT]; PIECE_TO_COUNT]>,
    /// Capture history: by the move, and then the kind captured. The king stands for no capture.
    noisy: Box<[[HistoryEntry; 6]; PIECE_TO_COUNT]>,
    /// By the side that transports the piece, and then the piece and its new square.
    placement: Box<[[HistoryEntry; PIECE_TO_COUNT]; 2]>,
    /// Positions in which no mate in one was found: the high half of the key, and the width that was tried.
    no_mate_in_one: Box<[(u32, i32); NO_MATE_SLOTS]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            butterfly: table(HistoryEntry(0)),
            continuation: table([HistoryEntry(0); _]),
            noisy: table([HistoryEntry(0); _]),
            placement: table([HistoryEntry(0); _]),
            no_mate_in_one: table((0, 0)),
        }
    }

    #[inline(always)]
    pub fn bonus(depth: i32, params: &Params) -> i32 {
        (params.history_bonus_per_depth * depth + params.history_bonus_offset)
            .min(params.history_max_bonus)
            .max(0)
    }

    #[inline(always)]
    pub fn quiet(&self, board: &Board, context: HistoryContext, step: Step) -> i32 {
        let piece_to = PieceTo::of(board, step).index();
        self.butterfly[context.butterfly(board.side(), step).index()].get()
            + self.continuation[context.earlier[0].index()][piece_to].get()
            + self.continuation[context.earlier[1].index()][piece_to].get()
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, board: &Board, context: HistoryContext, step: Step, bonus: i32) {
        self.update_butterfly(context.butterfly(board.side(), step), bonus);
        for earlier in context.earlier {
            self.update_continuation(earlier, PieceTo::of(board, step), bonus);
        }
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, butterfly: Butterfly, bonus: i32) {
        self.butterfly[butterfly.index()].add(bonus);
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, earlier: PieceTo, later: PieceTo, bonus: i32) {
        self.continuation[earlier.index()][later.index()].add(bonus);
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, step: Step) -> i32 {
        self.noisy[PieceTo::of(board, step).index()][captured(board, step)].get()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, board: &Board, step: Step, bonus: i32) {
        self.noisy[PieceTo::of(board, step).index()][captured(board, step)].add(bonus);
    }

    #[inline(always)]
    pub fn placement(&self, board: &Board, step: Step) -> i32 {
        self.placement[board.side() as usize][PieceTo::of(board, step).index()].get()
    }

    #[inline(always)]
    pub fn update_placement(&mut self, board: &Board, step: Step, bonus: i32) {
        self.placement[board.side() as usize][PieceTo::of(board, step).index()].add(bonus);
    }

    /// Whether a search at least this wide has found no mate in one here.
    pub fn has_no_mate_in_one(&self, board: &Board, width: i32) -> bool {
        let (check, widest) = self.no_mate_in_one[board.key() as usize % NO_MATE_SLOTS];
        check == (board.key() >> 32) as u32 && widest >= width
    }

    pub fn record_no_mate_in_one(&mut self, board: &Board, width: i32) {
        self.no_mate_in_one[board.key() as usize % NO_MATE_SLOTS] = ((board.key() >> 32) as u32, width);
    }
}

#[inline(always)]
fn captured(board: &Board, step: Step) -> usize {
    board.piece_at(step.to()).map_or(Kind::King, Piece::kind) as usize
}
