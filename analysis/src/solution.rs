//! Solves and grades a problem. Its time goes on a win, the published keys, a faster win, then other keys.

use std::cell::Cell;
use std::time::{Duration, Instant};

use dilaram_engine::prove::{Prover, Verdict, Win};
use dilaram_movegen::{Game, Turn};

use crate::Problem;

/// What to do for each problem, and what it may cost.
pub struct Effort {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub megabytes: usize,
    pub shorten: bool,
    pub cooks: bool,
}

/// The fractions of the effort by which each task ends, where a later one needs the rest.
const CONFIRMING_DEADLINE: f64 = 0.9;
/// For the search for a faster win, and for the choice of the key that is shown.
const DEADLINES: [f64; 2] = [0.9, 1.0];
const DEADLINES_BEFORE_COOKS: [f64; 2] = [0.4, 0.5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Passed,
    /// It passes, but a key that was not meant wins too.
    Cooked,
    /// A published key is neither proved nor refuted.
    Unconfirmed,
    Failed,
}

/// All that was found out about a problem.
pub struct Solution {
    pub problem: Problem,
    pub verdict: Verdict,
    pub is_shortest: bool,
    /// What became of each published key that the win in `verdict` does not begin with.
    pub published: Vec<(Turn, Verdict)>,
    /// What became of all the other keys, if the win in `verdict` begins with one that is to be avoided.
    pub unavoided: Option<Verdict>,
    pub cooks: Vec<Win>,
    /// If cooks were looked for: the length that they were given, and whether there are proved to be no more.
    pub cook_search: Option<(u32, bool)>,
    pub nodes: u64,
    pub time: Duration,
}

impl Solution {
    pub fn of(problem: Problem, effort: &Effort) -> Self {
        let (started, deadline) = (Instant::now(), Cell::new(1.0));
        let should_stop = |nodes: u64| {
            effort.time.is_some_and(|time| started.elapsed().div_duration_f64(time) >= deadline.get())
                || effort.nodes.is_some_and(|most| nodes as f64 / most as f64 >= deadline.get())
        };
        let game = Game::new(problem.position);
        let mut prover = Prover::new(&game, effort.megabytes, &should_stop);
        let limit = problem.moves.unwrap_or(Prover::MAX_MOVES);
        let mut verdict = prover.find(&[], limit);
        let (mut is_shortest, mut unavoided, mut cook_search) = (false, None, None);
        let (mut published, mut cooks) = (Vec::new(), Vec::new());

        if let Verdict::Won(win) = &mut verdict {
            deadline.set(CONFIRMING_DEADLINE);
            published = confirm(&mut prover, &problem.keys, win, limit);

            let [shortening, choosing] = if effort.cooks { DEADLINES_BEFORE_COOKS } else { DEADLINES };
            deadline.set(shortening);
            is_shortest = if effort.shorten { prover.shorten(win) } else { win.moves() == 1 };
            let (fastest, length) = (win.moves(), problem.moves.unwrap_or(win.moves()));

            deadline.set(choosing);
            let mut intended = None;
            if problem.keys.is_empty() && problem.avoided.contains(win.key()) {
                // The grade hangs on this.
                deadline.set(1.0);
                match prover.find_avoiding(&problem.avoided, length) {
                    Verdict::Won(other) => intended = Some(other),
                    failure => unavoided = Some(failure),
                }
            } else if !problem.keys.contains(win.key()) {
                intended = published.iter().find_map(|(_, verdict)| as_fast(&mut prover, verdict, fastest));
            }
            cooks.extend(intended.map(|intended| std::mem::replace(win, intended)));
            is_shortest &= win.moves() == fastest;
            published.retain(|(key, _)| key != win.key());

            deadline.set(1.0);
            if effort.cooks {
                let (mut others, is_complete) = prover.other_keys(win.key(), length);
                others.retain(|other| cooks.iter().all(|cook| cook.key().first() != other.key().first()));
                cooks.extend(others);
                cook_search = Some((prover.reach(length), is_complete));
            }
            cooks.retain(|cook| !problem.keys.contains(cook.key()));
        }
        let (nodes, time) = (prover.nodes(), started.elapsed());
        Self { problem, verdict, is_shortest, published, unavoided, cooks, cook_search, nodes, time }
    }

    /// The published keys that are also to be avoided.
    pub fn contradictions(&self) -> impl Iterator<Item = &Turn> {
        self.problem.keys.iter().filter(|key| self.problem.avoided.contains(key))
    }

    pub fn grade(&self) -> Grade {
        let Verdict::Won(win) = &self.verdict else { return Grade::Failed };
        let has = |test: fn(&Verdict) -> bool| self.published.iter().any(|(_, verdict)| test(verdict));
        let is_refuted = has(|verdict| matches!(verdict, Verdict::NeverWon | Verdict::NotWonWithin(_)));
        let is_outrun = !self.problem.keys.is_empty() && !self.problem.keys.contains(win.key());
        if is_refuted || self.unavoided.is_some() || self.contradictions().next().is_some() {
            Grade::Failed
        } else if has(|verdict| matches!(verdict, Verdict::Unknown(_))) {
            Grade::Unconfirmed
        } else if is_outrun || !self.cooks.is_empty() {
            Grade::Cooked
        } else {
            Grade::Passed
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.grade(), Grade::Passed | Grade::Cooked)
    }
}

/// Tries each of `keys` within `limit`. `known` is a win that need not be proved again.
fn confirm(prover: &mut Prover, keys: &[Turn], known: &Win, limit: u32) -> Vec<(Turn, Verdict)> {
    let mut verdict = |key: &Turn| {
        if key == known.key() {
            Verdict::Won(known.clone())
        } else {
            prover.find(std::slice::from_ref(key), limit)
        }
    };
    keys.iter().map(|key| (key.clone(), verdict(key))).collect()
}

/// A win within `moves` by the key of a win that is proved already.
fn as_fast(prover: &mut Prover, proved: &Verdict, moves: u32) -> Option<Win> {
    let Verdict::Won(win) = proved else { return None };
    if win.moves() <= moves {
        return Some(win.clone());
    }
    match prover.find(std::slice::from_ref(win.key()), moves) {
        Verdict::Won(faster) => Some(faster),
        _ => None,
    }
}
