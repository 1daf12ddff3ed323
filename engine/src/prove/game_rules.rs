//! Gives the prover move generation and game results through function pointers, so that the search is
//! compiled once and not for each game.

use dilaram_movegen::internal::{
    Board, Cpu, GameExt, Job, PositionExt, Rules, Selection, Settings, Sink, StepList, VariantExt,
};
use dilaram_movegen::{Family, Game, Outcome, Step};

use super::Aim;
use super::mobility::Mobility;
use crate::composed::Goal;
use crate::composed::candidates::{self, Candidates};

/// Whether the game goes on, and if so how many steps the side to move has.
#[derive(Clone, Copy)]
pub enum Status {
    /// The game is over, and the attacker has won.
    Won,
    /// The game is over, and the attacker has not won.
    Failed,
    Playing {
        steps: u32,
        /// See [`Mobility::resistance`].
        resistance: u32,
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

    /// Like `steps`, but may leave out those of the attacker's steps that do not win at once.
    pub fn last_steps(&self, board: &Board, steps: &mut Vec<Step>) {
        (self.functions.last_steps)(board, self.aim, steps);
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
    last_steps: fn(&Board, Aim, &mut Vec<Step>),
    play: fn(&mut Board, Step),
    status: fn(&Board, Aim) -> Status,
}

struct ChooseFunctions;

impl Job for ChooseFunctions {
    type Output = Functions;

    fn run<R: Rules, C: Cpu>(self, _cpu: C) -> Functions {
        Functions { steps: steps::<R>, last_steps: last_steps::<R>, play: play::<R>, status: status::<R> }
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

fn last_steps<R: Rules>(board: &Board, aim: Aim, all: &mut Vec<Step>) {
    let (settings, mut found) = (R::settings(board), Candidates::default());
    let goal = if aim.mate_only || !settings.has_other_wins() { Goal::Mate } else { Goal::Win };
    let has_effects = !R::IS_SHATRANJ_FAMILY && settings.family() != Family::Chess;
    if has_effects || !candidates::last_moves::<R>(board, goal, false, &mut found) {
        return steps::<R>(board, all);
    }
    if found.origins().any() {
        let mut steps = StepList::new();
        R::generate(board, found.origins().into(), &mut steps);
        all.extend(steps.iter().filter(|&&step| found.has(step)));
    }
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
    let mut mobility = Mobility::new(board);
    R::generate(board, Selection::ALL, &mut mobility);
    let in_check = is_between_turns && R::in_check(board, board.side());
    match (by_material, mobility.steps) {
        (Some(outcome), steps) => over(outcome, steps == 0 && in_check),
        (None, 0) => over(R::no_moves_outcome(board, in_check), in_check),
        (None, steps) => Status::Playing { steps, resistance: mobility.resistance(), in_check },
    }
}
