//! The Elo difference between two engines.

use std::fmt;

use super::{Pentanomial, moments, score_interval};

/// A difference in logistic Elo, with its 95% interval. A score of 0 or 100% gives an infinite value.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Elo {
    /// `None` with fewer than two pairs.
    pub fn of(pairs: Pentanomial) -> Option<Self> {
        let count = Some(pairs.iter().sum::<u64>()).filter(|&count| count >= 2)?;
        let (mean, deviation) = moments(pairs.map(|pairs| pairs as f64 / count as f64));
        let (low, high) = score_interval(mean, deviation / (count as f64).sqrt(), count);
        Some(Self { estimate: elo(mean), low: elo(low), high: elo(high) })
    }
}

/// Writes `+12.3 +/- 4.5`.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let error = if self.estimate.is_finite() { (self.high - self.low) / 2.0 } else { f64::INFINITY };
        write!(f, "{:+.1} +/- {error:.1}", self.estimate)
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
