//! Tunes the search's parameters by SPSA. All are perturbed at once in random directions, and then moved
//! towards whichever of the two opposite sets wins a pair of games.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};
use dilaram_arena::{Balance, Openings};
use dilaram_engine::internal::{EngineExt, PARAMETERS, Parameter};
use dilaram_movegen::{Position, Variant};
use dilaram_storage::{OutputLock, remove_temporary_files};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::json;
use crate::play::{engine, in_parallel, play_pair};
use crate::spsa_names::present_name;

/// The perturbation at the end of a run (`c_end` in Fishtest), as a share of a parameter's range.
const FINAL_PERTURBATION: f64 = 0.05;
/// At the end, each point of a pair's margin moves a parameter by this share of its perturbation (`r_end`).
const FINAL_RATE: f64 = 0.004;
/// Spall's exponents for the decay of the gain and of the perturbation.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// Spall's stability constant A, as a share of the run.
const STABILITY_SHARE: f64 = 0.1;
const PAIRS_PER_SAVE: u64 = 20;

pub struct Tuning {
    pub game: Variant,
    /// The parameters to tune. If empty, those in the file are tuned, or all of them if the file is new.
    pub only: Vec<&'static Parameter>,
    pub pairs: u64,
    pub nodes: u64,
    pub seed: u64,
    pub threads: usize,
}

#[derive(Serialize, Deserialize)]
struct State {
    game: String,
    nodes: u64,
    seed: u64,
    pairs_played: u64,
    values: BTreeMap<String, f64>,
}

type Perturbation = (&'static Parameter, f64);

impl State {
    fn parameters(&self) -> Vec<&'static Parameter> {
        PARAMETERS.iter().filter(|parameter| self.values.contains_key(parameter.name)).collect()
    }
}

impl Tuning {
    pub fn parameter(name: &str) -> anyhow::Result<&'static Parameter> {
        PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = PARAMETERS.iter().map(|parameter| parameter.name).collect();
            anyhow!("choose from {}", names.join(", "))
        })
    }

    /// Resumes from the state in `path`, and saves it there. Returns the value of each parameter.
    pub fn run(
        &self,
        path: &Path,
        on_pair: &(dyn Fn(u64) + Sync),
    ) -> anyhow::Result<Vec<(&'static str, i32)>> {
        let _lock = OutputLock::acquire(path).with_context(|| format!("cannot write {}", path.display()))?;
        remove_temporary_files(path);
        let state = self.state(path)?;
        let parameters = state.parameters();
        json::save(path, &state)?;
        let (pairs, state) = (state.pairs_played..self.pairs, Mutex::new(state));
        let lock = || state.lock().map_err(|_| anyhow!("another thread failed"));
        let new_players = || {
            let openings = Openings::new(Position::start(self.game), self.seed, Balance::Varied);
            Ok(([engine(None, self.game)?, engine(None, self.game)?], openings))
        };
        in_parallel(self.threads, pairs, new_players, |(engines, openings), pair| {
            let perturbations = self.perturbations(&parameters, pair);
            for &(parameter, perturbation) in &perturbations {
                let value = lock()?.values[parameter.name];
                engines[0].set_parameter(parameter, (value + perturbation).round() as i32);
                engines[1].set_parameter(parameter, (value - perturbation).round() as i32);
            }
            let margin =
                play_pair(engines, *openings.opening(pair).position(), [self.nodes; 2])? as f64 - 2.0;
            let mut state = lock()?;
            self.update(&mut state, pair, &perturbations, margin);
            if state.pairs_played.is_multiple_of(PAIRS_PER_SAVE) || state.pairs_played == self.pairs {
                json::save(path, &*state)?;
            }
            on_pair(state.pairs_played);
            Ok(())
        })?;
        let state = lock()?;
        Ok(parameters.iter().map(|it| (it.name, state.values[it.name].round() as i32)).collect())
    }

    fn initial_state(&self) -> State {
        let parameters = if self.only.is_empty() { PARAMETERS.iter().collect() } else { self.only.clone() };
        let values = parameters.iter().map(|it| (it.name.into(), it.default_in(self.game).into()));
        State {
            game: self.game.to_string(),
            nodes: self.nodes,
            seed: self.seed,
            pairs_played: 0,
            values: values.collect(),
        }
    }

    fn state(&self, path: &Path) -> anyhow::Result<State> {
        let first = self.initial_state();
        let Some(mut stored) = json::load::<State>(path)? else { return Ok(first) };
        stored.values = stored.values.into_iter().map(|(name, value)| (present_name(name), value)).collect();
        let (name, State { game, nodes, seed, values, .. }) = (path.display(), &stored);
        ensure!(
            (game, nodes, seed) == (&first.game, &first.nodes, &first.seed),
            "{name} was made with --variant {} --nodes {nodes} --seed {seed}",
            game.escape_debug()
        );
        // A file from a release with fewer parameters resumes with those that it has.
        let fits = match self.only.is_empty() {
            true => !values.is_empty() && stored.parameters().len() == values.len(),
            false => values.keys().eq(first.values.keys()),
        };
        ensure!(fits, "{name} tunes other parameters");
        Ok(stored)
    }

    /// The factor on all perturbations, which falls to 1 at the last pair.
    fn perturbation_scale(&self, pair: u64) -> f64 {
        (self.pairs as f64 / (pair + 1) as f64).powf(GAMMA)
    }

    fn perturbations(&self, parameters: &[&'static Parameter], pair: u64) -> Vec<Perturbation> {
        let mut random = ChaCha8Rng::seed_from_u64(!self.seed);
        random.set_stream(pair);
        let perturbation = |&parameter: &&'static Parameter| {
            // With less than half a unit either way, both sides could round to the same value.
            let last =
                (FINAL_PERTURBATION * f64::from(parameter.range.end() - parameter.range.start())).max(0.5);
            (parameter, last * self.perturbation_scale(pair) * if random.random() { 1.0 } else { -1.0 })
        };
        parameters.iter().map(perturbation).collect()
    }

    /// `margin` is the wins of the side that added the perturbations, less its losses.
    fn update(&self, state: &mut State, pair: u64, perturbations: &[Perturbation], margin: f64) {
        let (pairs, stability) = (self.pairs as f64, STABILITY_SHARE * self.pairs as f64);
        let gain = ((stability + pairs) / (stability + (pair + 1) as f64)).powf(ALPHA);
        let rate = FINAL_RATE * gain / self.perturbation_scale(pair).powi(2);
        for (parameter, perturbation) in perturbations {
            let (min, max) = (f64::from(*parameter.range.start()), f64::from(*parameter.range.end()));
            let value = state.values.entry(parameter.name.into()).or_default();
            *value = (*value + rate * perturbation * margin).clamp(min, max);
        }
        state.pairs_played += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_results_lead_the_values_to_the_best_ones() {
        let best = [("razor_margin", 500.0), ("futility_margin", 40.0)];
        let parameters = best.map(|(name, _)| Tuning::parameter(name).unwrap()).to_vec();
        let tuning = Tuning {
            game: Variant::Shatranj,
            only: parameters.clone(),
            pairs: 20_000,
            nodes: 1,
            seed: 1,
            threads: 1,
        };
        let (mut state, mut random) = (tuning.initial_state(), ChaCha8Rng::seed_from_u64(1));
        for pair in 0..tuning.pairs {
            let perturbations = tuning.perturbations(&parameters, pair);
            let weakness = |sign: f64| -> f64 {
                let misses = best.iter().zip(&perturbations).map(|((name, best), (_, perturbation))| {
                    (state.values[*name] + sign * perturbation) / best - 1.0
                });
                misses.map(|miss| miss * miss).sum()
            };
            let is_won = random.random_bool((0.5 + weakness(-1.0) - weakness(1.0)).clamp(0.0, 1.0));
            tuning.update(&mut state, pair, &perturbations, if is_won { 1.0 } else { -1.0 });
        }
        for (name, best) in best {
            assert!((state.values[name] / best - 1.0).abs() < 0.1, "{name}: {}", state.values[name]);
        }
    }
}
