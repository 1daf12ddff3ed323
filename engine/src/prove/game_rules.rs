//! Gives the prover move generation and game results through function pointers, so that the search is
//! compiled once and not for each game.

use dilaram_movegen::internal::{
    Board, Counter, Cpu, GameExt, Job, PositionExt, Rules, Selection, Settings, Sink, VariantExt,
};
use dilaram_movegen::{Game, Outcome, Step};

use super::Aim;

/// Whether the game goes on, and if so how many steps the side to move has.
#[derive(Clone, Copy)]
pub enum Status {
    /// The game is over, and the attacker has won.
    Won,
    /// The game is over, and the attacker has not won.
    Failed,
    Playing {
        steps: u32,
        in_check: bool,
    },
}

pub struct GameRules {
    pub settings: &'static Settings,
    pub aim: Aim,
    functions: Functions,
    /// The sorted keys of the game's positions that can still come again, once for each occurrence.
    history: Vec<u64>,
    /// The sorted keys of the positions that have occurred twice, so that the next occurrence draws.
    pub repeated: Vec<u64>,
}

impl GameRules {
    pub fn new(game: &Game, aim: Aim) -> Self {
        let position = game.position();
        let mut history: Vec<u64> = game.repeatable().iter().map(|earlier| earlier.board().key()).collect();
        history.sort_unstable();
        Self {
            settings: position.variant().settings(),
            aim,
            functions: ChooseFunctions.dispatch(position.variant()),
            repeated: game.on_brink_of_repetition().iter().map(|it| it.board().key()).collect(),
            history,
        }
    }

    /// Appends the legal steps to `steps`.
    pub fn steps(&self, board: &Board, steps: &mut Vec<Step>) {
        (self.functions.steps)(board, steps);
    }

    #[inline(always)]
    pub fn play(&self, board: &mut Board, step: Step) {
        (self.functions.play)(board, step);
    }

    /// The status if there were no move clock.
    #[inline(always)]
    pub fn status_without_clock(&self, board: &Board) -> Status {
        if self.repeated.binary_search(&board.key()).is_ok() {
            return Status::Failed;
        }
        (self.functions.status)(board, self.aim)
    }

    /// The status of a board from which the win must come within `plies`.
    #[inline(always)]
    pub fn status(&self, board: &Board, plies: u8) -> Status {
        let status = self.status_without_clock(board);
        let is_playing = matches!(status, Status::Playing { .. });
        if !is_playing || board.waiting().any() {
            return status;
        }
        // The fastest win repeats no position, except once where a pawn comes back to reset a clock that is
        // running out. A position from the game's history would then occur three times.
        let may_come_twice = self.settings.pawns_return() && plies > self.plies_left(board);
        let is_barred = may_come_twice && self.history.binary_search(&board.key()).is_ok();
        if is_barred || self.plies_left(board) == 0 { Status::Failed } else { status }
    }

    /// The plies until the move clock draws. A win within them holds whether or not the clock is reset.
    #[inline(always)]
    pub fn plies_left(&self, board: &Board) -> u8 {
        self.settings.clock_limit.saturating_sub(board.clock()).min(u8::MAX.into()) as u8
    }
}

struct Functions {
    steps: fn(&Board, &mut Vec<Step>),
    play: fn(&mut Board, Step),
    status: fn(&Board, Aim) -> Status,
}

struct ChooseFunctions;

impl Job for ChooseFunctions {
    type Output = Functions;

    fn run<R: Rules, C: Cpu>(self, _cpu: C) -> Functions {
        Functions { steps: steps::<R>, play: play::<R>, status: status::<R> }
    }
}

struct Collector<'a>(&'a mut Vec<Step>);

impl Sink for Collector<'_> {
    fn step(&mut self, step: Step) {
        self.0.push(step);
    }
}

fn steps<R: Rules>(board: &Board, steps: &mut Vec<Step>) {
    R::generate(board, Selection::ALL, &mut Collector(steps));
}

fn play<R: Rules>(board: &mut Board, step: Step) {
    R::play(board, step, &mut ());
}

fn status<R: Rules>(board: &Board, aim: Aim) -> Status {
    let is_between_turns = !R::is_mid_turn(board);
    let by_material = R::material_outcome(board).filter(|_| is_between_turns);
    let over = |outcome: Outcome, is_mate: bool| {
        let is_met = outcome.winner == Some(aim.attacker) && (is_mate || !aim.mate_only);
        if is_met { Status::Won } else { Status::Failed }
    };
    if let Some(outcome) = by_material.filter(|_| !aim.mate_only) {
        return over(outcome, false);
    }
    let mut counter = Counter(0);
    R::generate(board, Selection::ALL, &mut counter);
    let in_check = is_between_turns && R::in_check(board, board.side());
    match (by_material, counter.0) {
        (Some(outcome), steps) => over(outcome, steps == 0 && in_check),
        (None, 0) => over(R::no_moves_outcome(board, in_check), in_check),
        (None, steps) => Status::Playing { steps, in_check },
    }
}
