//! Finds the line that answers a wrong move, and ends it where a reader can see what it leads to.

use std::time::Duration;

use dilaram_analysis::BestPlay;
use dilaram_movegen::{Game, Position, Turn};

use crate::score::ScoredLine;

const FIRST_SEARCH_TIME: Duration = Duration::from_millis(300);
/// A principal variation can end early, at a table hit. Short searches then continue it.
const LATER_SEARCH_TIME: Duration = Duration::from_millis(40);
/// A line is shown to its result if that comes within this many plies.
const MAX_PLIES: usize = 24;
/// Any other line has at least this many.
const MIN_PLIES: usize = 5;

/// The best line for the side to move in `game`.
pub fn refutation(game: &Game, search: &mut dyn FnMut(&Game, Duration) -> ScoredLine) -> ScoredLine {
    let mut line = search(game, FIRST_SEARCH_TIME);
    let (mut end, mut next) = (game.clone(), std::mem::take(&mut line.turns).into_iter());
    while line.turns.len() < MAX_PLIES && end.outcome().is_none() {
        if next.len() == 0 {
            next = search(&end, LATER_SEARCH_TIME).turns.into_iter();
        }
        let Some(turn) = next.next().filter(|turn| end.play(turn).is_ok()) else { break };
        line.turns.push(turn);
    }
    // A short search can blunder, so a loss is shown only if the first search saw it coming.
    let side = game.position().side_to_move();
    let is_shown = |winner| winner != Some(!side) || line.expectation(side) == 0;
    if !end.outcome().is_some_and(|outcome| is_shown(outcome.winner)) {
        line.turns = until_quiet(game.position(), &line.turns).to_vec();
    }
    line
}

/// The first few moves of a line. It is never cut in check, or just before a capture or an effect.
pub fn until_quiet<'a>(start: &Position, turns: &'a [Turn]) -> &'a [Turn] {
    let mut position = *start;
    for (plies, turn) in turns.iter().enumerate() {
        let is_quiet = !position.in_check() && !position.is_noisy(turn);
        match position.play(turn) {
            Ok(next) if plies < MIN_PLIES || !is_quiet => position = next,
            _ => return &turns[..plies],
        }
    }
    turns
}
