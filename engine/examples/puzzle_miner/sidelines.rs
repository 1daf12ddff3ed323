//! Finds where a game came close to a forced win. Other moves of the defender there allow wins of many kinds.

use dilaram_movegen::{Game, Position, Turn};

use crate::proof::quick_win;

/// Enough for a series of checks.
const GLANCE_NODES: u64 = 1_000;
/// How many of the defender's last moves before a win are varied.
const VARIED_MOVES: usize = 2;

/// The positions that the defender could have reached just before each win in the game.
pub fn near_wins(game: &Game) -> Vec<Position> {
    let positions = game.positions();
    let is_won =
        Vec::from_iter(positions.iter().map(|&position| quick_win(position, GLANCE_NODES).is_some()));
    let first_wins = (2 * VARIED_MOVES..positions.len()).filter(|&ply| is_won[ply] && !is_won[ply - 2]);
    let plies = first_wins.flat_map(|ply| (0..VARIED_MOVES).map(move |back| ply - 2 * back));
    plies.flat_map(|ply| [positions[ply]].into_iter().chain(successors(positions[ply - 1]))).collect()
}

/// The position after each move. In Transchess each move gets only its first placement, as there can be billions.
fn successors(position: Position) -> impl Iterator<Item = Position> {
    position.next_steps(&[]).into_iter().flatten().filter_map(move |first| {
        let mut steps = vec![first];
        while let Some(&step) = position.next_steps(&steps).ok()?.first() {
            steps.push(step);
        }
        position.play(&Turn::new(&steps)?).ok()
    })
}
