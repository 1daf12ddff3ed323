//! Move ordering by staged generation: the TT move, good noisy moves, the killer and other quiet moves, and then
//! bad noisy moves. Each batch is generated only when it is needed.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Bitboard, Board, Cpu, Rules, Selection, Wanted};

use super::threats::QuietOrdering;
use super::{Search, Threats, co_squares, see};
use crate::params::Params;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Yields one node's moves in order. On the move stack, its bad noisy moves begin at `start` and its current
/// batch at `batch`. Pass it to [`Search::release`] when done.
pub struct MovePicker {
    stage: Stage,
    tt_step: Option<Step>,
    start: usize,
    batch: usize,
    pub skips_quiet: bool,
    pub skips_bad_noisy: bool,
}

#[derive(Clone, Copy)]
pub struct PickedMove {
    pub step: Step,
    pub is_noisy: bool,
    /// Whether it needs no further static exchange evaluation: it has passed one, or is the TT move.
    pub passed_see: bool,
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn generate(&mut self, board: &Board, selection: Selection) {
        let steps = &mut self.thread.move_stack;
        self.cpu.run(
            #[inline(always)]
            move || R::generate(board, selection, steps),
        );
    }

    #[inline(always)]
    pub(super) fn move_picker(&self, tt_step: Option<Step>) -> MovePicker {
        let start = self.thread.move_stack.len();
        MovePicker {
            stage: Stage::TtMove,
            tt_step,
            start,
            batch: start,
            skips_quiet: false,
            skips_bad_noisy: false,
        }
    }

    #[inline(always)]
    pub(super) fn release(&mut self, picker: MovePicker) {
        self.thread.move_stack.truncate(picker.start);
    }

    /// `threats` matter only to quiet moves.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        board: &Board,
        threats: &Threats,
        picker: &mut MovePicker,
    ) -> Option<PickedMove> {
        loop {
            match picker.stage {
                Stage::TtMove => {
                    picker.stage = Stage::GenerateNoisy;
                    if let Some(step) = picker.tt_step {
                        let is_noisy = see::gain::<R>(self.values(), board, step) > 0;
                        return Some(PickedMove { step, is_noisy, passed_see: true });
                    }
                }
                Stage::GenerateNoisy => {
                    picker.stage = Stage::GoodNoisy;
                    self.generate(board, Selection::NOISY);
                    let (history, values, params) =
                        (&self.thread.history, &self.thread.values, &self.thread.params);
                    self.thread.move_stack.score(
                        picker.batch,
                        #[inline(always)]
                        |step| {
                            see::gain::<R>(values, board, step) * params.gain_order_weight
                                + Params::weighted(history.noisy(board, step), params.noisy_history_weight)
                        },
                    );
                }
                Stage::GoodNoisy => match self.thread.move_stack.take_best(picker.batch) {
                    None => picker.stage = Stage::GenerateQuiet,
                    Some(step) if Some(step) == picker.tt_step => {}
                    Some(step)
                        if Self::is_near_baring(board) || see::see_ge::<R>(self.values(), board, step, 0) =>
                    {
                        return Some(PickedMove { step, is_noisy: true, passed_see: true });
                    }
                    Some(_) if picker.skips_bad_noisy => {}
                    Some(step) => {
                        self.thread.move_stack.set_aside(
                            picker.batch,
                            step,
                            -((picker.batch - picker.start) as i32),
                        );
                        picker.batch += 1;
                    }
                },
                Stage::GenerateQuiet | Stage::Quiet if picker.skips_quiet => {
                    picker.stage = Stage::BadNoisy;
                    self.thread.move_stack.truncate(picker.batch);
                }
                Stage::GenerateQuiet => {
                    picker.stage = Stage::Quiet;
                    self.generate(board, Selection::QUIET);
                    let (context, killer) = (self.history_context(threats), self.stack_entry().killer);
                    let ordering = QuietOrdering::of::<R>(board, threats);
                    let (history, values, params) =
                        (&self.thread.history, &self.thread.values, &self.thread.params);
                    self.thread.move_stack.score(
                        picker.batch,
                        #[inline(always)]
                        |step| {
                            let rank = history.quiet(board, context, step)
                                + ordering.bonus(board, step, params)
                                + co_squares::transport_bonus::<R>(board, step, params)
                                - threats.exposure::<R>(values, board, step) * params.exposure_order_weight;
                            if Some(step) == killer { i32::MAX } else { rank }
                        },
                    );
                }
                Stage::Quiet => match self.thread.move_stack.take_best(picker.batch) {
                    None => picker.stage = Stage::BadNoisy,
                    Some(step) if Some(step) == picker.tt_step => {}
                    Some(step) => return Some(PickedMove { step, is_noisy: false, passed_see: false }),
                },
                Stage::BadNoisy => {
                    let step = self.thread.move_stack.take_best(picker.start)?;
                    return Some(PickedMove { step, is_noisy: true, passed_see: false });
                }
            }
        }
    }

    /// `step` if it is legal and wanted. A TT move may be another position's.
    #[inline(always)]
    pub(super) fn if_legal(&mut self, board: &Board, step: Option<Step>, wanted: Wanted) -> Option<Step> {
        let (step, start) = (step?, self.thread.move_stack.len());
        self.generate(board, Selection { wanted, origins: Bitboard::of(step.from()) });
        let is_legal = self.thread.move_stack.has(start, step);
        self.thread.move_stack.truncate(start);
        is_legal.then_some(step)
    }
}
