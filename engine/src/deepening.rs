//! Iterative deepening with aspiration windows: what each thread of a search runs.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dilaram_movegen::internal::Job;
use dilaram_movegen::{Game, Step, Turn};

use crate::params::{ASPIRATION_MIN_DEPTH, PIONEER_MIN_DEPTH};
use crate::platform::Instant;
use crate::score::{self, INFINITE, WIN};
use crate::search::{RootMove, RootSearch, Window};
use crate::time::Progress;
use crate::worker::{Shared, Worker};
use crate::{Bound, Limits, Report, Score};

/// Until then only finished depths are reported, to spare the host.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(2);
/// On the clock, a forced result is played once it has held this many plies beyond its own length.
const DECISIVE_EXTRA_DEPTH: i32 = 12;
/// On the clock, the only legal move is searched this deeply, for a score and a reply to ponder on.
const FORCED_MOVE_DEPTH: i32 = 6;
/// A score's fall is counted from the mean of the last search's and of its own this many depths before.
const FALL_DEPTHS: usize = 3;

/// How a helper thread searches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Deeper and wider than the main thread, so that less of their work is the same.
    Pioneer,
    /// As the main thread does.
    Twin,
}

impl Role {
    /// So half of all threads are pioneers.
    pub const IN_TURN: [Self; 2] = [Self::Pioneer, Self::Twin];

    fn depth_after(self, finished: i32, main_depth: i32) -> Option<i32> {
        let (next, most) = (finished + 1, Limits::MAX_DEPTH as i32);
        let least = if self == Self::Pioneer && next >= PIONEER_MIN_DEPTH { main_depth + 1 } else { next };
        (next <= most).then(|| least.clamp(next, most))
    }
}

pub struct Deepening<'a> {
    pub worker: &'a mut Worker,
    pub shared: &'a Shared<'a>,
    pub limits: &'a Limits,
    /// Best first.
    pub moves: Vec<RootMove>,
    pub started: Instant,
}

impl Deepening<'_> {
    /// A helper thread only fills the table and the corrections, until it is stopped.
    pub fn assist(&mut self, role: Role) {
        if role == Role::Pioneer {
            self.worker.params = self.worker.params.for_pioneer();
        }
        let mut finished = 0;
        while !self.worker.is_stopped
            && let Some(depth) = role.depth_after(finished, self.shared.main_depth.load(Relaxed))
        {
            self.search_line(0, depth, &mut |_| {});
            finished = depth;
        }
        self.worker.total_nodes(self.shared);
    }

    /// The main thread finds the best `lines` until a limit is reached, and returns them.
    pub fn lead(
        &mut self,
        lines: usize,
        mut on_report: Option<&mut (dyn FnMut(&Report) + Send)>,
    ) -> Vec<Report> {
        let lines = lines.min(self.moves.len());
        let last_depth = self.limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
        let (mut finished, mut stable_depths, mut recent_scores) = (Vec::new(), 0, [None; FALL_DEPTHS]);
        for depth in 1..=last_depth {
            self.shared.main_depth.store(depth, Relaxed);
            let former_best = self.moves[0].opening.clone();
            self.worker.highest_ply = 0;
            self.moves[..lines].clone_into(&mut finished);
            for line in 0..lines {
                self.search_line(line, depth, &mut |this| {
                    if let Some(on_report) = &mut on_report
                        && lines == 1
                        && this.started.elapsed() > REPORT_BOUNDS_AFTER
                    {
                        on_report(&this.report(0));
                    }
                });
                self.moves[..=line].sort_by_key(|root_move| -root_move.score);
                if self.worker.is_stopped {
                    break;
                }
            }
            // Lines compare only at one depth, and a loss is proved only when every move has been tried.
            if self.worker.is_stopped && (lines > 1 && depth > 1 || score::is_loss(self.moves[0].score)) {
                // The search ends here, so the moves beyond these lines no longer matter.
                self.moves[..lines].clone_from_slice(&finished);
            }
            // The moves that took longest to refute are the likeliest to become best.
            self.moves[lines..].sort_by_key(|root_move| Reverse(root_move.nodes));
            stable_depths = if self.moves[0].opening == former_best { stable_depths + 1 } else { 0 };
            let earlier_score = recent_scores[depth as usize % FALL_DEPTHS].replace(self.moves[0].score);
            let progress = self.progress(stable_depths, earlier_score);
            if self.worker.is_stopped || depth == last_depth || self.has_seen_enough(depth, progress) {
                break;
            }
            if let Some(on_report) = &mut on_report {
                self.reports(lines).iter().for_each(on_report);
            }
        }
        self.reports(lines)
    }

    /// Finds the best of the moves from `line` on, starting with a narrow window around its last score.
    fn search_line(&mut self, line: usize, depth: i32, on_bound: &mut dyn FnMut(&mut Self)) {
        let expected = self.moves[line].score;
        let is_narrow = depth >= ASPIRATION_MIN_DEPTH && !score::is_decisive(expected);
        let mut margin = if is_narrow { self.worker.params.aspiration_window } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (expected - margin).max(-INFINITE), beta: (expected + margin).min(INFINITE) };
        loop {
            let (worker, shared, moves) = (&mut *self.worker, self.shared, &mut self.moves[line..]);
            let score = RootSearch { worker, shared, moves, depth, window }
                .dispatch(shared.game.position().variant());
            if self.worker.is_stopped || (window.alpha < score && score < window.beta) {
                return;
            }
            on_bound(self);
            margin += margin / 2;
            if score <= window.alpha {
                window =
                    Window { alpha: (score - margin).max(-INFINITE), beta: (window.alpha + window.beta) / 2 };
            } else {
                window.beta = (score + margin).min(INFINITE);
            }
        }
    }

    fn progress(&self, stable_depths: usize, earlier_score: Option<i32>) -> Progress {
        let best = &self.moves[0];
        let earlier_score = earlier_score.unwrap_or(best.score);
        Progress {
            best_move_share: best.nodes as f64 / self.worker.nodes.max(1) as f64,
            stable_depths,
            fall: earlier_score.midpoint(self.shared.former_score.unwrap_or(earlier_score)) - best.score,
        }
    }

    fn has_seen_enough(&mut self, depth: i32, progress: Progress) -> bool {
        let (best, budget) = (&self.moves[0], &self.shared.budget);
        let found_mate = matches!((score::for_users(best.score, self.shared.game.position().variant()), self.limits.mate),
            (Score::Mate(moves @ 1..), Some(most)) if moves as u32 <= most);
        let is_forced = self.moves.len() == 1 && depth >= FORCED_MOVE_DEPTH;
        let is_settled =
            score::is_decisive(best.score) && depth >= WIN - best.score.abs() + DECISIVE_EXTRA_DEPTH;
        let is_time_up = budget.is_on_clock()
            && self.shared.signals.spent().is_some_and(|spent| {
                is_forced || is_settled || !budget.allows_another_depth(spent, progress)
            });
        found_mate
            || is_time_up
            || self.limits.soft_nodes.is_some_and(|most| self.worker.total_nodes(self.shared) >= most)
    }

    fn reports(&mut self, lines: usize) -> Vec<Report> {
        let scored = self.moves[..lines].iter().take_while(|root_move| root_move.depth > 0).count();
        if scored == 0 {
            // A limit came before any move was searched, and the evaluation is all that there is to say.
            self.moves[0].score = self.worker.frames[0].eval.unwrap_or(score::DRAW);
        }
        (0..scored.max(1)).map(|line| self.report(line)).collect()
    }

    fn report(&mut self, line: usize) -> Report {
        let root_move = &self.moves[line];
        let value = self.shared.final_score.unwrap_or(root_move.score);
        let mut turns = whole_turns(self.shared.game, &root_move.line);
        if score::is_decisive(value) {
            self.shared.endings.finish_line(self.shared.game, &mut turns);
        }
        Report {
            rank: line + 1,
            depth: root_move.depth as u32,
            selective_depth: self.worker.highest_ply.max(1) as u32,
            score: score::for_users(value, self.shared.game.position().variant()),
            bound: if self.shared.final_score.is_some() { Bound::Exact } else { root_move.bound },
            value,
            turns,
            nodes: self.worker.total_nodes(self.shared),
            time: self.started.elapsed(),
            hash_full: self.shared.table.fullness(),
            table_hits: self.shared.endings.hits(),
        }
    }
}

/// The whole turns that legal `steps` make, up to the end of the game. The first turn is finished if the
/// steps leave it open.
fn whole_turns(game: &Game, steps: &[Step]) -> Vec<Turn> {
    let (mut position, mut steps) = (*game.position(), steps.iter().copied());
    let (mut turns, mut later, mut made) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        let finish = || turns.is_empty().then(|| position.next_steps(&made).ok()?.pop())?;
        let Some(step) = steps.next().or_else(finish) else { return turns };
        made.push(step);
        let Some(turn) = Turn::new(&made) else { return turns };
        let Ok(next) = position.play(&turn) else { continue };
        turns.push(turn);
        made.clear();
        position = next;
        later.push(position);
        if game.outcome_after(&later).is_some() {
            return turns;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depths(role: Role, main_depth: i32) -> Vec<i32> {
        std::iter::successors(Some(1), |&finished| role.depth_after(finished, main_depth)).collect()
    }

    #[test]
    fn a_pioneer_skips_past_the_main_thread_and_a_twin_does_not() {
        assert_eq!(depths(Role::Pioneer, 9)[..6], [1, 2, 3, 4, 10, 11]);
        assert_eq!(depths(Role::Pioneer, 2)[..6], [1, 2, 3, 4, 5, 6]);
        assert_eq!(depths(Role::Twin, 9)[..6], [1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn helpers_end_at_the_greatest_depth() {
        let most = Limits::MAX_DEPTH as i32;
        assert_eq!(depths(Role::Pioneer, most), [1, 2, 3, 4, most]);
        assert_eq!(depths(Role::Twin, most), Vec::from_iter(1..=most));
    }
}
