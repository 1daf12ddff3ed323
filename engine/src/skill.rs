//! Weaker play: a shallower search, and a choice among its best lines that is blurred by chance.

use dilaram_movegen::Game;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Limits, Report, Score, platform};

const LEVELS_PER_PLY: u32 = 2;
const FEWEST_LINES: usize = 3;
/// The blur, in centipawns, is this times the square of the levels below full skill.
const BLUR: i64 = 2;
/// A forced result that the search has seen outweighs any blur.
const DECISIVE: i64 = 1 << 40;
const PER_MOVE_TO_WIN: i64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Handicap {
    level: u8,
    seed: u64,
}

impl Handicap {
    pub fn of(limits: &Limits) -> Option<Self> {
        let seed = || limits.skill_seed.unwrap_or_else(platform::random_seed);
        (limits.skill < Limits::FULL_SKILL).then(|| Self { level: limits.skill, seed: seed() })
    }

    fn shortfall(self) -> u8 {
        Limits::FULL_SKILL - self.level
    }

    pub fn restrict(self, limits: &Limits) -> Limits {
        let depth = 1 + u32::from(self.level) / LEVELS_PER_PLY;
        Limits {
            depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
            lines: limits.lines.max(FEWEST_LINES + usize::from(self.shortfall())),
            ..limits.clone()
        }
    }

    /// Brings the line to be played to the front.
    pub fn choose(self, game: &Game, lines: &mut [Report]) {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(game.position().board().key().wrapping_add(game.turns().len() as u64));
        let blur = BLUR * i64::from(self.shortfall()).pow(2);
        let chosen = (0..lines.len()).max_by_key(|&index| {
            let worth = match lines[index].score {
                Score::Centipawns(centipawns) => centipawns.into(),
                Score::Mate(moves) => {
                    i64::from(moves.signum()) * DECISIVE - i64::from(moves) * PER_MOVE_TO_WIN
                }
            };
            worth + random.random_range(0..blur)
        });
        chosen.into_iter().for_each(|index| lines[..=index].rotate_right(1));
    }
}
