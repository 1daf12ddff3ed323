//! Tablebase probing, for the search and the prover.

mod repetitions;
mod root;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use dilaram_movegen::internal::{Board, GameExt, PositionExt};
use dilaram_movegen::{Game, Position, Reason, Turn, Variant};
use dilaram_tablebase::{Error, Tables, Verdict};
pub use root::{GameVerdict, RootProbe, probe_game, probe_root};

use crate::score::{self, DRAW, MAX_EVAL, WIN};

pub struct TablebaseProber<'a> {
    tables: Option<&'a Tables>,
    variant: Variant,
    most_pieces: u32,
    hits: AtomicU64,
    /// The first error in reading a table. After it nothing is probed.
    fault: OnceLock<Error>,
}

impl<'a> TablebaseProber<'a> {
    pub fn new(tables: Option<&'a Tables>, variant: Variant) -> Self {
        let most_pieces = tables.map_or(0, |tables| tables.most_pieces(variant));
        Self { tables, variant, most_pieces, hits: AtomicU64::new(0), fault: OnceLock::new() }
    }

    /// Leaves the rest of the search without tables.
    pub fn close(&mut self) {
        self.most_pieces = 0;
    }

    #[inline(always)]
    pub fn may_contain(&self, board: &Board) -> bool {
        board.occupied().len() <= self.most_pieces
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    pub fn fault(&self) -> Option<String> {
        self.fault.get().map(Error::to_string)
    }

    pub fn verdict(&self, board: &Board) -> Option<Verdict> {
        let verdict = self.probe(board, |tables| tables.probe(self.variant, board))?;
        self.hits.fetch_add(1, Relaxed);
        Some(verdict)
    }

    /// The least distance to the win among the positions that would draw `game` if they came again. A win that is
    /// no longer than this cannot run into one of them.
    pub fn nearest_repetition(&self, game: &Game) -> Option<u16> {
        let distance = |position: &Position| match self.verdict(position.board())? {
            Verdict::Win { plies, .. } | Verdict::Loss { plies, .. } => Some(plies),
            Verdict::Draw => None,
        };
        game.on_brink_of_repetition().iter().filter_map(distance).min()
    }

    /// The legal turns with their results, the best first.
    fn moves(&self, position: &Position) -> Option<Vec<(Turn, Verdict)>> {
        self.probe(position.board(), |tables| tables.moves(position))
    }

    fn probe<T>(
        &self,
        board: &Board,
        look_up: impl FnOnce(&Tables) -> Result<Option<T>, Error>,
    ) -> Option<T> {
        let tables = self.tables.filter(|_| self.may_contain(board) && self.fault.get().is_none())?;
        look_up(tables).map_err(|error| self.fault.set(error)).ok()?
    }

    /// Goes on with best play from the end of a line of `game`, for as long as the tables show a winner.
    pub fn finish_line(&self, game: &Game, turns: &mut Vec<Turn>) {
        let play = |position: &mut Position, turn| position.play(turn).ok().inspect(|next| *position = *next);
        let mut later: Vec<_> = turns.iter().scan(*game.position(), play).collect();
        while let Some(&last) = later.last()
            && game.outcome_after(&later).is_none()
            && let Some(moves) = self.moves(&last)
            && let Some(&(_, best)) = moves.first().filter(|(_, best)| *best != Verdict::Draw)
        {
            let mut as_good = moves.into_iter().take_while(|&(_, verdict)| verdict == best);
            let Some((turn, next)) = as_good.find_map(|(turn, _)| {
                let next = last.play(&turn).ok()?;
                let end = game.outcome_after(&[&later[..], &[next]].concat());
                end.is_none_or(|end| end.reason != Reason::Repetition).then_some((turn, next))
            }) else {
                return;
            };
            turns.push(turn);
            later.push(next);
        }
    }
}

/// The search's score of a verdict for the side to move, `ply` plies from the root.
pub fn score_of(verdict: Verdict, ply: i32) -> i32 {
    let win = |plies: u16| score::win_at((ply + i32::from(plies)).min(WIN - MAX_EVAL - 1));
    match verdict {
        Verdict::Win { plies, .. } => win(plies),
        Verdict::Draw => DRAW,
        Verdict::Loss { plies, .. } => -win(plies),
    }
}
