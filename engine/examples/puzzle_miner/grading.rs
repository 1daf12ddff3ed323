//! Measures how hard and how interesting a puzzle is, from what its solution asks of the solver.

use dilaram_engine::{Engine, Limits, Score};
use dilaram_movegen::{Game, Reason};

use crate::Fallible;

/// The grades, each with the least difficulty that it takes.
pub const GRADES: [(&str, u32); 3] = [("easy", 0), ("medium", 4), ("hard", 6)];
const ALTERNATIVE_NODES: u64 = 2_000;
/// The solution is needed if the next best move leads by less than this many centipawns.
const CLEAR_LEAD: i32 = 300;
/// That counts for as much as this many themes.
const INTEREST_IF_NEEDED: u32 = 3;

pub struct Traits {
    moves: u32,
    /// The solver's moves that neither check nor change the material.
    quiet_moves: u32,
    /// The solver's moves that take nothing, and whose piece the defence takes at once.
    sacrifices: u32,
    /// The solver's moves that have a co-chess effect.
    effects: u32,
    /// Those of them that must be foreseen, because they come before the last move.
    early_effects: u32,
    /// Whether a search of one ply plays the key.
    is_obvious: bool,
    /// Whether the other first moves give no clear lead.
    is_needed: bool,
    pub ending: Reason,
}

impl Traits {
    pub fn of(engine: &mut Engine, solution: &Game) -> Fallible<Self> {
        let (positions, turns) = (solution.positions(), solution.turns());
        let ending = solution.outcome().ok_or("a solution does not end the game")?.reason;
        let count =
            |has: &dyn Fn(usize) -> bool| (0..turns.len()).step_by(2).filter(|&ply| has(ply)).count() as u32;
        let is_taken = |ply: usize| {
            turns.get(ply + 1).is_some_and(|reply| reply.first().to() == turns[ply].first().to())
        };
        let has_effect =
            |ply: usize| positions[ply].play_with_effects(&turns[ply]).is_ok_and(|(_, all)| !all.is_empty());

        let (start, mut limits) = (Game::new(positions[0]), Limits::default());
        engine.clear();
        limits.depth = Some(1);
        let is_obvious = engine.search_silently(&start, &limits).best.as_ref() == turns.first();
        (limits.depth, limits.nodes, limits.lines) = (None, Some(ALTERNATIVE_NODES), 2);
        let lines = engine.search_silently(&start, &limits).lines;
        let alternative = lines.iter().find(|line| line.turns[0].first() != turns[0].first());
        Ok(Self {
            moves: count(&|_| true),
            quiet_moves: count(&|ply| {
                !positions[ply].is_noisy(&turns[ply]) && !positions[ply + 1].in_check()
            }),
            sacrifices: count(&|ply| is_taken(ply) && !positions[ply].is_capture(&turns[ply])),
            effects: count(&has_effect),
            early_effects: count(&|ply| ply + 1 < turns.len() && has_effect(ply)),
            is_obvious,
            is_needed: alternative
                .is_some_and(|line| matches!(line.score, Score::Centipawns(..CLEAR_LEAD) | Score::Mate(..0))),
            ending,
        })
    }

    pub fn difficulty(&self) -> u32 {
        self.moves + 2 * self.quiet_moves + self.sacrifices + self.early_effects + u32::from(!self.is_obvious)
    }

    /// An index into `GRADES`.
    pub fn grade(&self) -> usize {
        GRADES.iter().rposition(|&(_, least)| self.difficulty() >= least).unwrap_or(0)
    }

    pub fn interest(&self) -> u32 {
        let themes =
            [self.sacrifices > 0, self.effects > 0, self.quiet_moves > 0, !self.is_obvious, self.moves > 2];
        INTEREST_IF_NEEDED * u32::from(self.is_needed) + themes.into_iter().map(u32::from).sum::<u32>()
    }
}
