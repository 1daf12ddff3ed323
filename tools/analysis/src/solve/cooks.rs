//! Finds the other keys of a win.
//!
//! The prover is the better at finding a key, and the search for composed problems at ruling one out. That search
//! ignores the drawing rules, which only help the defender, so what it rules out is ruled out. The prover confirms
//! the keys that it leaves.

use dilaram_engine::internal::composed::{self, Conditions, Goal, Limits, Play, Progress, Stipulation, Task};
use dilaram_engine::internal::prove::{Verdict, Win};
use dilaram_movegen::Turn;
use dilaram_movegen::internal::{Stalemate, VariantExt};

use super::session::Session;
use super::{Effort, MAJOR_SHARE, Problem};

/// The prover works alone on longer wins, and on fewer pieces, where it has retrograde analysis.
const MOST_MOVES: u32 = 20;
const FEWEST_PIECES: usize = 7;
/// The prover's first try gets this share of what is left of the stage.
const PROVER_SHARE: f64 = 0.1;
/// The second search gets one part in this many of the memory.
const MEMORY_PARTS: usize = 4;

/// The megabytes that are kept back from the prover. Zero if the prover works alone.
pub fn reserved_megabytes(problem: &Problem, effort: &Effort) -> usize {
    let settings = problem.position.variant().settings();
    let is_suited = effort.cooks
        && problem.is_attacker_to_move()
        && problem.position.pieces().count() >= FEWEST_PIECES
        && !settings.multi_step()
        && settings.stalemate != Stalemate::Win;
    if is_suited { effort.megabytes / MEMORY_PARTS } else { 0 }
}

/// A win within `length` for each first move but `key` that has one, and whether there are no more.
pub fn other_keys(
    problem: &Problem,
    session: &mut Session,
    effort: &Effort,
    key: &Turn,
    length: u32,
) -> (Vec<Win>, bool) {
    let (budget, megabytes) = (session.budget(), reserved_megabytes(problem, effort));
    let is_alone = megabytes == 0 || length > MOST_MOVES;
    budget.allow_share(if is_alone { 1.0 } else { PROVER_SHARE });
    let (mut wins, is_complete) = session.run(|prover| prover.other_keys(key, length));
    if is_complete && problem.position.variant().settings().multi_step() {
        // Placements win by the thousand, so the search ends once there are more keys than intended.
        let known: Vec<_> = wins.iter().map(Win::key).chain([key]).cloned().collect();
        let most = (problem.intended_keys() + 1).saturating_sub(known.len());
        let (more, has_all) = session.run(|prover| prover.other_placements(&known, length, most));
        wins.extend(more);
        wins.sort_by_key(Win::moves);
        return (wins, has_all);
    }
    if is_complete || is_alone {
        return (wins, is_complete);
    }

    budget.allow_share(MAJOR_SHARE);
    let (time, nodes) = budget.left();
    let is_mate = session.aim.mate_only || !problem.position.variant().settings().has_other_wins();
    let goal = if is_mate { Goal::Mate } else { Goal::Win };
    let stipulation =
        Stipulation { play: Play::Direct, goal, is_exact: false, moves: length as u8, has_half_move: false };
    let task = Task { position: problem.position, stipulation, conditions: Conditions::default() };
    let known: Vec<_> = wins.iter().map(Win::key).chain([key]).cloned().collect();
    let limits = Limits { time, nodes, megabytes, threads: effort.threads, ..Limits::default() };
    let mut report = |progress: Progress| budget.report(progress.nodes);
    let found =
        composed::other_keys(&task, &known, &limits, &budget.signals(), &mut report).unwrap_or_default();
    budget.add(found.nodes);

    budget.allow_share(1.0);
    let mut is_complete = found.has_all_solutions;
    for line in found.solutions {
        match session.run(|prover| prover.find(&[line.steps[0].into()], length)) {
            Verdict::Won(win) => wins.push(win),
            Verdict::Unknown(_) => is_complete = false,
            Verdict::NeverWon | Verdict::NotWonWithin(_) => {}
        }
    }
    if !is_complete {
        let (more, has_all) = session.run(|prover| prover.other_keys(key, length));
        wins.retain(|win| more.iter().all(|other| other.key() != win.key()));
        wins.extend(more);
        is_complete = has_all;
    }
    wins.sort_by_key(Win::moves);
    (wins, is_complete)
}
