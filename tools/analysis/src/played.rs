//! A game as its players took it. Our rules draw by repetition and by the clock at once; theirs may have
//! needed a claim that nobody made.

use dilaram_movegen::{Game, Reason};

pub struct Played {
    pub game: Game,
    /// The last position that was such a draw, and that play went on from to one that was not.
    last_unclaimed: Option<usize>,
    ends_in_repetition: bool,
}

impl Played {
    pub fn new(game: Game) -> Self {
        let reason = |game: &Game| game.outcome().map(|outcome| outcome.reason);
        let is_claimable = |game: &Game| matches!(reason(game), Some(Reason::Repetition | Reason::MoveClock));
        let mut earlier = game.clone();
        while is_claimable(&earlier) && earlier.undo().is_some() {}
        let mut last_unclaimed = None;
        while last_unclaimed.is_none() && earlier.undo().is_some() {
            last_unclaimed = is_claimable(&earlier).then(|| earlier.turns().len());
        }
        Self { ends_in_repetition: reason(&game) == Some(Reason::Repetition), game, last_unclaimed }
    }

    /// The game after `ply` turns, with no more of its past than counts towards a draw.
    pub fn until(&self, ply: usize) -> Game {
        match self.last_unclaimed {
            Some(last) if ply <= last => Game::new(self.game.positions()[ply].with_clock_reset()),
            Some(last) if !self.ends_in_repetition => self.game.part(last, ply),
            _ => self.game.part(0, ply),
        }
    }
}
