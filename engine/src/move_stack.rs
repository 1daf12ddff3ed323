//! The move lists of all the nodes on the line being searched, in one allocation.

use dilaram_movegen::Step;
use dilaram_movegen::internal::{Sink, StepList};

use crate::params::MAX_HEIGHT;

/// A step with its ordering score in the high bits, so that the greatest number is the best step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ScoredStep(i32);

impl ScoredStep {
    #[inline(always)]
    fn new(step: Step, score: i32) -> Self {
        Self(score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(step.bits()))
    }

    #[inline(always)]
    fn step(self) -> Step {
        Step::from_bits(self.0 as u16).expect("made from a step")
    }
}

/// The steps of every node of the line, end to end.
pub struct MoveStack(Vec<ScoredStep>);

impl MoveStack {
    pub fn new() -> Self {
        // Room for the worst case, so that it never grows. Pages that are not reached cost nothing.
        Self(Vec::with_capacity(MAX_HEIGHT * StepList::new().capacity()))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    #[inline(always)]
    pub fn has(&self, start: usize, step: Step) -> bool {
        self.0[start..].iter().any(|entry| entry.step() == step)
    }

    /// Puts `step` at `index`, and the step that was there at the end.
    #[inline(always)]
    pub fn set_aside(&mut self, index: usize, step: Step, score: i32) {
        self.0.push(ScoredStep::new(step, score));
        let last = self.0.len() - 1;
        self.0.swap(index, last);
    }

    /// Scores the steps from `start` on.
    #[inline(always)]
    pub fn score(&mut self, start: usize, score: impl Fn(Step) -> i32) {
        for entry in &mut self.0[start..] {
            *entry = ScoredStep::new(entry.step(), score(entry.step()));
        }
    }

    /// As [`MoveStack::score`], but removes the steps that get no score.
    #[inline(always)]
    pub fn score_or_drop(&mut self, start: usize, score: impl Fn(Step) -> Option<i32>) {
        for index in (start..self.0.len()).rev() {
            let step = self.0[index].step();
            match score(step) {
                Some(score) => self.0[index] = ScoredStep::new(step, score),
                None => _ = self.0.swap_remove(index),
            }
        }
    }

    /// Removes and returns the best of the steps from `start` on.
    #[inline(always)]
    pub fn take_best(&mut self, start: usize) -> Option<Step> {
        let (last, others) = self.0[start..].split_last_mut()?;
        // One branch-free pass, which also leaves the others nearer to being in order.
        let mut best = *last;
        for other in others.iter_mut().rev() {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        self.0.pop();
        Some(best.step())
    }
}

impl Sink for MoveStack {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.0.push(ScoredStep::new(step, 0));
    }
}
