//! The search for helpmates and series-movers, in which every line that reaches the goal is a solution.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::internal::{Bitboard, StepList};
use dilaram_movegen::{Color, Step};

use super::nets::Moves;
use super::node::{Node, mix};
use super::stalemate::Planner;
use super::team::Team;
use super::worker::{Searched, Stopped, Worker};
use super::{Answer, Goal, Line, Play, Stage, Stipulation};

/// A table entry has a bit for each of this many lengths, which is set if no line has just that length.
const LENGTHS_PER_ENTRY: u8 = 32;
/// Threads on one job take moves in different orders while this many plies are left.
const STAGGERED_PLIES: u8 = 4;
/// The pieces that the planner of stalemates may place when 2, 3 and more plies are left. It should cost less than
/// the search that it saves.
const PLANNING_EFFORTS: [u64; 6] = [1 << 5, 1 << 10, 1 << 13, 1 << 15, 1 << 17, 1 << 18];

/// The lines of one length, as the bits of their steps. A set, because a job may be done twice.
type Found = Mutex<BTreeSet<Box<[u16]>>>;

pub fn solve(team: &mut Team, root: &Node) -> Answer {
    let shared = team.shared;
    let mut answer = Answer { has_all_solutions: true, has_lengths: true, ..Answer::default() };
    let mut steps = StepList::new();
    if shared.referee.winner_by_baring(&root.board).is_none() {
        shared.referee.steps(root, &mut steps);
    }
    for stipulation in shared.stipulation.lengths() {
        let (found, room) = (Found::default(), shared.limits.solutions - answer.solutions.len());
        let results = team.run(Stage::Solutions(stipulation), steps.len(), &|worker, index| {
            let mut search = LineSearch::new(worker, stipulation, root.board.side(), &found, room);
            search.follow(root, steps[index], search.plies, Bitboard::FULL)
        });
        let found = found.into_inner().expect("no thread fails while it holds the lock");
        answer.solutions.extend(found.into_iter().take(room).map(|bits| Line {
            steps: bits.iter().copied().filter_map(Step::from_bits).collect(),
            moves: stipulation.moves,
        }));
        if results.iter().any(Option::is_none) {
            (answer.has_all_solutions, answer.has_lengths) = (false, !answer.solutions.is_empty());
            break;
        }
    }
    answer
}

struct LineSearch<'w, 'a> {
    worker: &'w mut Worker<'a>,
    play: Play,
    /// The side that is mated or stalemated.
    victim: Color,
    /// The plies that are chosen freely, which leaves out the forced last one of a selfmate.
    plies: u8,
    made: Vec<Step>,
    found: &'w Found,
    room: usize,
}

impl<'w, 'a> LineSearch<'w, 'a> {
    fn new(
        worker: &'w mut Worker<'a>,
        stipulation: Stipulation,
        first: Color,
        found: &'w Found,
        room: usize,
    ) -> Self {
        let (play, plies) =
            (stipulation.play, stipulation.plies() as u8 - u8::from(stipulation.play.ends_in_selfmate()));
        Self { worker, play, victim: stipulation.victim(first), plies, made: Vec::new(), found, room }
    }

    /// The moves that each side has left when `plies` are to be chosen.
    #[inline(always)]
    fn moves_in(&self, plies: u8) -> Moves {
        let (victims, hunters) = match self.play {
            Play::Series => (0, plies),
            Play::SeriesHelp => (plies - 1, 1),
            Play::SeriesSelf => (plies, 1),
            Play::HelpSelf => (plies.div_ceil(2), plies / 2 + 1),
            _ => (plies / 2, plies.div_ceil(2)),
        };
        Moves { victim: self.victim, victims, hunters }
    }

    /// Finds the lines of just `plies` that end with the victim's king on one of `squares`.
    fn search(&mut self, node: &Node, plies: u8, mut squares: Bitboard) -> Searched<bool> {
        if self.worker.winner_by_baring(node).is_some() {
            return Ok(false);
        }
        self.worker.poll()?;
        let (moves, referee) = (self.moves_in(plies), self.worker.referee);
        let key = node.key() ^ mix((plies / LENGTHS_PER_ENTRY).into());
        if plies > 1 {
            self.worker.shared.table.prefetch(key);
        }
        if let Some(nets) = &mut self.worker.nets
            && (plies > 1 || moves.victims > 0)
        {
            squares = nets.mating_squares(&node.board, moves, squares);
            if squares.is_empty() {
                return Ok(false);
            }
        }
        let mut steps = StepList::new();
        if plies == 1 {
            referee.last_steps(node, &mut steps);
            return self.follow_each(node, &steps, plies, squares);
        }
        let (failed, bit) = (self.worker.shared.table.probe(key), 1 << (plies % LENGTHS_PER_ENTRY));
        if failed & bit != 0 {
            return Ok(false);
        }
        let since = self.worker.nodes;
        squares = self.stalemating_squares(node, plies, squares);
        if squares.is_empty() {
            self.worker.store(key, failed | bit, since);
            return Ok(false);
        }
        referee.steps(node, &mut steps);
        if let Some(nets) = &mut self.worker.nets
            && node.board.side() == self.victim
        {
            nets.keep_useful_steps(&node.board, moves, squares, &mut steps);
        }
        if plies >= STAGGERED_PLIES {
            self.worker.stagger(node, &mut steps);
        }
        let has_line = self.follow_each(node, &steps, plies, squares)?;
        if !has_line {
            self.worker.store(key, failed | bit, since);
        }
        Ok(has_line)
    }

    /// Narrows `squares` down, if the goal is stalemate. Each piece that the planner places counts as a node.
    #[inline(always)]
    fn stalemating_squares(&mut self, node: &Node, plies: u8, squares: Bitboard) -> Bitboard {
        let distances = self.worker.shared.distances.as_ref();
        let Some(distances) = distances.filter(|it| it.goal == Goal::Stalemate) else { return squares };
        let effort = PLANNING_EFFORTS[usize::from(plies - 2).min(PLANNING_EFFORTS.len() - 1)];
        let mut planner = Planner::new(distances, &node.board, self.moves_in(plies), effort);
        let squares = planner.stalemating_squares(squares);
        self.worker.nodes += effort - planner.effort;
        squares
    }

    #[inline(always)]
    fn follow_each(&mut self, node: &Node, steps: &[Step], plies: u8, squares: Bitboard) -> Searched<bool> {
        let mut has_line = false;
        for &step in steps {
            has_line |= self.follow(node, step, plies, squares)?;
        }
        Ok(has_line)
    }

    #[inline(always)]
    fn follow(&mut self, node: &Node, step: Step, plies: u8, squares: Bitboard) -> Searched<bool> {
        let next = self.worker.play(node, step);
        self.made.push(step);
        let moves_again = self.play.is_series() && !(self.play == Play::SeriesHelp && plies == 2);
        let has_line = if next.is_mid_turn() {
            self.search(&next, plies, squares)?
        } else if plies == 1 {
            self.worker.is_finished(&next)? && self.record(&next)?
        } else if moves_again {
            !self.worker.referee.in_check(&next)
                && self.worker.winner_by_baring(&next).is_none()
                && self.search(&next.passed(), plies - 1, squares)?
        } else {
            self.search(&next, plies - 1, squares)?
        };
        self.made.pop();
        Ok(has_line)
    }

    /// Keeps the line that led to `end`. It goes on to one forced mate in a help-selfmate, and to each in a series.
    #[cold]
    fn record(&mut self, end: &Node) -> Searched<bool> {
        let (found, room, play) = (self.found, self.room, self.play);
        let mut keep = |worker: &mut Worker, line: &[Step], _: &Node| {
            let mut found = found.lock().expect("no thread fails while it holds the lock");
            if found.insert(line.iter().map(|step| step.bits()).collect()) {
                worker.shared.steps_found.fetch_add(line.len() as u64, Relaxed);
            }
            if found.len() > room {
                worker.shared.node_limit.store(0, Relaxed);
                return Err(Stopped);
            }
            Ok(play == Play::SeriesSelf)
        };
        match play.ends_in_selfmate() {
            true => self.worker.each_turn(end, &mut self.made, &mut keep)?,
            false => keep(self.worker, &self.made, end)?,
        };
        Ok(true)
    }
}
