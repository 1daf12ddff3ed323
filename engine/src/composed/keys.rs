//! Finds every key of a direct mate or a selfmate, then the length of each, then the play around them.

use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::{Position, Turn};

use super::node::Node;
use super::team::Team;
use super::variations::{self, Attack};
use super::{Answer, Line, Stage};

/// First moves are taken this many at a time, because Transchess can have billions.
const BATCH: usize = 1024;
/// The tries and variations get this many nodes, and this many times those that the keys took.
const VARIATION_NODES: u64 = 30_000_000;
const VARIATION_FACTOR: u64 = 4;
/// The variations of more keys than this are of interest to nobody.
const MOST_SHOWN_KEYS: usize = 8;
/// The lines shown for all the keys together stop growing at this many moves.
const MOST_SHOWN_MOVES: usize = 400;

pub fn solve(team: &mut Team, position: &Position, root: &Node) -> Answer {
    let (shared, moves) = (team.shared, team.shared.stipulation.moves);
    let after = |turn: &Turn| turn.steps().iter().fold(*root, |node, &step| shared.referee.play(&node, step));
    let is_over = shared.referee.winner_by_baring(&root.board).is_some();
    let mut turns = position.turns().filter(|turn| !is_over && !root.forbids(turn.first())).peekable();

    let (mut keys, mut others, mut has_all_solutions) = (Vec::new(), Vec::new(), true);
    while has_all_solutions && turns.peek().is_some() {
        let batch: Vec<_> = turns.by_ref().take(BATCH).collect();
        let stage = Stage::Solutions(shared.stipulation);
        let results =
            team.run(stage, batch.len(), &|worker, index| worker.has_won(&after(&batch[index]), moves - 1));
        for (turn, result) in batch.into_iter().zip(results) {
            match result {
                Some(true) if keys.len() < shared.limits.solutions => keys.push((turn, moves)),
                Some(false) if others.len() <= BATCH => others.push(turn),
                Some(false) => {}
                _ => has_all_solutions = false,
            }
        }
    }

    // Each round asks whether the keys that have just proved faster are faster still.
    let (mut open, mut has_lengths): (Vec<_>, _) = ((0..keys.len()).collect(), true);
    for length in (1..moves).rev().filter(|_| !shared.stipulation.is_exact) {
        let mut faster = Vec::new();
        for batch in open.chunks(BATCH) {
            let results = team.run(Stage::Lengths, batch.len(), &|worker, index| {
                worker.has_won(&after(&keys[batch[index]].0), length - 1)
            });
            has_lengths &= results.iter().all(Option::is_some);
            faster.extend(
                batch.iter().zip(results).filter(|(_, result)| *result == Some(true)).map(|(&key, _)| key),
            );
        }
        faster.iter().for_each(|&key| keys[key].1 = length);
        open = faster;
    }
    keys.sort_by_key(|&(_, moves)| moves);
    let solutions =
        keys.iter().map(|(key, moves)| Line { steps: key.steps().into(), moves: *moves }).collect();
    let mut answer = Answer { solutions, has_all_solutions, has_lengths, ..Answer::default() };
    if !shared.limits.variations || is_over {
        return answer;
    }

    let spent = shared.nodes.load(Relaxed);
    shared.node_limit.fetch_min(spent + VARIATION_FACTOR * spent + VARIATION_NODES, Relaxed);
    keys.truncate(MOST_SHOWN_KEYS);
    let shown = team.run(Stage::Variations, keys.len(), &|worker, index| {
        let (key, moves) = &keys[index];
        variations::solution(worker, root, key, *moves, MOST_SHOWN_MOVES / keys.len())
    });
    let set_play =
        team.run(Stage::Variations, 1, &|worker, _| variations::set_play(worker, root, moves)).remove(0);
    let tries = team.run(Stage::Tries, others.len(), &|worker, index| {
        variations::as_try(worker, root, &others[index], moves)
    });
    answer.has_all_play = has_all_solutions
        && others.len() <= BATCH
        && set_play.is_some()
        && shown.iter().all(Option::is_some)
        && tries.iter().all(Option::is_some);
    answer.keys = shown.into_iter().flatten().collect();
    answer.set_play = set_play.unwrap_or_default();
    answer.tries = tries.into_iter().flatten().flatten().collect::<Vec<Attack>>();
    answer
}
