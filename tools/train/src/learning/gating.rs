//! The gating match, which decides by an SPRT whether a newly trained network replaces the best one.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::anyhow;
use cpu_time::ThreadTime;
use dilaram_arena::{Model, Sprt};
use dilaram_engine::internal::EngineExt;
use dilaram_engine::{Engine, Limits};
use dilaram_eval::Network;

use crate::SelfPlay;
use crate::play::{engine, in_parallel, play_pair};

const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: Model::Logistic };
/// The match numbers its openings from here, so that self-play never uses them.
const FIRST_OPENING: u64 = 1 << 62;
/// The networks' speeds are compared in searches of this many nodes, from this many openings.
const TIMED_NODES: u64 = 20_000;
const TIMED_OPENINGS: u64 = 32;

pub struct GatingMatch<'a> {
    /// Supplies the game, the openings, the best network and the threads.
    pub self_play: &'a SelfPlay,
    pub candidate: &'a Path,
    /// The best network's soft node limit for each move. A slower candidate gets fewer nodes.
    pub nodes: u64,
    pub max_pairs: u64,
}

impl GatingMatch<'_> {
    /// Plays until the SPRT decides or the pairs run out. Returns the pentanomial counts.
    pub fn play(&self, on_pair: &(dyn Fn(u64) + Sync)) -> anyhow::Result<[u64; 5]> {
        let candidate_nodes = (self.nodes as f64 * self.relative_speed()?).round() as u64;
        let counts = Mutex::new([0; 5]);
        let is_open = |_: &u64| counts.lock().is_ok_and(|counts| SPRT.decision(*counts).is_none());
        let new_players = || Ok((self.engines()?, self.self_play.openings()));
        let pairs = (0..self.max_pairs).take_while(is_open);
        in_parallel(self.self_play.threads, pairs, new_players, |(engines, openings), index| {
            let start = *openings.opening(FIRST_OPENING + index).position();
            let half_points = play_pair(engines, start, [candidate_nodes, self.nodes])?;
            let mut counts = counts.lock().map_err(|_| anyhow!("another thread failed"))?;
            counts[half_points] += 1;
            on_pair(counts.iter().sum());
            Ok(())
        })?;
        counts.into_inner().map_err(|_| anyhow!("another thread failed"))
    }

    /// The candidate's engine, then the best network's.
    fn engines(&self) -> anyhow::Result<[Engine; 2]> {
        let game = self.self_play.starts[0].variant();
        Ok([engine(Some(self.candidate), game)?, engine(self.self_play.network.as_deref(), game)?])
    }

    /// The candidate's nodes a second as a share of the best network's. Networks of one shape are equally fast, so
    /// they are not timed, and their match does not depend on the machine.
    fn relative_speed(&self) -> anyhow::Result<f64> {
        let (mut engines, game) = (self.engines()?, self.self_play.starts[0].variant());
        let cost = |network: Arc<Network>| (network.width(), network.inputs().has_threats());
        let [new, old] = engines.each_ref().map(|engine| engine.network(game).map(cost));
        if new == old {
            return Ok(1.0);
        }
        let (mut openings, mut totals) = (self.self_play.openings(), [(0, 0.0); 2]);
        let mut limits = Limits::default();
        limits.nodes = Some(TIMED_NODES);
        for index in 0..TIMED_OPENINGS {
            let opening = openings.opening(FIRST_OPENING + index);
            for (engine, (nodes, seconds)) in engines.iter_mut().zip(&mut totals) {
                let started = ThreadTime::now();
                *nodes += engine.search_silently(&opening, &limits).nodes;
                *seconds += started.elapsed().as_secs_f64();
            }
        }
        let [new, old] = totals.map(|(nodes, seconds)| nodes as f64 / seconds);
        // A clock too coarse for so short a time gives no ratio.
        Ok(Some(new / old).filter(|ratio| ratio.is_normal()).unwrap_or(1.0))
    }
}

/// Whether the candidate has won. If the pairs ran out first, the likelier of the SPRT's hypotheses is taken.
pub fn promotes(pentanomial: [u64; 5]) -> bool {
    SPRT.llr(pentanomial) > 0.0
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::{Position, Variant};

    use super::*;
    use crate::shape::Shape;

    #[test]
    fn a_score_just_over_half_does_not_promote() {
        assert!(!promotes([20, 200, 555, 205, 20]));
        assert!(promotes([15, 180, 555, 225, 25]));
    }

    /// A network of zeros, which plays very badly, against the built-in one.
    fn with_match<T>(width: usize, run: impl FnOnce(GatingMatch) -> T) -> T {
        let (folder, variant) = (tempfile::tempdir().unwrap(), Variant::Chess);
        let (candidate, shape) = (folder.path().join("zeros.nnue"), Shape::new(variant, width));
        std::fs::write(&candidate, shape.quantise(&shape.zeros()).to_bytes()).unwrap();
        let self_play = SelfPlay {
            starts: vec![Position::start(variant)],
            from_endings: false,
            tables: None,
            seed: 1,
            nodes: 1,
            network: None,
            threads: 1,
        };
        run(GatingMatch { self_play: &self_play, candidate: &candidate, nodes: 50, max_pairs: 1000 })
    }

    #[test]
    fn the_match_stops_as_soon_as_the_sprt_decides() {
        let width = dilaram_eval::built_in(Variant::Chess).unwrap().width();
        let counts = with_match(width, |gating| gating.play(&|_| {}).unwrap());
        assert!(counts.iter().sum::<u64>() < 200 && SPRT.decision(counts).is_some() && !promotes(counts));
    }

    #[test]
    fn a_wider_network_is_charged_for_its_speed() {
        assert!(with_match(1024, |gating| gating.relative_speed().unwrap()) < 0.9);
    }
}
