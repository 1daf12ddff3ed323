//! Iterative deepening with aspiration windows: what each thread of a search runs.

use std::cell::Cell;
use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dilaram_movegen::Turn;
use dilaram_movegen::internal::Job;

use crate::line::Line;
use crate::params::{ASPIRATION_MAX_REDUCTION, ASPIRATION_MIN_DEPTH};
use crate::platform::Instant;
use crate::playouts::Playouts;
use crate::prove::Prover;
use crate::score::{self, INFINITE, WIN};
use crate::search::{RootMove, RootSearch, Window};
use crate::short_wins::ShortWins;
use crate::thread_data::{Shared, ThreadData};
use crate::time_manager::Progress;
use crate::{Bound, Limits, Report, Score};

/// Before this, only finished iterations are reported, so as not to flood the host.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(2);
/// In a timed game, stop once the depth exceeds a mate score's distance by this many plies.
const DECISIVE_EXTRA_DEPTH: i32 = 12;
/// On the clock, the only legal move is searched this deeply, for a score and a reply to ponder on.
const FORCED_MOVE_DEPTH: i32 = 6;
/// For time management, a score's fall is measured from the mean of two scores: the previous search's, and
/// this search's from this many iterations ago.
const FALL_DEPTHS: usize = 3;
/// A Transchess mate that is likely but not proved is shown as this much better than the evaluation.
const UNPROVED_MATE_BONUS: i32 = 500;

pub struct IterativeDeepening<'a> {
    pub thread: &'a mut ThreadData,
    pub shared: &'a Shared<'a>,
    pub limits: &'a Limits,
    /// Best first.
    pub moves: Vec<RootMove>,
    pub started: Instant,
    playouts: Playouts,
}

impl<'a> IterativeDeepening<'a> {
    pub fn new(
        thread: &'a mut ThreadData,
        shared: &'a Shared<'a>,
        limits: &'a Limits,
        moves: Vec<RootMove>,
        started: Instant,
    ) -> Self {
        Self { thread, shared, limits, moves, started, playouts: Playouts::default() }
    }

    /// The main thread deepens until a limit is reached, and returns the best lines.
    pub fn run(&mut self, mut on_report: Option<&mut (dyn FnMut(&Report) + Send)>) -> Vec<Report> {
        let lines = self.limits.lines.clamp(1, Limits::MAX_LINES).min(self.moves.len());
        let last_depth = self.limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
        let (mut finished, mut stable_depths, mut recent_scores) = (Vec::new(), 0, [None; FALL_DEPTHS]);
        let (shared, prover_limit) = (self.shared, Cell::new(0));
        let stops_prover =
            |nodes: u64| nodes + 2 * Prover::NODES_BETWEEN_POLLS > prover_limit.get() || shared.must_stop(0);
        let is_analysis = !shared.time.is_on_clock() && self.limits.soft_nodes.is_none();
        let mut short_wins = ShortWins::new(shared.game, is_analysis, &prover_limit, &stops_prover);
        for depth in 1..=last_depth {
            self.shared.main_depth.store(depth, Relaxed);
            let previous_best = self.moves[0].turn.clone();
            self.thread.selective_depth = 0;
            self.moves[..lines].clone_into(&mut finished);
            for line in 0..lines {
                self.aspiration_search(line, depth, &mut |this| {
                    if let Some(on_report) = &mut on_report
                        && lines == 1
                        && !score::is_likely_mate(this.moves[0].score)
                        && this.started.elapsed() > REPORT_BOUNDS_AFTER
                    {
                        on_report(&this.report(0, 1));
                    }
                });
                self.moves[..=line].sort_by_key(|root_move| -root_move.score);
                if self.thread.is_stopped {
                    break;
                }
            }
            if self.thread.is_stopped {
                self.moves = self.lines_when_stopped(finished, depth);
                return self.reports(lines);
            }
            if shared.has_second_opinions {
                self.run_prover(&mut short_wins, depth);
                if is_analysis {
                    self.run_playout();
                }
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

    /// Gives the prover its turn. A win that it finds becomes the best line.
    fn run_prover(&mut self, short_wins: &mut ShortWins, depth: i32) {
        let before = short_wins.nodes();
        let spent = self.thread.total_nodes(self.shared);
        let nodes_left = self.limits.nodes.map(|limit| limit.saturating_sub(spent));
        if let Some(win) = short_wins.improve(self.moves[0].score, self.thread.nodes, nodes_left) {
            RootMove::put_first(&mut self.moves, &win.turns, score::win_at(win.turns.len() as i32), depth);
        }
        if short_wins.nodes() > before {
            self.shared.nodes.fetch_add(short_wins.nodes() - before, Relaxed);
            self.thread.poll(self.shared);
        }
    }

    fn run_playout(&mut self) {
        let (thread, shared) = (&mut *self.thread, self.shared);
        self.playouts.run(shared, self.moves[0].score, thread.total_nodes(shared), &mut |nodes| {
            shared.nodes.fetch_add(nodes, Relaxed);
            thread.poll(shared);
            if thread.is_stopped { 0 } else { shared.node_limit.saturating_sub(thread.total_nodes(shared)) }
        });
    }

    /// The lines to answer with when the iteration at `depth` was cut short. `finished` are those of the one before.
    fn lines_when_stopped(&self, finished: Vec<RootMove>, depth: i32) -> Vec<RootMove> {
        let (best, is_on_clock) = (&self.moves[0], self.shared.time.is_on_clock());
        let is_other_move = self.whole_turn(best) != self.whole_turn(&finished[0]);
        let is_best_usable = best.depth == depth
            && match best.bound {
                // A move that is still to be searched may score more, so analysis waits for it unless there is news.
                Bound::Exact => is_on_clock || is_other_move || score::is_likely_mate(best.score),
                // In a game a better move counts for more than an exact score.
                Bound::Lower => is_on_clock && is_other_move,
                Bound::Upper => false,
            };
        // Several lines can be compared only at one depth.
        let is_new = depth == 1 || finished.len() == 1 && is_best_usable;
        let mut lines = if is_new { self.moves[..finished.len()].to_vec() } else { finished };

        // A move that has been seen to lose is played only if all the others have too.
        let Some(safe) =
            self.moves.iter().filter(|it| it.loss.is_none()).max_by_key(|it| (it.depth, it.nodes))
        else {
            return lines;
        };
        for line in lines.iter_mut().filter(|line| line.loss.is_none()) {
            if let Some(loss) = self.moves.iter().find(|it| it.turn == line.turn).and_then(|it| it.loss) {
                *line = RootMove {
                    score: loss,
                    bound: Bound::Upper,
                    depth,
                    loss: Some(loss),
                    ..RootMove::new(line.turn.clone())
                };
            }
        }
        lines.sort_by_key(|line| (line.loss.is_some(), -line.score));
        if lines[0].loss.is_some() {
            let is_scored =
                safe.depth > 0 && safe.bound == Bound::Exact && !score::is_likely_mate(safe.score);
            lines.rotate_right(1);
            lines[0] = if is_scored { safe.clone() } else { self.unsearched(safe) };
        }
        lines
    }

    /// The move with the placements that its line has.
    fn whole_turn(&self, root_move: &RootMove) -> Turn {
        Line::replay(self.shared.game, &root_move.pv).turns.swap_remove(0)
    }

    /// A line of depth 0 for a move that has no score of its own. It gets the position's evaluation.
    fn unsearched(&self, root_move: &RootMove) -> RootMove {
        RootMove {
            score: self.thread.stack[0].eval.unwrap_or(score::DRAW),
            ..RootMove::new(root_move.turn.clone())
        }
    }

    /// Finds the best of the moves from `line` on, starting with a narrow window around its last score.
    pub fn aspiration_search(&mut self, line: usize, depth: i32, on_bound: &mut dyn FnMut(&mut Self)) {
        let expected = self.moves[line].score;
        let is_narrow = depth >= ASPIRATION_MIN_DEPTH && !score::is_likely_mate(expected);
        let mut margin = if is_narrow { self.thread.params.aspiration_window } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (expected - margin).max(-INFINITE), beta: (expected + margin).min(INFINITE) };
        let mut reduction = 0;
        loop {
            let (thread, shared, moves) = (&mut *self.thread, self.shared, &mut self.moves[line..]);
            let score = RootSearch { thread, shared, moves, depth, reduction, window }
                .dispatch(shared.game.position().variant());
            if self.thread.is_stopped || (window.alpha < score && score < window.beta) {
                return;
            }
            on_bound(self);
            margin += margin / 2;
            // After a fail high the move is known to be good, so its exact score is not worth a full search.
            let is_reducible = score >= window.beta && !score::is_likely_mate(score);
            reduction = if is_reducible { (reduction + 1).min(ASPIRATION_MAX_REDUCTION) } else { 0 };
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
        let (best, time) = (&self.moves[0], &self.shared.time);
        let found_mate = matches!((score::for_users(best.score, self.shared.game.position().variant()), self.limits.mate),
            (Score::Mate(moves @ 1..), Some(most)) if moves as u32 <= most);
        // An only move still leaves a choice if it has pieces to place.
        let is_forced =
            self.moves.len() == 1 && depth >= FORCED_MOVE_DEPTH && self.whole_turn(best) == best.turn;
        let is_settled =
            score::is_decisive(best.score) && depth >= WIN - best.score.abs() + DECISIVE_EXTRA_DEPTH;
        let is_time_up =
            time.is_on_clock()
                && self.shared.signals.spent().is_some_and(|spent| {
                    is_forced || is_settled || !time.allows_another_depth(spent, progress)
                });
        found_mate
            || is_time_up
            || self.limits.soft_nodes.is_some_and(|most| self.thread.total_nodes(self.shared) >= most)
    }

    fn reports(&mut self, lines: usize) -> Vec<Report> {
        if self.moves[0].score == -INFINITE {
            // A limit came before any move was searched.
            self.moves[0] = self.unsearched(&self.moves[0]);
        }
        let scored = self.moves[..lines].iter().take_while(|root_move| root_move.score > -INFINITE).count();
        let mut reports: Vec<_> = (0..scored).map(|line| self.report(line, scored)).collect();
        for line in &self.shared.tablebase_lines {
            reports.push(line.with_progress_of(&reports[0]));
        }
        reports
    }

    /// The report on one of the first `scored` moves.
    fn report(&mut self, index: usize, scored: usize) -> Report {
        let (root_move, Shared { game, tablebase, final_score, .. }) = (&self.moves[index], self.shared);
        let value = final_score.unwrap_or(root_move.score);
        let bound = if final_score.is_some() { Bound::Exact } else { root_move.bound };
        let mut line = Line::replay(game, &root_move.pv);
        let is_drawn = value == score::DRAW
            && (final_score.is_some() || bound == Bound::Exact && line.ends_in_draw(game, tablebase));
        if score::is_decisive(value) {
            tablebase.finish_line(game, &mut line.turns);
        }
        let (position, shown) = (game.position(), self.shown_value(value, bound, scored));
        let chances =
            score::for_users(shown, position.variant()).chances_of_line(position, &line.turns, is_drawn);
        let (shown, chances) = self.playouts.faded(position.side_to_move(), index == 0, shown, chances);
        Report {
            rank: index + 1,
            depth: root_move.depth as u32,
            selective_depth: self.thread.selective_depth.max(1) as u32,
            score: score::for_users(shown, position.variant()),
            bound,
            chances,
            value,
            turns: line.turns,
            nodes: self.thread.total_nodes(self.shared),
            time: self.started.elapsed(),
            hash_full: self.shared.tt.hashfull(),
            table_hits: self.shared.tablebase.hits(),
        }
    }

    /// `value`, unless it stands for a mate that is unproved or whose line is unfinished. Such a mate is shown as
    /// an evaluation beyond those of the root and of the other lines, so that the lines stay in order.
    fn shown_value(&self, value: i32, bound: Bound, scored: usize) -> i32 {
        if !score::is_likely_mate(value) || score::is_decisive(value) && bound != Bound::Lower {
            return value;
        }
        let others = self.moves[..scored].iter().map(|root_move| root_move.score);
        let evaluations = others.chain(self.thread.stack[0].eval).filter(|&it| !score::is_likely_mate(it));
        let sign = value.signum();
        sign * (evaluations.map(|it| sign * it).fold(0, i32::max) + UNPROVED_MATE_BONUS)
    }
}
