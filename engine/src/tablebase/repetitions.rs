//! Checks that a tablebase win does not run into a threefold repetition, which the tablebase knows nothing of.

use std::collections::HashMap;

use dilaram_movegen::internal::{GameExt, PositionExt, VariantExt};
use dilaram_movegen::{Game, Position};
use dilaram_tablebase::Verdict;

use super::TablebaseProber;

/// After this many positions the check gives up, and takes the win to hold.
const MOST_POSITIONS: usize = 20_000;

pub struct RepetitionCheck<'a> {
    tablebase: &'a TablebaseProber<'a>,
    should_stop: &'a dyn Fn() -> bool,
    /// The keys of the positions that would draw if they came again.
    repeated: Vec<u64>,
    nearest: Option<u16>,
    /// By key and clock.
    known: HashMap<(u64, u16), bool>,
}

impl<'a> RepetitionCheck<'a> {
    pub fn new(game: &Game, tablebase: &'a TablebaseProber<'a>, should_stop: &'a dyn Fn() -> bool) -> Self {
        let repeated = game.on_brink_of_repetition().iter().map(|it| it.board().key()).collect();
        let nearest = tablebase.nearest_repetition(game);
        Self { tablebase, should_stop, repeated, nearest, known: HashMap::new() }
    }

    pub fn draws(&self, position: &Position) -> bool {
        self.repeated.contains(&position.board().key())
    }

    /// Whether the winner of `position` can get there by the tables' best moves, whatever the defence.
    pub fn win_holds(&mut self, position: &Position) -> bool {
        let board = position.board();
        let Some(nearest) = self.nearest else { return true };
        if self.draws(position) {
            return false;
        }
        let Some(verdict @ (Verdict::Win { plies, exact } | Verdict::Loss { plies, exact })) =
            self.tablebase.verdict(board)
        else {
            return true;
        };
        let is_out_of_reach =
            exact && plies <= nearest || board.clock() == 0 && !position.variant().settings().pawns_return();
        if is_out_of_reach || self.known.len() >= MOST_POSITIONS || (self.should_stop)() {
            return true;
        }
        let place = (board.key(), board.clock());
        if let Some(&known) = self.known.get(&place) {
            return known;
        }
        // A line that comes back here has got nowhere.
        self.known.insert(place, false);
        let moves = self.tablebase.moves(position).unwrap_or_default();
        let mut wins_after = |turn| position.play(turn).is_ok_and(|next| self.win_holds(&next));
        let wins = if matches!(verdict, Verdict::Win { .. }) {
            moves.iter().take_while(|(_, verdict)| *verdict == moves[0].1).any(|(turn, _)| wins_after(turn))
        } else {
            moves.iter().all(|(turn, _)| wins_after(turn))
        };
        self.known.insert(place, wins);
        wins
    }
}
