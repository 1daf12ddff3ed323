//! Random openings, for matches and self-play.

use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Score};
use dilaram_movegen::{Color, Family, Game, Position, Step, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The old games develop slowly, so they take more plies to reach as wide a choice of positions.
const ANCIENT_PLIES: RangeInclusive<usize> = 10..=15;
const MODERN_PLIES: RangeInclusive<usize> = 6..=9;
const JUDGING_NODES: u64 = 3000;
/// Self-play only has to avoid routs, and its games can cost less than a careful judgement.
const GLANCING_NODES: u64 = 200;
/// From a lopsided start no opening may fit. The nearest of this many is then taken.
const MOST_TRIES: usize = 100;

/// How far one side may be ahead after an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Balance {
    Balanced,
    /// Clearly ahead but not yet winning, so that fewer games are drawn.
    Unbalanced,
    /// Anything short of a rout: what a network should learn from.
    Varied,
}

impl Balance {
    fn centipawns(self) -> RangeInclusive<i32> {
        match self {
            Self::Balanced => 0..=35,
            Self::Unbalanced => 70..=140,
            Self::Varied => 0..=200,
        }
    }
}

pub struct Openings {
    starts: Vec<Position>,
    seed: u64,
    balance: Balance,
    judge: Engine,
}

impl Openings {
    pub fn new(start: Position, seed: u64, balance: Balance) -> Self {
        Self::from_each(vec![start], seed, balance)
    }

    /// The openings begin from each of `starts` in turn, of which there is at least one.
    pub fn from_each(starts: Vec<Position>, seed: u64, balance: Balance) -> Self {
        let mut judge = Engine::new();
        // A small table is quick to clear; the default one only slows things if this fails.
        let _ = judge.set_hash(1);
        Self { starts, seed, balance, judge }
    }

    /// The opening with this index, which depends on nothing else but the start, the seed and the release.
    pub fn opening(&mut self, index: u64) -> Game {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index);
        self.judge.clear();
        let start = self.starts[(index % self.starts.len() as u64) as usize];
        let nodes = if self.balance == Balance::Varied { GLANCING_NODES } else { JUDGING_NODES };
        let limits = Limits::with_soft_nodes(nodes);
        let wanted = self.balance.centipawns();
        let (mut nearest, mut least_miss) = (Game::new(start), i32::MAX);
        for _ in 0..MOST_TRIES {
            let Some(game) = random_game(start, &mut random) else { continue };
            let answer = self.judge.search_silently(&game, &limits);
            let Some(Score::Centipawns(lead)) = answer.lines.first().map(|line| line.score) else { continue };
            let miss = (lead.abs() - lead.abs().clamp(*wanted.start(), *wanted.end())).abs();
            if miss < least_miss {
                (nearest, least_miss) = (game, miss);
            }
            if miss == 0 {
                break;
            }
        }
        nearest
    }
}

/// Some random turns, unless they end the game.
fn random_game(start: Position, random: &mut impl Rng) -> Option<Game> {
    let plies = if start.variant().family() == Family::Ancient { ANCIENT_PLIES } else { MODERN_PLIES };
    let mut game = Game::new(start);
    for _ in 0..random.random_range(plies) {
        let mut steps = Vec::new();
        while let Some(&step) = choices(game.position(), &steps)?.choose(random) {
            steps.push(step);
        }
        game.play(&Turn::new(&steps)?).ok()?;
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}

/// The ways to go on with a turn. A leap is what its games are about, so none is wasted while there is a choice.
fn choices(position: &Position, made: &[Step]) -> Option<Vec<Step>> {
    let steps = position.next_steps(made).ok()?;
    let leaps = |position: &Position| Color::ALL.map(|color| position.has_leap(color));
    if leaps(position) == [false; 2] {
        return Some(steps);
    }
    let keeps_leaps =
        |&step: &Step| position.play(&step.into()).is_ok_and(|next| leaps(&next) == leaps(position));
    let sparing: Vec<Step> = steps.iter().copied().filter(keeps_leaps).collect();
    Some(if sparing.is_empty() { steps } else { sparing })
}
