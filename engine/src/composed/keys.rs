//! Finds every key of a direct mate or a selfmate, then the length of each, then the play around them.

use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::{Position, Turn};

use super::node::Node;
use super::team::Team;
use super::variations;
use super::{Answer, Line, Stage};

/// First moves are taken this many at a time, because Transchess can have billions.
const BATCH: usize = 256;
/// The tries and variations get this many nodes, and this many times those that the keys took.
const VARIATION_NODES: u64 = 30_000_000;
const VARIATION_FACTOR: u64 = 4;
/// The variations of more keys than this are of interest to nobody.
const MOST_SHOWN_KEYS: usize = 8;
/// The lines shown for all the keys together stop growing at this many moves.
const MOST_SHOWN_MOVES: usize = 400;

/// A first move, with the fewest moves that it is proved to take.
type Key = (Turn, u8);

/// Sorts the first moves that are not `known` into keys and, up to a batch of them, others. The flag says that
/// every one was decided.
pub fn find(
    team: &mut Team,
    position: &Position,
    root: &Node,
    known: &[Turn],
) -> (Vec<Key>, Vec<Turn>, bool) {
    let shared = team.shared;
    let is_over = shared.referee.winner_by_baring(&root.board).is_some();
    let is_open = |turn: &Turn| !root.forbids(turn.first()) && !known.contains(turn);
    let mut turns = position.turns().take_while(|_| !is_over).filter(is_open).peekable();
    let (mut keys, mut others, mut has_all) = (Vec::new(), Vec::new(), true);
    while has_all && turns.peek().is_some() {
        let batch: Vec<_> = turns.by_ref().take(BATCH).collect();
        let nodes: Vec<_> = batch.iter().map(|turn| root.after(shared.referee, turn)).collect();
        let results = team.run(Stage::Solutions(shared.stipulation), batch.len(), &|worker, index| {
            worker.moves_to_win(&nodes[index], shared.stipulation.moves - 1)
        });
        for (turn, result) in batch.into_iter().zip(results) {
            match result {
                Some(Some(left)) if keys.len() < shared.limits.solutions => keys.push((turn, left + 1)),
                Some(None) if others.len() <= BATCH => others.push(turn),
                Some(None) => {}
                _ => has_all = false,
            }
        }
    }
    (keys, others, has_all)
}

/// Gives each key its least length. Returns false if a limit came first.
fn shorten(team: &mut Team, root: &Node, keys: &mut [Key]) -> bool {
    keys.chunks_mut(BATCH).all(|keys| {
        let nodes: Vec<_> = keys.iter().map(|(key, _)| root.after(team.shared.referee, key)).collect();
        let results = team.run(Stage::Lengths, keys.len(), &|worker, index| {
            let mut left = keys[index].1 - 1;
            while left > 0
                && let Some(fewer) = worker.moves_to_win(&nodes[index], left - 1)?
            {
                left = fewer;
            }
            Ok(left + 1)
        });
        keys.iter_mut().zip(&results).for_each(|((_, moves), fewest)| *moves = fewest.unwrap_or(*moves));
        results.iter().all(Option::is_some)
    })
}

pub fn lines(keys: &[Key]) -> Vec<Line> {
    keys.iter().map(|(key, moves)| Line { steps: key.steps().into(), moves: *moves }).collect()
}

pub fn solve(team: &mut Team, position: &Position, root: &Node) -> Answer {
    let (shared, moves) = (team.shared, team.shared.stipulation.moves);
    let (mut keys, others, has_all_solutions) = find(team, position, root, &[]);
    let has_lengths = shared.stipulation.is_exact || shorten(team, root, &mut keys);
    keys.sort_by_key(|&(_, moves)| moves);
    let mut answer = Answer { solutions: lines(&keys), has_all_solutions, has_lengths, ..Answer::default() };
    if !shared.limits.variations {
        return answer;
    }
    if shared.referee.winner_by_baring(&root.board).is_some() {
        return Answer { has_all_play: true, ..answer };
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
    // Nobody prints the tries of a problem that has a crowd of keys, and they cost as much again.
    let others = if answer.solutions.len() > MOST_SHOWN_KEYS { Vec::new() } else { others };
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
    answer.tries = tries.into_iter().flatten().flatten().collect();
    answer
}
