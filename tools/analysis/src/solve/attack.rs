//! A stipulation to win. The effort goes on a win, the published keys, a faster win, then other keys.

use dilaram_engine::internal::prove::{Prover, Verdict, Win};
use dilaram_movegen::Turn;

use super::inquiry::{Inquiry, is_won};
use super::{Effort, Grade, Problem};

/// The fractions of the effort by which each task ends, where a later one needs the rest.
const CONFIRMING_DEADLINE: f64 = 0.9;
/// For the search for a faster win, and for the choice of the key that is shown.
const DEADLINES: [f64; 2] = [0.9, 1.0];
const DEADLINES_BEFORE_COOKS: [f64; 2] = [0.4, 0.5];

pub struct Attack {
    pub verdict: Verdict,
    pub is_shortest: bool,
    /// What became of each published key that the win in `verdict` does not begin with.
    pub published: Vec<(Turn, Verdict)>,
    /// What became of all the other keys, if the win in `verdict` begins with one that is to be avoided.
    pub unavoided: Option<Verdict>,
    pub cooks: Vec<Win>,
    /// If cooks were looked for: the length that they were given, and whether there are proved to be no more.
    pub cook_search: Option<(u32, bool)>,
}

impl Attack {
    pub fn of(problem: &Problem, inquiry: &mut Inquiry, effort: &Effort) -> Self {
        let Inquiry { prover, budget, aim } = inquiry;
        let wants_cooks = effort.cooks && aim.attacker == problem.position.side_to_move();
        let limit = problem.moves_after(0);
        let mut verdict = prover.find(&[], limit);
        let (mut is_shortest, mut unavoided, mut cook_search) = (false, None, None);
        let (mut published, mut cooks) = (Vec::new(), Vec::new());

        if let Verdict::Won(win) = &mut verdict {
            budget.allow_until(CONFIRMING_DEADLINE);
            published = confirm(prover, &problem.keys, win, limit);

            let [shortening, choosing] = if wants_cooks { DEADLINES_BEFORE_COOKS } else { DEADLINES };
            budget.allow_until(shortening);
            is_shortest = if effort.shorten { prover.shorten(win) } else { win.moves() == 1 };
            let (fastest, length) = (win.moves(), problem.moves.unwrap_or(win.moves()));

            budget.allow_until(choosing);
            let mut intended = None;
            if problem.keys.is_empty() && problem.avoided.contains(win.key()) {
                // The grade hangs on this.
                budget.allow_until(1.0);
                match prover.find_avoiding(&problem.avoided, length) {
                    Verdict::Won(other) => intended = Some(other),
                    failure => unavoided = Some(failure),
                }
            } else if !problem.keys.contains(win.key()) {
                intended = published.iter().find_map(|(_, verdict)| as_fast(prover, verdict, fastest));
            }
            cooks.extend(intended.map(|intended| std::mem::replace(win, intended)));
            is_shortest &= win.moves() == fastest;
            published.retain(|(key, _)| key != win.key());

            budget.allow_until(1.0);
            if wants_cooks {
                let (mut others, is_complete) = prover.other_keys(win.key(), length);
                others.retain(|other| cooks.iter().all(|cook| cook.key().first() != other.key().first()));
                cooks.extend(others);
                cook_search = Some((prover.reach(length), is_complete));
            }
            cooks.retain(|cook| !problem.keys.contains(cook.key()));
        }
        Self { verdict, is_shortest, published, unavoided, cooks, cook_search }
    }

    pub fn grade(&self, problem: &Problem) -> Grade {
        let Verdict::Won(win) = &self.verdict else { return Grade::Failed };
        let has = |won| self.published.iter().any(|(_, verdict)| is_won(verdict) == won);
        let is_outrun = !problem.keys.is_empty() && !problem.keys.contains(win.key());
        if has(Some(false)) || self.unavoided.is_some() {
            Grade::Failed
        } else if has(None) {
            Grade::Unconfirmed
        } else if is_outrun || !self.cooks.is_empty() {
            Grade::Cooked
        } else {
            Grade::Passed
        }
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
