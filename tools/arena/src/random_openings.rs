//! Random openings, for matches and self-play.

use std::ops::RangeInclusive;

use dilaram_engine::{Engine, Limits, Report, Score};
use dilaram_movegen::{Color, Family, Game, Position, Step, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Games of the shatranj family develop slowly, so they need more plies to reach varied positions.
const SHATRANJ_FAMILY_PLIES: RangeInclusive<usize> = 10..=15;
const CHESS_FAMILY_PLIES: RangeInclusive<usize> = 6..=9;
const MATCH_EVAL_NODES: u64 = 3000;
/// Self-play only has to avoid lost openings, and a longer search could cost more than the game itself.
const SELF_PLAY_EVAL_NODES: u64 = 30;
const BALANCED_CENTIPAWNS: RangeInclusive<u32> = 0..=35;
const VARIED_CENTIPAWNS: RangeInclusive<u32> = 0..=200;
/// The leader's chance of a win less that of a loss. Centipawns would not do: 100 of them leave a game of Transchess
/// open, and all but decide one of shatranj.
const UNBALANCED_THOUSANDTHS: RangeInclusive<u32> = 360..=640;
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
    /// How far the lead in `line` is from the wanted one, unless the game is decided.
    fn miss(self, line: &Report) -> Option<u32> {
        let Score::Centipawns(centipawns) = line.score else { return None };
        let [win, _, loss] = line.chances;
        let (lead, wanted) = match self {
            Self::Balanced => (centipawns.unsigned_abs(), BALANCED_CENTIPAWNS),
            Self::Unbalanced => (win.abs_diff(loss), UNBALANCED_THOUSANDTHS),
            Self::Varied => (centipawns.unsigned_abs(), VARIED_CENTIPAWNS),
        };
        Some(lead.abs_diff(lead.clamp(*wanted.start(), *wanted.end())))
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
        let (mut nearest, mut least_miss) = (Game::new(start), u32::MAX);
        for _ in 0..MAX_TRIES {
            let Some(game) = random_game(start, &mut random) else { continue };
            let answer = self.engine.search_silently(&game, &limits);
            let Some(miss) = answer.lines.first().and_then(|line| self.balance.miss(line)) else { continue };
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

#[cfg(test)]
mod tests {
    use dilaram_movegen::Variant;

    use super::*;

    #[test]
    fn a_deeper_search_finds_unbalanced_openings_neither_level_nor_decided() {
        const COUNT: u32 = 8;
        for variant in [Variant::Shatranj, Variant::Overload] {
            let (mut openings, mut judge) =
                (Openings::new(Position::start(variant), 1, Balance::Unbalanced), Engine::new());
            let lead = |index: u32| {
                let answer =
                    judge.search_silently(&openings.opening(index.into()), &Limits::with_soft_nodes(20_000));
                answer.lines[0].chances[0].abs_diff(answer.lines[0].chances[2])
            };
            let mean = (0..COUNT).map(lead).sum::<u32>() / COUNT;
            assert!((300..700).contains(&mean), "{variant}: {mean}");
        }
    }
}
