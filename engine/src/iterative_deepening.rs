//! Iterative deepening with aspiration windows: what each thread of a search runs.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dilaram_movegen::internal::Job;
use dilaram_movegen::{Game, Step, Turn};

use crate::params::ASPIRATION_MIN_DEPTH;
use crate::platform::Instant;
use crate::score::{self, INFINITE, WIN};
use crate::search::{RootMove, RootSearch, Window};
use crate::thread_data::{Shared, ThreadData};
use crate::time_manager::Progress;
use crate::{Bound, Limits, Report, Score};

/// Until then only finished depths are reported, to spare the host.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(2);
/// On the clock, a forced result is played once it has held this many plies beyond its own length.
const DECISIVE_EXTRA_DEPTH: i32 = 12;
/// On the clock, the only legal move is searched this deeply, for a score and a reply to ponder on.
const FORCED_MOVE_DEPTH: i32 = 6;
/// A score's fall is counted from the mean of the last search's and of its own this many depths before.
const FALL_DEPTHS: usize = 3;

pub struct IterativeDeepening<'a> {
    pub thread: &'a mut ThreadData,
    pub shared: &'a Shared<'a>,
    pub limits: &'a Limits,
    /// Best first.
    pub moves: Vec<RootMove>,
    pub started: Instant,
}

impl IterativeDeepening<'_> {
    /// The main thread deepens until a limit is reached, and returns the best lines.
    pub fn run(&mut self, mut on_report: Option<&mut (dyn FnMut(&Report) + Send)>) -> Vec<Report> {
        let lines = self.limits.lines.clamp(1, Limits::MAX_LINES).min(self.moves.len());
        let last_depth = self.limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
        let (mut finished, mut stable_depths, mut recent_scores) = (Vec::new(), 0, [None; FALL_DEPTHS]);
        for depth in 1..=last_depth {
            self.shared.main_depth.store(depth, Relaxed);
            let previous_best = self.moves[0].turn.clone();
            self.thread.selective_depth = 0;
            self.moves[..lines].clone_into(&mut finished);
            for line in 0..lines {
                self.aspiration_search(line, depth, &mut |this| {
                    if let Some(on_report) = &mut on_report
                        && lines == 1
                        && this.started.elapsed() > REPORT_BOUNDS_AFTER
                    {
                        on_report(&this.report(0));
                    }
                });
                self.moves[..=line].sort_by_key(|root_move| -root_move.score);
                if self.thread.is_stopped {
                    break;
                }
            }
            // Lines compare only at one depth, and a loss is proved only when every move has been tried.
            if self.thread.is_stopped && (lines > 1 && depth > 1 || score::is_loss(self.moves[0].score)) {
                // The search ends here, so the moves beyond these lines no longer matter.
                self.moves[..lines].clone_from_slice(&finished);
            }
            // The moves that took longest to refute are the likeliest to become best.
            self.moves[lines..].sort_by_key(|root_move| Reverse(root_move.nodes));
            stable_depths = if self.moves[0].turn == previous_best { stable_depths + 1 } else { 0 };
            let earlier_score = recent_scores[depth as usize % FALL_DEPTHS].replace(self.moves[0].score);
            let progress = self.progress(stable_depths, earlier_score);
            if self.thread.is_stopped || depth == last_depth || self.should_stop(depth, progress) {
                break;
            }
            if let Some(on_report) = &mut on_report {
                self.reports(lines).iter().for_each(on_report);
            }
        }
        self.reports(lines)
    }

    /// Finds the best of the moves from `line` on, starting with a narrow window around its last score.
    pub fn aspiration_search(&mut self, line: usize, depth: i32, on_bound: &mut dyn FnMut(&mut Self)) {
        let expected = self.moves[line].score;
        let is_narrow = depth >= ASPIRATION_MIN_DEPTH && !score::is_decisive(expected);
        let mut margin = if is_narrow { self.thread.params.aspiration_window } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (expected - margin).max(-INFINITE), beta: (expected + margin).min(INFINITE) };
        loop {
            let (thread, shared, moves) = (&mut *self.thread, self.shared, &mut self.moves[line..]);
            let score = RootSearch { thread, shared, moves, depth, window }
                .dispatch(shared.game.position().variant());
            if self.thread.is_stopped || (window.alpha < score && score < window.beta) {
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
            best_move_share: best.nodes as f64 / self.thread.nodes.max(1) as f64,
            stable_depths,
            fall: earlier_score.midpoint(self.shared.previous_score.unwrap_or(earlier_score)) - best.score,
        }
    }

    fn should_stop(&mut self, depth: i32, progress: Progress) -> bool {
        let (best, budget) = (&self.moves[0], &self.shared.time);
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
            || self.limits.soft_nodes.is_some_and(|most| self.thread.total_nodes(self.shared) >= most)
    }

    fn reports(&mut self, lines: usize) -> Vec<Report> {
        let scored = self.moves[..lines].iter().take_while(|root_move| root_move.depth > 0).count();
        if scored == 0 {
            // A limit came before any move was searched, and the evaluation is all that there is to say.
            self.moves[0].score = self.thread.stack[0].eval.unwrap_or(score::DRAW);
        }
        (0..scored.max(1)).map(|line| self.report(line)).collect()
    }

    fn report(&mut self, line: usize) -> Report {
        let root_move = &self.moves[line];
        let value = self.shared.final_score.unwrap_or(root_move.score);
        let mut turns = whole_turns(self.shared.game, &root_move.pv);
        if score::is_decisive(value) {
            self.shared.endings.finish_line(self.shared.game, &mut turns);
        }
        Report {
            rank: line + 1,
            depth: root_move.depth as u32,
            selective_depth: self.thread.selective_depth.max(1) as u32,
            score: score::for_users(value, self.shared.game.position().variant()),
            bound: if self.shared.final_score.is_some() { Bound::Exact } else { root_move.bound },
            value,
            turns,
            nodes: self.thread.total_nodes(self.shared),
            time: self.started.elapsed(),
            hash_full: self.shared.tt.hashfull(),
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
