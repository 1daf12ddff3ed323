//! Statistics of game pairs. The two games of a pair share an opening, so they are one sample, not two.

mod elo;
mod groups;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

pub use elo::Elo;
pub use groups::{Group, groups};
pub use ratings::{PairingResults, ratings};
pub use sprt::{Decision, Model, Sprt};

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
pub type Pentanomial = [u64; 5];

/// The probability on each side of a 95% interval.
const TAIL: f64 = 0.025;

/// The score per game of each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The mean and the standard deviation of the score, given the chance of each kind of pair.
fn moments(chances: [f64; 5]) -> (f64, f64) {
    let expected = |f: &dyn Fn(f64) -> f64| (0..5).map(|kind| chances[kind] * f(SCORES[kind])).sum::<f64>();
    let mean = expected(&|score| score);
    (mean, expected(&|score| (score - mean).powi(2)).sqrt())
}

/// The 95% interval of a `mean` score over two or more samples, clamped to the range from 0 to 1.
pub fn score_interval(mean: f64, standard_error: f64, samples: u64) -> (f64, f64) {
    const ROUNDING: f64 = 1e-12;
    if standard_error < ROUNDING {
        // Identical samples have no variance. Find the largest share of other results that this many samples
        // would miss 2.5% of the time, and let those results be all losses or all wins.
        let unseen = 1.0 - TAIL.powf(1.0 / samples as f64);
        return (mean - unseen * mean, mean + unseen * (1.0 - mean));
    }
    let error = student_t(samples - 1) * standard_error;
    ((mean - error).max(0.0), (mean + error).min(1.0))
}

/// The half-width of a 95% interval, in standard errors.
fn student_t(degrees_of_freedom: u64) -> f64 {
    distrs::StudentsT::ppf(1.0 - TAIL, degrees_of_freedom as f64)
}
