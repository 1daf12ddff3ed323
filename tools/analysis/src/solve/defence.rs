//! A stipulation to draw: which first turns leave the other side no win.

use dilaram_engine::internal::prove::Verdict;
use dilaram_movegen::{Game, Turn};

use super::inquiry::{Inquiry, is_won};
use super::{Grade, Problem};

/// Each turn has these shares of its part of the effort, one after another, so that a hard one does not
/// keep an easy one waiting.
const ROUNDS: [f64; 4] = [1.0 / 4096.0, 1.0 / 256.0, 1.0 / 16.0, 1.0];
/// Transchess can have millions.
const MOST_TURNS: usize = 2000;

pub struct Defence {
    /// The other side's prospects after each first turn, the published keys first.
    pub turns: Vec<(Turn, Verdict)>,
    /// Its prospects whatever is played.
    pub verdict: Verdict,
    pub is_shortest: bool,
}

impl Defence {
    /// Unless it `wants_all` the turns, it stops when the grade is known.
    pub fn of(problem: &Problem, inquiry: &mut Inquiry, wants_all: bool) -> Self {
        let others = problem.position.turns().filter(|turn| !problem.keys.contains(turn)).take(MOST_TURNS);
        let turns =
            problem.keys.iter().cloned().chain(others).filter(|_| problem.position.outcome().is_none());
        let turns = turns.map(|turn| (turn, Verdict::Unknown(0))).collect();
        let mut defence = Self { turns, verdict: Verdict::Unknown(0), is_shortest: false };
        for share in ROUNDS {
            for index in 0..defence.turns.len() {
                let is_needed = wants_all || index < problem.keys.len() || defence.key(problem).is_none();
                let open = defence.turns[index..].iter().filter(|(_, it)| is_won(it).is_none()).count();
                let (turn, verdict) = &mut defence.turns[index];
                if is_needed && is_won(verdict).is_none() {
                    let next = problem.position.play(turn).expect("the turns are legal");
                    *verdict = inquiry.judge(&Game::new(next), problem.moves_after(1), share / open as f64);
                }
            }
        }
        let holding = defence.holding().next().map(|(_, verdict)| verdict.clone());
        defence.verdict = holding
            .unwrap_or_else(|| inquiry.judge(&Game::new(problem.position), problem.moves_after(0), 1.0));
        if let Verdict::Won(win) = &mut defence.verdict {
            defence.is_shortest = inquiry.shorten(&Game::new(problem.position), win, 1.0);
        }
        defence
    }

    pub fn holding(&self) -> impl Iterator<Item = &(Turn, Verdict)> {
        self.turns.iter().filter(|(_, verdict)| is_won(verdict) == Some(false))
    }

    pub fn key(&self, problem: &Problem) -> Option<&Turn> {
        self.holding().map(|(turn, _)| turn).find(|turn| !problem.avoided.contains(turn))
    }

    /// The other turns that are known to hold, and were not published.
    pub fn cooks(&self, problem: &Problem) -> Vec<&Turn> {
        let is_cook = |turn: &&Turn| Some(*turn) != self.key(problem) && !problem.keys.contains(turn);
        self.holding().map(|(turn, _)| turn).filter(is_cook).collect()
    }

    pub fn published(&self, problem: &Problem) -> &[(Turn, Verdict)] {
        &self.turns[..problem.keys.len().min(self.turns.len())]
    }

    /// Whether every first turn has been judged.
    pub fn is_complete(&self) -> bool {
        self.turns.len() < MOST_TURNS && self.turns.iter().all(|(_, verdict)| is_won(verdict).is_some())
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
