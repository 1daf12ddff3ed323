//! The static evaluation, as the search calls it.

use std::sync::Arc;

use dilaram_movegen::internal::{Board, Observer, Rights, Rules};

use crate::accumulator::{AccumulatorStack, Extra};
use crate::cache::EvalCache;
use crate::features;
use crate::simd::{Kernel, kernels};
use crate::{AttackMap, Network, Preview, ThreatInputs, handcrafted, mop_up};

const NO_ATTACKS: (u64, [AttackMap; 2]) = (0, [AttackMap::EMPTY; 2]);

/// A lead fades to half as the half-move clock runs out, so the side that is ahead tries to make progress.
#[inline(always)]
pub fn scale_by_halfmove_clock(score: i32, clock: u16, clock_limit: u16) -> i32 {
    let span = 2 * i32::from(clock_limit);
    score * (span - i32::from(clock.min(clock_limit))) / span
}

/// Scores the positions along one line of play. It allocates only in `new` and `reset`.
pub struct Evaluator {
    network: Option<Arc<Network>>,
    accumulators: AccumulatorStack,
    cache: EvalCache,
    /// The key of the last position whose threat inputs were found, and its attacks.
    last_attacks: (u64, [AttackMap; 2]),
    kernel: Box<dyn Kernel>,
}

impl Evaluator {
    /// For lines of up to `most_steps` steps.
    pub fn new(most_steps: usize) -> Self {
        Self {
            network: None,
            accumulators: AccumulatorStack::new(most_steps),
            cache: EvalCache::new(),
            last_attacks: NO_ATTACKS,
            kernel: kernels().swap_remove(0),
        }
    }

    /// Begins a new line, to be scored by `network` or else by the handcrafted evaluation.
    pub fn reset(&mut self, network: Option<Arc<Network>>) {
        self.accumulators.reset(network.as_deref());
        self.network = network;
        self.cache.clear();
        self.last_attacks = NO_ATTACKS;
    }

    /// Adds a step to the line. Play it with the observer that is returned.
    #[inline(always)]
    pub fn push(&mut self) -> &mut impl Observer {
        self.accumulators.push()
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// The worth of `board`, the end of the line, to the side to move.
    #[inline(always)]
    pub fn score<R: Rules>(&mut self, board: &Board) -> i32 {
        if let Some(score) = mop_up::score::<R>(board) {
            return score;
        }
        let Some(network) = &self.network else {
            return handcrafted::score::<R>(board) + handcrafted::leaps::<R>(board);
        };
        let mut score = |extra: Extra| self.kernel.score(&mut self.accumulators, network, board, extra);
        if R::settings(board).rights() == Rights::Leap && network.inputs.has_leaps() {
            score(if features::leaps(board).next().is_some() { Extra::Leaps } else { Extra::None })
        } else if !R::IS_SHATRANJ_FAMILY && network.inputs.has_threats() {
            if let Some(score) = self.cache.get(board.key()) {
                return score;
            }
            self.last_attacks = (board.key(), AttackMap::of_both::<R>(board));
            let score = score(Extra::Threats(&ThreatInputs::of::<R>(board, &self.last_attacks.1)));
            self.cache.put(board.key(), score);
            score
        } else {
            score(Extra::None) + handcrafted::leaps::<R>(board)
        }
    }

    /// Estimates for the placements on `board`, the end of the line. The handcrafted evaluation gives none.
    #[inline(always)]
    pub fn preview<'a>(&'a mut self, board: &'a Board) -> Option<Preview<'a>> {
        let network = self.network.as_deref()?;
        Some(Preview::new(network, board, self.accumulators.sums(network, board)))
    }

    /// The attacks of the side not to move. If [`Evaluator::score`] has just found them they cost nothing, and have
    /// co-squares even if those are not asked for.
    #[inline(always)]
    pub fn enemy_attacks<R: Rules>(&self, board: &Board, with_co_squares: bool) -> AttackMap {
        let (key, attacks) = &self.last_attacks;
        if !R::IS_SHATRANJ_FAMILY && *key == board.key() {
            attacks[!board.side() as usize]
        } else {
            AttackMap::of::<R>(board, !board.side(), with_co_squares)
        }
    }
}

#[cfg(test)]
mod tests {
    use dilaram_movegen::internal::PositionExt;
    use dilaram_movegen::internal::{Cpu, Job, Selection, StepList};
    use dilaram_movegen::{Position, Square, Step, Variant};
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::features::Inputs;

    const STEPS: usize = 200;

    /// Wanders up and down a random line, scoring now and then, with one kernel.
    struct Wander(Variant, Box<dyn Kernel>);

    impl Job for Wander {
        type Output = ();

        fn run<R: Rules, C: Cpu>(self, _: C) {
            let (Self(variant, kernel), mut random) = (self, ChaCha8Rng::seed_from_u64(3));
            let inputs = Inputs::of(variant);
            let values: Vec<i16> =
                (0..Network::value_count(inputs, 128)).map(|_| random.random_range(-60..60)).collect();
            let network = Some(Arc::new(Network::from_values(variant, inputs, 128, &values)));
            let mut incremental = Evaluator { kernel, ..Evaluator::new(STEPS) };
            let mut portable = Evaluator { kernel: kernels().pop().unwrap(), ..Evaluator::new(0) };
            incremental.reset(network.clone());

            let mut line = vec![*Position::start(variant).board()];
            for _ in 0..4 * STEPS {
                let (mut board, mut steps) = (line[line.len() - 1], StepList::new());
                if random.random_bool(0.6) {
                    portable.reset(network.clone());
                    assert_eq!(incremental.score::<R>(&board), portable.score::<R>(&board), "{variant}");
                }
                R::generate(&board, Selection::ALL, &mut steps);
                let goes_on = line.len() == 1 || line.len() <= STEPS && random.random_bool(0.65);
                match steps.choose(&mut random).filter(|_| goes_on) {
                    Some(&step) => {
                        R::play(&mut board, step, incremental.push());
                        line.push(board);
                    }
                    None => {
                        line.pop();
                        incremental.pop();
                    }
                }
            }
        }
    }

    /// For each placement after a step: its preview, and the score that it leads to.
    struct Placements(Position, Step, Arc<Network>);

    impl Job for Placements {
        type Output = Vec<(i32, i32)>;

        fn run<R: Rules, C: Cpu>(self, _: C) -> Self::Output {
            let (mut evaluator, mut board, mut steps) = (Evaluator::new(2), *self.0.board(), StepList::new());
            evaluator.reset(Some(self.2));
            R::play(&mut board, self.1, evaluator.push());
            R::generate(&board, Selection::ALL, &mut steps);
            let scores = |&step: &Step| {
                let (preview, mut next) = (evaluator.preview(&board).unwrap().score(step), board);
                R::play(&mut next, step, evaluator.push());
                let score = -evaluator.score::<R>(&next);
                evaluator.pop();
                (preview, score)
            };
            steps.iter().map(scores).collect()
        }
    }

    #[test]
    fn a_preview_is_exact_for_a_network_without_threat_inputs_or_biases() {
        let (game, mut random) = (Variant::Transchess, ChaCha8Rng::seed_from_u64(4));
        let values: Vec<i16> =
            (0..Network::value_count(Inputs::Pieces, 128)).map(|_| random.random_range(-60..60)).collect();
        let network = Network::from_values(game, Inputs::Pieces, 128, &values);
        let network = Arc::new(Network { output_biases: [0; features::BUCKETS], ..network });
        // The piece is the mover's own or the enemy's, and the kings are on either wing.
        for (fen, from, to) in
            [("k7/p7/8/8/8/8/8/3QK2N w", "d1", "h5"), ("3qk3/p7/8/4N3/8/8/8/1K6 b", "d8", "a5")]
        {
            let [from, to] = [from, to].map(|name| Square::parse(name).unwrap());
            let position = Position::from_fen(game, fen).unwrap();
            let scores = Placements(position, Step::new(from, to), network.clone()).dispatch(game);
            assert!(scores.len() > 50 && scores.iter().any(|&it| it != scores[0]), "{fen}");
            assert!(scores.iter().all(|(preview, score)| preview == score), "{fen}: {scores:?}");
        }
    }

    #[test]
    fn every_kernel_updates_to_the_score_that_the_portable_one_computes_afresh() {
        for &variant in Variant::ALL {
            for kernel in kernels() {
                Wander(variant, kernel).dispatch(variant);
            }
        }
    }
}
