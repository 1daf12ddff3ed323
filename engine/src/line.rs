//! Turns the search's lines into whole turns, and finds how they end.

use dilaram_movegen::internal::{GameExt, PositionExt};
use dilaram_movegen::{Game, Position, Step, Turn};
use dilaram_tablebase::Verdict;

use crate::score::is_about_to_bare_back;
use crate::tablebase::TablebaseProber;

/// A principal variation, replayed from the root.
pub struct Line {
    /// Never empty. They stop where the game ends.
    pub turns: Vec<Turn>,
    /// The position after each turn.
    positions: Vec<Position>,
}

impl Line {
    /// The whole turns that legal `steps` make. The first turn is finished if the steps leave it open.
    pub fn replay(game: &Game, steps: &[Step]) -> Self {
        let (mut position, mut steps) = (*game.position(), steps.iter().copied());
        let (mut line, mut made) = (Self { turns: Vec::new(), positions: Vec::new() }, Vec::new());
        loop {
            let finish = || line.turns.is_empty().then(|| position.next_steps(&made).ok()?.pop())?;
            let Some(step) = steps.next().or_else(finish) else { return line };
            made.push(step);
            let Some(turn) = Turn::new(&made) else { return line };
            let Ok(next) = position.play(&turn) else { continue };
            made.clear();
            position = next;
            line.turns.push(turn);
            line.positions.push(position);
            if game.outcome_after(&line.positions).is_some() {
                return line;
            }
        }
    }

    /// Whether the line ends by repeating itself, or in a position that is drawn by the rules or the tablebase.
    pub fn ends_in_draw(&self, game: &Game, tablebase: &TablebaseProber) -> bool {
        match (game.outcome_after(&self.positions), self.positions.last()) {
            (Some(outcome), _) => outcome.winner.is_none(),
            (None, Some(last)) => {
                let board = last.board();
                let repeats = self.positions.iter().filter(|earlier| earlier.key() == last.key()).count() > 1;
                repeats || is_about_to_bare_back(board) || tablebase.verdict(board) == Some(Verdict::Draw)
            }
            (None, None) => false,
        }
    }
}
