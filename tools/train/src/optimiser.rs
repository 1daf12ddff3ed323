//! AdamW, with weights kept within what the engine can quantise.

use dilaram_eval::Network;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// The parameters, and the running moments of their gradient.
pub struct Optimiser {
    pub parameters: Vec<f32>,
    pub means: Vec<f32>,
    pub variances: Vec<f32>,
    pub steps: u32,
}

impl Optimiser {
    pub fn new(parameters: Vec<f32>) -> Self {
        let zeros = vec![0.0; parameters.len()];
        Self { parameters, means: zeros.clone(), variances: zeros, steps: 0 }
    }

    /// The size of `gradient` does not matter, only that it stays the same.
    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        self.steps += 1;
        let warmed = |momentum: f32| 1.0 - momentum.powf(self.steps as f32);
        let stride = rate * warmed(VARIANCE_MOMENTUM).sqrt() / warmed(MOMENTUM);
        let moments = self.means.iter_mut().zip(&mut self.variances);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for ((weight, slope), (mean, variance)) in
                    self.parameters.iter_mut().zip(gradient).zip(moments)
                {
                    *mean = flushed(MOMENTUM * *mean + (1.0 - MOMENTUM) * slope);
                    *variance =
                        flushed(VARIANCE_MOMENTUM * *variance + (1.0 - VARIANCE_MOMENTUM) * slope * slope);
                    let moved = *weight * (1.0 - rate * decay) - stride * *mean / (variance.sqrt() + EPSILON);
                    *weight = flushed(moved).clamp(-Network::MAX_WEIGHT, Network::MAX_WEIGHT);
                }
            },
        );
    }
}

/// Inputs that never occur decay into subnormal numbers, on which many CPUs are very slow.
#[inline(always)]
fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-25 { 0.0 } else { value }
}
