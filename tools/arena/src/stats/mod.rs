//! Statistics of game pairs. The two games of a pair share an opening, so they are one sample, not two.

mod elo;
mod groups;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

pub use elo::Elo;
pub use groups::{Group, groups};
pub use ratings::{Meeting, ratings};
pub use sprt::{Decision, Sprt};

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
pub type Pentanomial = [u64; 5];

/// The score per game of each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The mean and the standard deviation of the score, given the chance of each kind of pair.
fn moments(chances: [f64; 5]) -> (f64, f64) {
    let expected = |f: &dyn Fn(f64) -> f64| (0..5).map(|kind| chances[kind] * f(SCORES[kind])).sum::<f64>();
    let mean = expected(&|score| score);
    (mean, expected(&|score| (score - mean).powi(2)).sqrt())
}

/// The 95% interval, within 0 and 1, of a `mean` score over two or more samples.
pub fn score_interval(mean: f64, standard_error: f64, samples: u64) -> (f64, f64) {
    const ROUNDING: f64 = 1e-12;
    if standard_error < ROUNDING {
        // Samples that are all alike say nothing of their spread. So many can miss, one time in 40, another
        // kind that is this common, and the interval allows that to be the worst kind or the best.
        let unseen = 1.0 - 0.025_f64.powf(1.0 / samples as f64);
        return (mean - unseen * mean, mean + unseen * (1.0 - mean));
    }
    let error = student_t(samples - 1) * standard_error;
    ((mean - error).max(0.0), (mean + error).min(1.0))
}

/// The 97.5th percentile of Student's t: tabled where its series about the normal one is poor.
fn student_t(freedom: u64) -> f64 {
    const FIRST: [f64; 5] = [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582];
    const SERIES: [f64; 5] = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    let series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(series)
}
