//! The hyperparameters of a training run, and their defaults.

use dilaram_eval::Network;
use dilaram_movegen::{Family, Variant};

/// Fine-tuning on fewer positions than this lowers the learning rate.
const FULL_RATE_POSITIONS: f32 = 4_000_000.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub epochs: u32,
    /// The learning rate at the start of its cosine schedule.
    pub rate: f32,
    /// AdamW's weight decay.
    pub decay: f32,
}

impl Recipe {
    /// For random weights, and for another game's network, most of which must be unlearnt.
    pub const FROM_SCRATCH: Self = Self { epochs: 10, rate: 0.005, decay: 0.3 };
    /// For a trained network. The games that taught it may be gone, and it must not forget them.
    pub const FINE_TUNING: Self = Self { epochs: 4, rate: 0.001, decay: 0.1 };

    /// Fine-tuning that is safe with any amount of data. Adam moves each weight by about the learning rate
    /// however noisy the gradient is, so the rate must fall as the dataset's sampling error grows.
    pub fn safe_fine_tuning(positions: usize) -> Self {
        let share = (positions as f32 / FULL_RATE_POSITIONS).sqrt().min(1.0);
        Self { rate: Self::FINE_TUNING.rate * share, ..Self::FINE_TUNING }
    }
}

/// Whether to keep what `network` has learnt when it is adapted to `game`. Chess and the co-chess presets are too unlike
/// one another. A game with rule settings usually has too few games to do without it.
pub fn can_fine_tune(network: &Network, game: Variant) -> bool {
    network.game() == game || game.family() == Family::Ancient || game.preset() != game
}
