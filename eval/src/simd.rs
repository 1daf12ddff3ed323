//! Chooses the instruction set for inference.

use dilaram_movegen::internal::Board;

use crate::Network;
use crate::accumulator::{AccumulatorStack, Extra};

/// Inference compiled for one instruction set.
pub trait Kernel: Send {
    fn score(
        &self,
        accumulators: &mut AccumulatorStack,
        network: &Network,
        board: &Board,
        extra: Extra,
    ) -> i32;
}

struct Score<'a>(&'a mut AccumulatorStack, &'a Network, &'a Board, Extra<'a>);

impl pulp::WithSimd for Score<'_> {
    type Output = i32;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> i32 {
        self.0.forward(self.1, self.2, self.3)
    }
}

impl<S: pulp::Simd> Kernel for S {
    fn score(
        &self,
        accumulators: &mut AccumulatorStack,
        network: &Network,
        board: &Board,
        extra: Extra,
    ) -> i32 {
        self.vectorize(Score(accumulators, network, board, extra))
    }
}

/// The kernels that this machine can run, the fastest first.
pub fn kernels() -> Vec<Box<dyn Kernel>> {
    let mut kernels: Vec<Box<dyn Kernel>> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        kernels.extend(pulp::x86::V4::try_new().map(|avx512| Box::new(avx512) as _));
        kernels.extend(pulp::x86::V3::try_new().map(|avx2| Box::new(avx2) as _));
    }
    kernels.push(Box::new(pulp::Scalar::new()));
    kernels
}
