//! Lists the moves that a player may make in advance, while the other side is to move.

use std::collections::BTreeMap;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{MoveError, Position, Step, Turn};

/// The moves of the waiting side's pieces that some reply leaves legal. A pawn promotes to the strongest piece.
pub fn premoves(position: &Position) -> Result<Vec<Step>, MoveError> {
    let mut found = BTreeMap::new();
    for first in position.next_steps(&[])? {
        let Some(reply) = completed(position, first)? else { continue };
        let after = position.play(&reply)?;
        for step in after.next_steps(&[])? {
            // A piece that the reply has converted or transported is not there to be picked up yet.
            if position.piece_at(step.from()) == after.piece_at(step.from()) {
                let known = found.entry((step.from(), step.to())).or_insert(step);
                *known = std::cmp::max_by_key(*known, step, |step| step.promotion().map(|kind| kind as u8));
            }
        }
    }
    Ok(found.into_values().collect())
}

/// One turn that begins with `first`. Transchess can have too many placements to try them all.
fn completed(position: &Position, first: Step) -> Result<Option<Turn>, MoveError> {
    let mut steps = vec![first];
    while position.walk(&steps)?.0.side() == position.side_to_move() {
        let Some(&next) = position.next_steps(&steps)?.first() else { return Ok(None) };
        steps.push(next);
    }
    Ok(Turn::new(&steps))
}
