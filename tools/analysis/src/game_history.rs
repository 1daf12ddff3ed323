//! Gives each position of a recorded game the history that counts towards a draw.
//!
//! Our rules end a game at once on a threefold repetition or by the move-count rule. The players' rules may
//! have required a claim, so a game can go on past such a draw. That draw must not affect the scores.

use dilaram_movegen::{Game, Reason};

/// How much history a search is given. It is more than any move-count rule allows, and the bound keeps the
/// time to review a game proportional to its length.
const HISTORY_PLIES: usize = 300;

pub struct GameHistory {
    pub game: Game,
    /// The ply of the last draw that was not claimed and was followed by a position that is not drawn.
    last_unclaimed: Option<usize>,
    ends_in_repetition: bool,
}

impl GameHistory {
    pub fn new(game: Game) -> Self {
        let reason = |ply| with_history(&game, 0, ply).outcome().map(|outcome| outcome.reason);
        let is_claimable = |&ply: &usize| matches!(reason(ply), Some(Reason::Repetition | Reason::MoveClock));
        let last = game.turns().len();
        let last_unclaimed = (0..=last).rev().skip_while(is_claimable).find(is_claimable);
        Self { ends_in_repetition: reason(last) == Some(Reason::Repetition), last_unclaimed, game }
    }

    /// The game after `ply` plies, with only the history that counts towards a draw.
    pub fn until(&self, ply: usize) -> Game {
        match self.last_unclaimed {
            Some(last) if ply <= last => Game::new(self.game.positions()[ply].with_clock_reset()),
            Some(last) if !self.ends_in_repetition => with_history(&self.game, last, ply),
            _ => with_history(&self.game, 0, ply),
        }
    }
}

/// The part of `game` that ends at `ply` and begins no earlier than `first`. The final position keeps all of
/// that history, so that the game's result is always the one that the rules give.
fn with_history(game: &Game, first: usize, ply: usize) -> Game {
    let is_final = ply == game.turns().len();
    game.part(if is_final { first } else { first.max(ply.saturating_sub(HISTORY_PLIES)) }, ply)
}
