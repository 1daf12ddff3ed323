//! Knowledge distillation: another network's evaluations make up part of each target.

use std::path::Path;

use anyhow::{Context, ensure};
use dilaram_eval::Network;
use dilaram_eval::features::Inputs;
use dilaram_movegen::Variant;
use rayon::prelude::*;

use crate::model::Model;
use crate::samples::{Sample, sigmoid};
use crate::shape::Shape;

const SAMPLES_AT_ONCE: usize = 8192;

pub struct Teacher {
    model: Model,
    /// Its share of each target, from 0 to 1.
    weight: f32,
    /// Covers the network and the weight.
    pub(crate) checksum: u32,
}

impl Teacher {
    /// Reads the network at `path`, which is to judge positions of `game`.
    pub fn read(path: &Path, game: Variant, weight: f32) -> anyhow::Result<Self> {
        let about = || format!("cannot learn from {}", path.display());
        let network = Network::read(path).with_context(about)?;
        ensure!(
            network.is_related_to(game) && network.inputs().features() >= Inputs::basic(game).features(),
            "{}: it is for {}, and the games are of {game}",
            about(),
            network.game()
        );
        let shape = Shape::of(&network);
        let checksum =
            crc32fast::hash([network.checksum(), weight.to_bits()].map(u32::to_le_bytes).as_flattened());
        Ok(Self { model: Model::new(shape, &shape.parameters_of(&network)), weight, checksum })
    }

    pub(crate) fn blend_targets(&self, samples: &mut [Sample]) {
        samples.par_chunks_mut(SAMPLES_AT_ONCE).for_each(|samples| {
            let logits = self.model.logits(samples);
            for (sample, logit) in samples.iter_mut().zip(logits) {
                sample.target += self.weight * (sigmoid(sample.fade * logit) - sample.target);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::Position;

    use super::*;

    #[test]
    fn a_target_moves_towards_the_teacher_s_evaluation_by_its_weight() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../eval/networks/shatranj.nnue");
        let target = |weight, fen| {
            let mut samples = [Sample::new(&Position::from_fen(Variant::Shatranj, fen).unwrap(), 0.2)];
            Teacher::read(&path, Variant::Shatranj, weight).unwrap().blend_targets(&mut samples);
            samples[0].target
        };
        let (won, stalled) = ("4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 90", "4k3/pp6/8/8/8/8/PP6/R3K3 w - - 130 90");
        assert_eq!(target(0.0, won), 0.2);
        assert!(target(1.0, won) > 0.9 && target(1.0, stalled) < target(1.0, won));
        assert!((target(0.5, won) - target(1.0, won).midpoint(0.2)).abs() < 1e-6);
    }
}
