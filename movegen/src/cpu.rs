//! Run-time choice of instruction set, made once for a whole search or count.

use crate::Variant;
use crate::rules::{Rules, WithRules};

/// An instruction set that this machine has. It is a type, so that hot code is compiled once for each set.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `work` in a function compiled for this instruction set. Only what is inlined into that
    /// function gains, so mark the closure and what it calls `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// The instructions that the build's target guarantees.
#[derive(Clone, Copy)]
struct Baseline;

impl Cpu for Baseline {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// POPCNT, BMI2 and AVX2.
#[cfg(target_arch = "x86_64")]
impl Cpu for pulp::x86::V3 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }
}

/// Work that is compiled for each game and instruction set.
pub trait Job: Sized {
    type Output;

    fn run<R: Rules, C: Cpu>(self, cpu: C) -> Self::Output;

    /// Does the work for `variant` with the best instructions that this machine has.
    fn dispatch(self, variant: Variant) -> Self::Output {
        variant.with_rules(OnBestCpu(self))
    }
}

struct OnBestCpu<J>(J);

impl<J: Job> WithRules for OnBestCpu<J> {
    type Output = J::Output;

    fn call<R: Rules>(self) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = pulp::x86::V3::try_new() {
            return self.0.run::<R, _>(cpu);
        }
        self.0.run::<R, _>(Baseline)
    }
}
