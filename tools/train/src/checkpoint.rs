//! Reads and writes checkpoints: the state of a training run between two epochs.
//!
//! The contents are four `u32`s: the width, the epochs done, the optimiser's steps and, from version 2, the
//! run's checksum. Three lists of `f32` follow: the parameters and Adam's two moments, each in the order of
//! [`crate::shape::Parts`]. All numbers are little-endian.

use std::path::Path;

use anyhow::ensure;
use dilaram_eval::Network;
use dilaram_eval::features::Inputs;
use dilaram_storage::{Envelope, FormatError, Opened, take};

use crate::optimiser::Optimiser;
use crate::shape::Shape;

const ENVELOPE: Envelope = Envelope { magic: b"DLRM-CKP", version: 2, kind: "checkpoint" };

pub struct Checkpoint {
    pub shape: Shape,
    /// A checksum of the run's games, options and initial weights. Version 1 has none.
    pub run: Option<u32>,
    pub epochs_done: u32,
    pub optimiser: Optimiser,
}

impl Checkpoint {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        // Reading a pipe would block.
        ensure!(path.metadata()?.is_file(), "it is not a plain file");
        Ok(Self::from_bytes(&std::fs::read(path)?)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Optimiser { parameters, first_moments, second_moments, steps } = &self.optimiser;
        let counts =
            [self.shape.width as u32, self.epochs_done, *steps, self.run.unwrap_or(0)].map(u32::to_le_bytes);
        let values = [parameters, first_moments, second_moments]
            .into_iter()
            .flatten()
            .map(|value| value.to_le_bytes());
        ENVELOPE.seal(self.shape.variant, &counts.into_iter().chain(values).flatten().collect::<Vec<u8>>())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let Opened { version, game, contents: mut rest } = ENVELOPE.open(bytes)?;
        let mut count = || take(&mut rest).map(u32::from_le_bytes);
        let (width, epochs_done, steps) = (count()? as usize, count()?, count()?);
        let run = (version > 1).then(count).transpose()?;
        let with = |inputs| Shape { variant: game, inputs, width };
        let fits = |shape: Shape| {
            Network::is_valid_width(width) && rest.len() == 3 * size_of::<f32>() * shape.parameter_count()
        };
        // A run that began without threat inputs or e-pawns ends without them.
        let all = Inputs::of(game);
        let shape = with(if version > 1 && fits(with(all)) { all } else { Inputs::basic(game) });
        // Version 1 has no inputs for leaps.
        let stored = if version > 1 { shape } else { with(Inputs::needed_for(game)) };
        if !fits(stored) {
            return Err(FormatError::Shape);
        }
        let mut values = rest.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let [parameters, first_moments, second_moments] = [(); 3].map(|_| {
            let mut list = shape.zeros();
            shape.copy_from(
                &mut list,
                stored,
                &values.by_ref().take(stored.parameter_count()).collect::<Vec<_>>(),
            );
            list
        });
        Ok(Self {
            shape,
            run,
            epochs_done,
            optimiser: Optimiser { parameters, first_moments, second_moments, steps },
        })
    }
}
