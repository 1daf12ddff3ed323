//! Solves a stipulation to draw, by finding the first moves that leave the other side no win.

use dilaram_engine::internal::prove::Verdict;
use dilaram_movegen::{Game, Turn};

use super::session::{Session, is_won};
use super::{Grade, Problem};

/// The moves are tried in rounds with these growing shares of the budget, so that a hard move does not keep
/// an easy one waiting.
const ROUNDS: [f64; 4] = [1.0 / 4096.0, 1.0 / 256.0, 1.0 / 16.0, 1.0];
/// Only this many first moves are tried. A Transchess position can have millions.
const MAX_MOVES: usize = 2000;

pub struct DrawResult {
    /// Whether the other side wins after each first move. The published keys come first.
    pub turns: Vec<(Turn, Verdict)>,
    /// Whether the other side wins against every first move.
    pub verdict: Verdict,
    pub is_shortest: bool,
}

impl DrawResult {
    /// Stops as soon as the grade is known, unless `wants_all` asks for a verdict on every move.
    pub fn of(problem: &Problem, session: &mut Session, wants_all: bool) -> Self {
        let others = problem.position.turns().filter(|turn| !problem.keys.contains(turn)).take(MAX_MOVES);
        let turns =
            problem.keys.iter().cloned().chain(others).filter(|_| problem.position.outcome().is_none());
        let turns = turns.map(|turn| (turn, Verdict::Unknown(0))).collect();
        let mut result = Self { turns, verdict: Verdict::Unknown(0), is_shortest: false };
        for share in ROUNDS {
            for index in 0..result.turns.len() {
                let is_needed = wants_all || index < problem.keys.len() || result.key(problem).is_none();
                let open = result.turns[index..].iter().filter(|(_, it)| is_won(it).is_none()).count();
                let (turn, verdict) = &mut result.turns[index];
                if is_needed && is_won(verdict).is_none() {
                    let next = problem.position.play(turn).expect("the turns are legal");
                    *verdict =
                        session.find_win(&Game::new(next), problem.moves_after(1), share / open as f64);
                }
            }
        }
        let drawing = result.drawing().next().map(|(_, verdict)| verdict.clone());
        result.verdict = drawing
            .unwrap_or_else(|| session.find_win(&Game::new(problem.position), problem.moves_after(0), 1.0));
        if let Verdict::Won(win) = &mut result.verdict {
            result.is_shortest = session.shorten(&Game::new(problem.position), win, 1.0);
        }
        result
    }

    pub fn drawing(&self) -> impl Iterator<Item = &(Turn, Verdict)> {
        self.turns.iter().filter(|(_, verdict)| is_won(verdict) == Some(false))
    }

    pub fn key(&self, problem: &Problem) -> Option<&Turn> {
        self.drawing().map(|(turn, _)| turn).find(|turn| !problem.avoided.contains(turn))
    }

    /// The unpublished moves, other than the key, that are proved to draw.
    pub fn cooks(&self, problem: &Problem) -> Vec<&Turn> {
        let is_cook = |turn: &&Turn| Some(*turn) != self.key(problem) && !problem.keys.contains(turn);
        self.drawing().map(|(turn, _)| turn).filter(is_cook).collect()
    }

    pub fn published(&self, problem: &Problem) -> &[(Turn, Verdict)] {
        &self.turns[..problem.keys.len().min(self.turns.len())]
    }

    pub fn has_unchecked_cooks(&self, problem: &Problem) -> bool {
        self.key(problem).is_some() && self.cooks(problem).is_empty() && !self.is_complete()
    }

    /// Whether every first move is proved to draw or to lose.
    pub fn is_complete(&self) -> bool {
        self.turns.len() < MAX_MOVES && self.turns.iter().all(|(_, verdict)| is_won(verdict).is_some())
    }

    pub fn grade(&self, problem: &Problem) -> Grade {
        let has = |won| self.published(problem).iter().any(|(_, verdict)| is_won(verdict) == won);
        if self.key(problem).is_none() || has(Some(true)) {
            Grade::Failed
        } else if has(None) {
            Grade::Unconfirmed
        } else if self.cooks(problem).is_empty() {
            Grade::Passed
        } else {
            Grade::Cooked
        }
    }
}
