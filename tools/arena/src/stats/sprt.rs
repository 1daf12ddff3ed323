//! The generalised sequential probability ratio test (SPRT) on pentanomial results.
//!
//! Each hypothesis is represented by the maximum-likelihood distribution of pairs that has its Elo.

use std::array;
use std::f64::consts::{LN_10, SQRT_2};

use anyhow::{bail, ensure};

use super::{Pentanomial, SCORES, moments};
use crate::settings;

const MAX_ELO: f64 = 200.0;
/// Replaces a count of zero, so that no kind of pair is impossible. OpenBench uses the same value.
const MIN_COUNT: f64 = 1e-3;
const ITERATIONS: usize = 30;

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of the opposite mistake.
    pub beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Elo in units of the score's deviation, so that a test's length does not depend on the draw rate.
    Normalized,
    Logistic,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Decision {
    H0,
    H1,
}

impl Sprt {
    pub fn read(words: &[String]) -> anyhow::Result<Self> {
        let mut test = Self { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
        settings::read(words, |key, value| {
            match (key, value) {
                ("elo0", _) => test.elo0 = value.parse()?,
                ("elo1", _) => test.elo1 = value.parse()?,
                ("alpha", _) => test.alpha = value.parse()?,
                ("beta", _) => test.beta = value.parse()?,
                ("model", "normalized" | "normalised") => test.model = Model::Normalized,
                ("model", "logistic") => test.model = Model::Logistic,
                ("model", _) => bail!("choose from normalized, logistic"),
                _ => bail!("unknown key; choose from elo0, elo1, alpha, beta, model"),
            }
            Ok(())
        })?;
        let Self { elo0, elo1, alpha, beta, .. } = test;
        ensure!(
            elo0.abs() <= MAX_ELO && elo1.abs() <= MAX_ELO,
            "elo0 and elo1 must be within {MAX_ELO} of 0"
        );
        ensure!(elo0 < elo1, "elo0 ({elo0}) must be less than elo1 ({elo1})");
        ensure!(
            [alpha, beta].iter().all(|&risk| 0.0 < risk && risk < 0.5),
            "alpha and beta must be between 0 and 0.5"
        );
        Ok(test)
    }

    pub fn model_name(&self) -> &'static str {
        if self.model == Model::Normalized { "normalized" } else { "logistic" }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| MIN_COUNT.max(count as f64));
        let observed = counts.map(|count| count / counts.iter().sum::<f64>());
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| self.model.max_likelihood(observed, elo));
        (0..5).map(|kind| counts[kind] * (alternative[kind] / null[kind]).ln()).sum()
    }

    pub fn decision(&self, pairs: Pentanomial) -> Option<Decision> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Decision::H0).or((llr >= upper).then_some(Decision::H1))
    }
}

impl Model {
    /// Of the distributions with this Elo, the one under which `observed` is likeliest.
    fn max_likelihood(self, observed: [f64; 5], elo: f64) -> [f64; 5] {
        if self == Self::Logistic {
            let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return max_likelihood_with_zero_mean(observed, SCORES.map(|score| score - mean));
        }
        // The constraint, mean - ½ = ratio × deviation, is not linear in the chances. So linearise it at the
        // last solution, and iterate.
        let ratio = elo * SQRT_2 * LN_10 / 800.0;
        (0..ITERATIONS).fold([0.2; 5], |chances, _| {
            let (mean, deviation) = moments(chances);
            let share_of_deviation = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
            max_likelihood_with_zero_mean(
                observed,
                SCORES.map(|score| score - 0.5 - ratio * share_of_deviation(score)),
            )
        })
    }
}

/// Of the distributions under which `values` average zero, the one under which `observed` is likeliest.
fn max_likelihood_with_zero_mean(observed: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    // The solution has this form for some Lagrange multiplier. The average falls as the multiplier grows, so
    // bisection finds it.
    let chances = |multiplier: f64| array::from_fn(|kind| observed[kind] / (1.0 + multiplier * values[kind]));
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        let average: f64 = chances(middle).iter().zip(values).map(|(chance, value)| chance * value).sum();
        *(if average > 0.0 { &mut low } else { &mut high }) = middle;
    }
    chances(f64::midpoint(low, high))
}
