//! Hands out a node's moves, likeliest first, generating each batch only when it is needed.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Bitboard, Board, Cpu, Rules, Selection, Wanted};

use super::threats::Prospects;
use super::{Search, Threats, corners, exchange};
use crate::params::Params;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hash,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Its part of the step stack holds the losing noisy moves from `start`, then the present batch from
/// `batch` on. Whoever made it must call [`Search::finish`].
pub struct Picker {
    stage: Stage,
    hash_step: Option<Step>,
    start: usize,
    batch: usize,
    pub skips_quiet: bool,
    pub skips_bad_noisy: bool,
}

#[derive(Clone, Copy)]
pub struct Pick {
    pub step: Step,
    pub is_noisy: bool,
    /// Known to hold its own in an exchange.
    pub is_sound: bool,
}

impl<R: Rules, C: Cpu> Search<'_, R, C> {
    #[inline(always)]
    pub(super) fn generate(&mut self, board: &Board, selection: Selection) {
        let steps = &mut self.worker.steps;
        self.cpu.run(
            #[inline(always)]
            move || R::generate(board, selection, steps),
        );
    }

    #[inline(always)]
    pub(super) fn picker(&self, hash_step: Option<Step>) -> Picker {
        let start = self.worker.steps.len();
        Picker {
            stage: Stage::Hash,
            hash_step,
            start,
            batch: start,
            skips_quiet: false,
            skips_bad_noisy: false,
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, picker: Picker) {
        self.worker.steps.truncate(picker.start);
    }

    /// `threats` matter only to quiet moves.
    #[inline(always)]
    pub(super) fn pick(&mut self, board: &Board, threats: &Threats, picker: &mut Picker) -> Option<Pick> {
        loop {
            match picker.stage {
                Stage::Hash => {
                    picker.stage = Stage::GenerateNoisy;
                    if let Some(step) = picker.hash_step {
                        let is_noisy = exchange::gain::<R>(self.values(), board, step) > 0;
                        return Some(Pick { step, is_noisy, is_sound: true });
                    }
                }
                Stage::GenerateNoisy => {
                    picker.stage = Stage::GoodNoisy;
                    self.generate(board, Selection::NOISY);
                    let (history, values, params) =
                        (&self.worker.history, &self.worker.values, &self.worker.params);
                    self.worker.steps.rank(
                        picker.batch,
                        #[inline(always)]
                        |step| {
                            exchange::gain::<R>(values, board, step) * params.gain_order_weight
                                + Params::weighted(history.noisy(board, step), params.noisy_history_weight)
                        },
                    );
                }
                Stage::GoodNoisy => match self.worker.steps.take_best(picker.batch) {
                    None => picker.stage = Stage::GenerateQuiet,
                    Some(step) if Some(step) == picker.hash_step => {}
                    Some(step)
                        if Self::is_near_baring(board)
                            || exchange::wins_at_least::<R>(self.values(), board, step, 0) =>
                    {
                        return Some(Pick { step, is_noisy: true, is_sound: true });
                    }
                    Some(_) if picker.skips_bad_noisy => {}
                    Some(step) => {
                        self.worker.steps.set_aside(
                            picker.batch,
                            step,
                            -((picker.batch - picker.start) as i32),
                        );
                        picker.batch += 1;
                    }
                },
                Stage::GenerateQuiet | Stage::Quiet if picker.skips_quiet => {
                    picker.stage = Stage::BadNoisy;
                    self.worker.steps.truncate(picker.batch);
                }
                Stage::GenerateQuiet => {
                    picker.stage = Stage::Quiet;
                    self.generate(board, Selection::QUIET);
                    let (context, killer) = (self.context(threats), self.frame().killer);
                    let prospects = Prospects::of::<R>(board, threats);
                    let (history, values, params) =
                        (&self.worker.history, &self.worker.values, &self.worker.params);
                    self.worker.steps.rank(
                        picker.batch,
                        #[inline(always)]
                        |step| {
                            let rank = history.quiet(board, context, step)
                                + prospects.points(board, step, params)
                                + corners::transport_points::<R>(board, step, params)
                                - threats.exposure::<R>(values, board, step) * params.exposure_order_weight;
                            if Some(step) == killer { i32::MAX } else { rank }
                        },
                    );
                }
                Stage::Quiet => match self.worker.steps.take_best(picker.batch) {
                    None => picker.stage = Stage::BadNoisy,
                    Some(step) if Some(step) == picker.hash_step => {}
                    Some(step) => return Some(Pick { step, is_noisy: false, is_sound: false }),
                },
                Stage::BadNoisy => {
                    let step = self.worker.steps.take_best(picker.start)?;
                    return Some(Pick { step, is_noisy: true, is_sound: false });
                }
            }
        }
    }

    /// `step` if it is legal and wanted. A step from the table may be another position's.
    #[inline(always)]
    pub(super) fn verified(&mut self, board: &Board, step: Option<Step>, wanted: Wanted) -> Option<Step> {
        let (step, start) = (step?, self.worker.steps.len());
        self.generate(board, Selection { wanted, origins: Bitboard::of(step.from()) });
        let is_legal = self.worker.steps.has(start, step);
        self.worker.steps.truncate(start);
        is_legal.then_some(step)
    }
}
