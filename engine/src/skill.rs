//! Skill levels: a shallower MultiPV search, with random noise added to the score of each line.

use dilaram_eval::PieceValues;
use dilaram_movegen::internal::{PositionExt, VariantExt};
use dilaram_movegen::{Game, Position};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Limits, Report, Score, platform};

struct Level {
    /// The soft node limit.
    nodes: u64,
    /// Up to this many centipawns are added to each line's score.
    noise: i64,
}

/// Fitted so that in shatranj the levels are evenly spaced in strength: see docs/performance.md.
const LEVELS: [Level; Limits::FULL_SKILL as usize] = [
    Level { nodes: 1, noise: 800 },
    Level { nodes: 1, noise: 570 },
    Level { nodes: 1, noise: 410 },
    Level { nodes: 1, noise: 297 },
    Level { nodes: 250, noise: 224 },
    Level { nodes: 390, noise: 174 },
    Level { nodes: 560, noise: 135 },
    Level { nodes: 760, noise: 106 },
    Level { nodes: 1_000, noise: 85 },
    Level { nodes: 1_260, noise: 70 },
    Level { nodes: 1_600, noise: 57 },
    Level { nodes: 2_050, noise: 47 },
    Level { nodes: 2_600, noise: 39 },
    Level { nodes: 3_250, noise: 33 },
    Level { nodes: 4_100, noise: 28 },
    Level { nodes: 5_200, noise: 23 },
    Level { nodes: 6_500, noise: 19 },
    Level { nodes: 8_400, noise: 14 },
    Level { nodes: 11_000, noise: 10 },
    Level { nodes: 14_000, noise: 7 },
];
/// From this level up, elementary wins are searched for this many nodes and played without noise.
const ELEMENTARY_WIN_LEVEL: usize = 3;
const ELEMENTARY_WIN_NODES: u64 = 100_000;
/// A forced result that the search has seen outweighs any noise.
const DECISIVE: i64 = 1 << 40;
const PER_MOVE_TO_WIN: i64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Skill {
    level: usize,
    seed: u64,
}

impl Skill {
    pub fn of(limits: &Limits) -> Option<Self> {
        let seed = || limits.skill_seed.unwrap_or_else(platform::random_seed);
        (limits.skill < Limits::FULL_SKILL).then(|| Self { level: limits.skill.into(), seed: seed() })
    }

    /// The limits for this level: a soft node limit, and one more MultiPV line for each level below full
    /// skill.
    pub fn restrict(self, limits: &Limits, position: &Position) -> Limits {
        let (nodes, lines) = match self.is_elementary_win(position) {
            true => (ELEMENTARY_WIN_NODES, 1),
            false => (LEVELS[self.level].nodes, 1 + LEVELS.len() - self.level),
        };
        Limits {
            soft_nodes: Some(limits.soft_nodes.map_or(nodes, |asked| asked.min(nodes))),
            lines: limits.lines.max(lines),
            ..limits.clone()
        }
    }

    /// Whether this level plays without mistakes here, because it is ahead in an elementary ending. The opponent
    /// then has a bare king, or where baring wins, a king and one piece.
    fn is_elementary_win(self, position: &Position) -> bool {
        let (board, values) = (position.board(), PieceValues::handcrafted(position.variant()));
        let material =
            |color| board.color(color).into_iter().map(|at| values.of(board.piece_on(at))).sum::<i32>();
        self.level >= ELEMENTARY_WIN_LEVEL
            && board.color(!board.side()).len() <= 1 + u32::from(position.variant().settings().baring_loses())
            && material(board.side()) > material(!board.side())
    }

    /// Brings the line to be played to the front.
    pub fn choose(self, game: &Game, lines: &mut [Report]) {
        if self.is_elementary_win(game.position()) {
            return;
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(game.position().board().key().wrapping_add(game.turns().len() as u64));
        let noise = LEVELS[self.level].noise;
        let chosen = (0..lines.len()).max_by_key(|&index| {
            let worth = match lines[index].score {
                Score::Centipawns(centipawns) => centipawns.into(),
                Score::Mate(moves) => {
                    i64::from(moves.signum()) * DECISIVE - i64::from(moves) * PER_MOVE_TO_WIN
                }
            };
            worth + random.random_range(0..noise)
        });
        chosen.into_iter().for_each(|index| lines[..=index].rotate_right(1));
    }
}
