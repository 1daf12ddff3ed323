//! Follows up a proved win: confirms the published keys, looks for a faster win, then looks for cooks.

use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::{Game, Turn};

use super::cooks::other_keys;
use super::session::{Session, is_won};
use super::{Effort, Grade, Problem};

// Each of these is the fraction of the stage by which a search ends, so that later ones get the rest.
/// For confirming the published keys.
const CONFIRMING_DEADLINE: f64 = 0.9;
/// For finding a faster win, and for choosing the key that is shown.
const DEADLINES: [f64; 2] = [0.9, 1.0];
const DEADLINES_BEFORE_COOKS: [f64; 2] = [0.3, 0.4];

/// The result for any stipulation but a draw.
pub struct WinResult {
    pub verdict: Verdict,
    pub is_shortest: bool,
    /// The verdict for each published key other than the one that the win in `verdict` begins with.
    pub published: Vec<(Turn, Verdict)>,
    /// If the win in `verdict` begins with a move that `am` names: the verdict for all the other moves.
    pub without_avoided: Option<Verdict>,
    pub cooks: Vec<Win>,
    /// If cooks were looked for: the length that they were allowed, and whether all of them were found.
    pub cook_search: Option<(u32, bool)>,
}

impl WinResult {
    /// `verdict` is the result of the first search for any win.
    pub fn of(problem: &Problem, mut verdict: Verdict, session: &mut Session, effort: &Effort) -> Self {
        let (budget, wants_cooks) = (session.budget(), effort.cooks && problem.is_attacker_to_move());
        let (mut is_shortest, mut without_avoided, mut cook_search) = (false, None, None);
        let (mut published, mut cooks) = (Vec::new(), Vec::new());

        if let Verdict::Won(win) = &mut verdict {
            session.move_to(&Game::new(problem.position));
            budget.allow_until(CONFIRMING_DEADLINE);
            published = confirm(session, &problem.keys, win, problem.moves_after(0));

            let [shortening, choosing] = if wants_cooks { DEADLINES_BEFORE_COOKS } else { DEADLINES };
            budget.allow_until(shortening);
            is_shortest =
                if effort.shorten { session.run(|prover| prover.shorten(win)) } else { win.moves() == 1 };
            let fastest = win.moves();

            budget.allow_until(choosing);
            let mut intended = None;
            if problem.keys.is_empty() && problem.avoided.contains(win.key()) {
                // The grade depends on this search, so it may use the whole stage.
                budget.allow_until(1.0);
                match session
                    .run(|prover| prover.find_avoiding(&problem.avoided, problem.moves.unwrap_or(fastest)))
                {
                    Verdict::Won(other) => intended = Some(other),
                    failure => without_avoided = Some(failure),
                }
            } else if !problem.keys.contains(win.key()) {
                intended = published.iter().find_map(|(_, verdict)| as_fast(session, verdict, fastest));
            }
            cooks.extend(intended.map(|intended| std::mem::replace(win, intended)));
            is_shortest &= win.moves() == fastest;
            published.retain(|(key, _)| key != win.key());
            // The published key may have proved faster than the first one found, which is then no cook.
            let length = problem.moves.unwrap_or(win.moves());
            cooks.retain(|cook| cook.moves() <= length);

            budget.allow_until(1.0);
            if wants_cooks {
                let length = session.run(|prover| prover.clamp_moves(length));
                let (mut others, is_complete) = other_keys(problem, session, effort, win.key(), length);
                others.retain(|other| cooks.iter().all(|cook| cook.key() != other.key()));
                cooks.extend(others);
                cook_search = Some((length, is_complete));
            }
            cooks.retain(|cook| !problem.keys.contains(cook.key()));
        }
        Self { verdict, is_shortest, published, without_avoided, cooks, cook_search }
    }

    pub fn grade(&self, problem: &Problem) -> Grade {
        let Verdict::Won(win) = &self.verdict else { return Grade::Failed };
        let has = |won| self.published.iter().any(|(_, verdict)| is_won(verdict) == won);
        if has(Some(false)) || self.without_avoided.is_some() {
            Grade::Failed
        } else if has(None) {
            Grade::Unconfirmed
        } else if self.has_cook(problem, win) {
            Grade::Cooked
        } else {
            Grade::Passed
        }
    }

    pub fn has_unchecked_cooks(&self, problem: &Problem) -> bool {
        let Verdict::Won(win) = &self.verdict else { return false };
        let is_complete = self.cook_search.is_some_and(|(_, is_complete)| is_complete);
        problem.is_attacker_to_move() && !is_complete && !self.has_cook(problem, win)
    }

    /// The main win is itself a cook if it is faster than any by a published key.
    fn has_cook(&self, problem: &Problem, win: &Win) -> bool {
        !self.cooks.is_empty() || !problem.keys.is_empty() && !problem.keys.contains(win.key())
    }
}

/// Looks for a win within `limit` by each of `keys`. `known` is a win that need not be proved again.
fn confirm(session: &mut Session, keys: &[Turn], known: &Win, limit: u32) -> Vec<(Turn, Verdict)> {
    let mut verdict = |key: &Turn| {
        if key == known.key() {
            Verdict::Won(known.clone())
        } else {
            session.run(|prover| prover.find(std::slice::from_ref(key), limit))
        }
    };
    keys.iter().map(|key| (key.clone(), verdict(key))).collect()
}

/// Looks for a win within `moves` that has the same key as the win in `proved`.
fn as_fast(session: &mut Session, proved: &Verdict, moves: u32) -> Option<Win> {
    let Verdict::Won(win) = proved else { return None };
    if win.moves() <= moves {
        return Some(win.clone());
    }
    match session.run(|prover| prover.find(std::slice::from_ref(win.key()), moves)) {
        Verdict::Won(faster) => Some(faster),
        _ => None,
    }
}
