//! What a thread has learned about which steps are good.

use dilaram_movegen::internal::{Bitboard, Board};
use dilaram_movegen::{Kind, Piece, Square, Step};

use crate::params::*;

const ARRIVALS: usize = 12 * 64;
const HUNT_SLOTS: usize = 4096;

/// A piece and the square that it goes to.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u16);

impl Arrival {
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

/// What a quiet step's merit depends on, besides itself.
#[derive(Clone, Copy)]
pub struct Context {
    /// The last two steps, the latest first.
    pub earlier: [Arrival; 2],
    /// The squares that the enemy attacks.
    pub attacked: Bitboard,
}

impl Context {
    #[inline(always)]
    fn route(&self, step: Step) -> usize {
        let end = |square: Square| 2 * square.index() + usize::from(self.attacked.has(square));
        end(step.to()) * 128 + end(step.from())
    }
}

/// The next value of a running average that stays within `limit`.
#[inline(always)]
pub fn nudged(average: i16, bonus: i32, limit: i32) -> i16 {
    average + (bonus - i32::from(average) * bonus.abs() / limit) as i16
}

#[derive(Clone, Copy)]
struct Merit(i16);

impl Merit {
    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn add(&mut self, bonus: i32) {
        self.0 = nudged(self.0, bonus, HISTORY_LIMIT);
    }
}

/// Built on the heap: the largest would strain a stack.
fn table<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

pub struct History {
    /// By side, then origin and target, and whether each is attacked.
    quiet: Box<[[Merit; 128 * 128]; 2]>,
    /// By an earlier arrival, then this one.
    continuation: Box<[[Merit; ARRIVALS]; ARRIVALS]>,
    /// By arrival, then the kind captured (the king for none).
    noisy: Box<[[Merit; 6]; ARRIVALS]>,
    /// By the side that transports the piece, then its arrival.
    placement: Box<[[Merit; ARRIVALS]; 2]>,
    /// The positions in which a hunt found no mate: the high half of the key, and the hunt's width.
    hunts: Box<[(u32, i32); HUNT_SLOTS]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: table([Merit(0); _]),
            continuation: table([Merit(0); _]),
            noisy: table([Merit(0); _]),
            placement: table([Merit(0); _]),
            hunts: table((0, 0)),
        }
    }

    #[inline(always)]
    pub fn bonus(depth: i32, params: &Params) -> i32 {
        (params.history_bonus_per_depth * depth + params.history_bonus_offset)
            .min(params.history_max_bonus)
            .max(0)
    }

    #[inline(always)]
    pub fn quiet(&self, board: &Board, context: Context, step: Step) -> i32 {
        let arrival = Arrival::of(board, step).index();
        self.quiet[board.side() as usize][context.route(step)].get()
            + self.continuation[context.earlier[0].index()][arrival].get()
            + self.continuation[context.earlier[1].index()][arrival].get()
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, board: &Board, context: Context, step: Step, bonus: i32) {
        self.quiet[board.side() as usize][context.route(step)].add(bonus);
        for earlier in context.earlier {
            self.continuation[earlier.index()][Arrival::of(board, step).index()].add(bonus);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, step: Step) -> i32 {
        self.noisy[Arrival::of(board, step).index()][captured(board, step)].get()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, board: &Board, step: Step, bonus: i32) {
        self.noisy[Arrival::of(board, step).index()][captured(board, step)].add(bonus);
    }

    #[inline(always)]
    pub fn placement(&self, board: &Board, step: Step) -> i32 {
        self.placement[board.side() as usize][Arrival::of(board, step).index()].get()
    }

    #[inline(always)]
    pub fn reward_placement(&mut self, board: &Board, step: Step, bonus: i32) {
        self.placement[board.side() as usize][Arrival::of(board, step).index()].add(bonus);
    }

    /// Whether a hunt at least this wide has found no mate here.
    pub fn was_hunted(&self, board: &Board, width: i32) -> bool {
        let (check, widest) = self.hunts[board.key() as usize % HUNT_SLOTS];
        check == (board.key() >> 32) as u32 && widest >= width
    }

    pub fn note_hunt(&mut self, board: &Board, width: i32) {
        self.hunts[board.key() as usize % HUNT_SLOTS] = ((board.key() >> 32) as u32, width);
    }
}

#[inline(always)]
fn captured(board: &Board, step: Step) -> usize {
    board.piece_at(step.to()).map_or(Kind::King, Piece::kind) as usize
}
