//! Random openings, for matches and self-play.

use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Score};
use dilaram_movegen::{Color, Family, Game, Position, Step, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Games of the shatranj family develop slowly, so they need more plies to reach varied positions.
const SHATRANJ_FAMILY_PLIES: RangeInclusive<usize> = 10..=15;
const CHESS_FAMILY_PLIES: RangeInclusive<usize> = 6..=9;
const MATCH_EVAL_NODES: u64 = 3000;
/// Self-play only has to avoid lost openings, and a longer search could cost more than the game itself.
const SELF_PLAY_EVAL_NODES: u64 = 200;
/// From a lopsided start, no opening may have the wanted balance. The closest of this many is then used.
const MAX_TRIES: usize = 100;

/// How far one side may be ahead after an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Balance {
    Balanced,
    /// One side is clearly ahead but not yet winning, so that fewer games are drawn.
    Unbalanced,
    /// Any position that is not already lost. Networks are trained on these.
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
    engine: Engine,
}

impl Openings {
    pub fn new(start: Position, seed: u64, balance: Balance) -> Self {
        Self::from_each(vec![start], seed, balance)
    }

    /// The openings begin from each of `starts` in rotation. `starts` must not be empty.
    pub fn from_each(starts: Vec<Position>, seed: u64, balance: Balance) -> Self {
        let mut engine = Engine::new();
        // A small hash table is quick to clear. If this fails, the default size still works.
        let _ = engine.set_hash(1);
        Self { starts, seed, balance, engine }
    }

    /// The opening with this index. It depends only on the start, the seed, the balance and the build.
    pub fn opening(&mut self, index: u64) -> Game {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index);
        self.engine.clear();
        let start = self.starts[(index % self.starts.len() as u64) as usize];
        let nodes = if self.balance == Balance::Varied { SELF_PLAY_EVAL_NODES } else { MATCH_EVAL_NODES };
        let limits = Limits::with_soft_nodes(nodes);
        let wanted = self.balance.centipawns();
        let (mut nearest, mut least_miss) = (Game::new(start), i32::MAX);
        for _ in 0..MAX_TRIES {
            let Some(game) = random_game(start, &mut random) else { continue };
            let answer = self.engine.search_silently(&game, &limits);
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

/// Plays random moves. Returns `None` if they end the game.
fn random_game(start: Position, random: &mut impl Rng) -> Option<Game> {
    let plies =
        if start.variant().family() == Family::Ancient { SHATRANJ_FAMILY_PLIES } else { CHESS_FAMILY_PLIES };
    let mut game = Game::new(start);
    for _ in 0..random.random_range(plies) {
        let mut steps = Vec::new();
        while let Some(&step) = next_steps(game.position(), &steps)?.choose(random) {
            steps.push(step);
        }
        game.play(&Turn::new(&steps)?).ok()?;
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}

/// The steps that can follow `made`. Steps that give up a king's leap are avoided where possible, so that
/// openings keep the rule that sets those games apart.
fn next_steps(position: &Position, made: &[Step]) -> Option<Vec<Step>> {
    let steps = position.next_steps(made).ok()?;
    let leaps = |position: &Position| Color::ALL.map(|color| position.has_leap(color));
    if leaps(position) == [false; 2] {
        return Some(steps);
    }
    let keeps_leaps =
        |&step: &Step| position.play(&step.into()).is_ok_and(|next| leaps(&next) == leaps(position));
    let keeping_leaps: Vec<Step> = steps.iter().copied().filter(keeps_leaps).collect();
    Some(if keeping_leaps.is_empty() { steps } else { keeping_leaps })
}
