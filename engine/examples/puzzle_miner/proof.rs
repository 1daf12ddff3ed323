//! Proves that a position has one shortest win, and that the winner has no choice along its main line.

use dilaram_engine::{Engine, Limits, Proof, Signals, Solver, Win};
use dilaram_movegen::{Game, Position, Turn};

const MAX_MOVES: u32 = 5;
const PROOF_NODES: u64 = 150_000;
const DEFENCE_NODES: u64 = 1_000;
/// A Transchess position with more moves than this would need too large a proof.
const MAX_TURNS: usize = 300;
/// A Transchess move with more ways to place its pieces than this is not examined.
const MAX_PLACEMENTS: usize = 64;

/// Some short win, if a proof of this size finds one. It does not depend on the positions that came before.
pub fn quick_win(position: Position, nodes: u64) -> Option<Win> {
    if position.turns().nth(MAX_TURNS).is_some() {
        return None;
    }
    let mut solver = solver(MAX_MOVES, false, false);
    solver.nodes = Some(nodes);
    if let Proof::Won(win) = solver.solve(&Game::new(position), &Signals::new()) { Some(win) } else { None }
}

/// The main line of the shortest win, if it takes from 2 to `most` moves, and if at each turn but the last no other
/// move wins as fast. It is `None` too if the proof is too large.
pub fn only_solution(engine: &mut Engine, position: Position, most: u32) -> Option<Vec<Turn>> {
    let mut game = Game::new(position);
    let Proof::Won(mut win) = solver(most, true, false).solve(&game, &Signals::new()) else {
        return None;
    };
    if !win.is_shortest || win.moves() < 2 {
        return None;
    }
    for moves in (2..=win.moves()).rev() {
        let Proof::Won(rest) = solver(moves, true, true).solve(&game, &Signals::new()) else { return None };
        let is_unique =
            rest.is_shortest && rest.moves() == moves && rest.has_all_cooks && rest.cooks.is_empty();
        if !is_unique || !other_placements_fail(engine, &game, &rest.turns[0], moves)? {
            return None;
        }
        rest.turns[..2].iter().try_for_each(|turn| game.play(turn)).ok()?;
        win = rest;
    }
    Some([game.turns(), &win.turns[2..]].concat())
}

fn solver(moves: u32, shorten: bool, cooks: bool) -> Solver {
    let mut solver = Solver::default();
    (solver.moves, solver.nodes, solver.shorten, solver.cooks) =
        (Some(moves), Some(PROOF_NODES), shorten, cooks);
    solver
}

/// The solver's cooks begin with another move. In Transchess the key's move with other placements must fail too.
fn other_placements_fail(engine: &mut Engine, game: &Game, key: &Turn, moves: u32) -> Option<bool> {
    let (mut begun, mut turns) = (vec![vec![key.first()]], Vec::new());
    while let Some(steps) = begun.pop() {
        let next = game.position().next_steps(&steps).ok()?;
        turns.extend(Turn::new(&steps).filter(|_| next.is_empty()));
        begun.extend(next.iter().map(|&step| [&steps[..], &[step]].concat()));
        if turns.len() > MAX_PLACEMENTS {
            return None;
        }
    }
    let after_key = game.position().play(key).ok();
    turns.retain(|turn| game.position().play(turn).ok() != after_key);
    Some(turns.iter().all(|turn| is_refuted(engine, game.clone(), turn, moves) == Some(true)))
}

/// Whether the engine's answer to `turn` is proved to prevent a win in `moves`.
fn is_refuted(engine: &mut Engine, mut game: Game, turn: &Turn, moves: u32) -> Option<bool> {
    let attacker = game.position().side_to_move();
    game.play(turn).ok()?;
    if let Some(outcome) = game.outcome() {
        return Some(outcome.winner != Some(attacker));
    }
    let mut limits = Limits::default();
    limits.nodes = Some(DEFENCE_NODES);
    game.play(&engine.search_silently(&game, &limits).best?).ok()?;
    if let Some(outcome) = game.outcome() {
        return Some(outcome.winner != Some(attacker));
    }
    let proof = solver(moves - 1, false, false).solve(&game, &Signals::new());
    Some(matches!(proof, Proof::NeverWon | Proof::NotWonWithin(_)))
}
