//! The AdamW optimiser, with weights clipped to the range that can be quantised.

use dilaram_eval::Network;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// The parameters, and the running moments of their gradient.
pub struct Optimiser {
    pub parameters: Vec<f32>,
    pub first_moments: Vec<f32>,
    pub second_moments: Vec<f32>,
    pub steps: u32,
}

impl Optimiser {
    pub fn new(parameters: Vec<f32>) -> Self {
        let zeros = vec![0.0; parameters.len()];
        Self { parameters, first_moments: zeros.clone(), second_moments: zeros, steps: 0 }
    }

    /// Adam ignores the scale of `gradient`, provided that the scale is the same at every step.
    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        self.steps += 1;
        let bias_correction = |beta: f32| 1.0 - beta.powf(self.steps as f32);
        let step_size = rate * bias_correction(BETA2).sqrt() / bias_correction(BETA1);
        let moments = self.first_moments.iter_mut().zip(&mut self.second_moments);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for ((weight, gradient), (mean, variance)) in
                    self.parameters.iter_mut().zip(gradient).zip(moments)
                {
                    *mean = flush_to_zero(BETA1 * *mean + (1.0 - BETA1) * gradient);
                    *variance = flush_to_zero(BETA2 * *variance + (1.0 - BETA2) * gradient * gradient);
                    let moved =
                        *weight * (1.0 - rate * decay) - step_size * *mean / (variance.sqrt() + EPSILON);
                    *weight = flush_to_zero(moved).clamp(-Network::MAX_WEIGHT, Network::MAX_WEIGHT);
                }
            },
        );
    }
}

/// Inputs that never occur decay into subnormal numbers, on which many CPUs are very slow.
#[inline(always)]
fn flush_to_zero(value: f32) -> f32 {
    if value.abs() < 1e-25 { 0.0 } else { value }
}
