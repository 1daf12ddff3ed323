//! Chooses a move to play from a book.

use dilaram_engine::Score;
use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Turn};
use dilaram_storage::FormatError;

use crate::key::stable_hash;
use crate::{Book, BookMove, value};

/// How much worse than the best a move may be, and still be played.
struct Margin {
    /// Of expected score. A move must lose less than this.
    thousandths: u32,
    /// This matters where the game is all but decided.
    centipawns: i32,
}

const USUAL_MARGIN: Margin = Margin { thousandths: 15, centipawns: 30 };
/// With transports, scores change by more than the usual margin from one depth to the next.
const TRANSPORT_MARGIN: Margin = Margin { thousandths: 70, centipawns: 90 };

/// Those of a position's `moves` that are fit to play, each with a weight in proportion to its chance.
///
/// If the position has a `best` score, they are the moves that score nearly as well. Otherwise they are weighted
/// by the points that they won. None returns to an earlier position or draws the game at once.
fn good_moves<'a>(game: &Game, moves: &'a [BookMove], best: Option<Score>) -> Vec<(&'a BookMove, u64)> {
    let position = game.position();
    let margin = if position.variant().settings().multi_step() { TRANSPORT_MARGIN } else { USUAL_MARGIN };
    let weight = |known: &BookMove| match (best, known.score) {
        (None, _) => {
            2 * known.results.wins(position.side_to_move()) + known.results.draws + known.results.unknown
        }
        (Some(best @ Score::Centipawns(most)), Some(score @ Score::Centipawns(lead))) => {
            let loss = best.expectation(position).saturating_sub(score.expectation(position));
            if most - lead > margin.centipawns { 0 } else { margin.thousandths.saturating_sub(loss).into() }
        }
        (best, score) => (best == score).into(),
    };
    let keeps_playing = |known: &BookMove| {
        position.play(&known.turn).is_ok_and(|next| {
            next.outcome().is_none_or(|outcome| outcome.winner == Some(position.side_to_move()))
                && game.positions().iter().all(|earlier| earlier.key() != next.key())
        })
    };
    let weighted = moves.iter().map(|known| (known, weight(known)));
    weighted.filter(|&(known, weight)| weight > 0 && keeps_playing(known)).collect()
}

impl Book {
    /// One of the good moves, by chance. Unless `allowed` is empty, it is one of those. The same seed gives
    /// the same move, and one seed may serve a whole game.
    pub fn pick(&self, game: &Game, allowed: &[Turn], seed: u64) -> Result<Option<BookMove>, FormatError> {
        let moves = self.moves(game)?;
        // Only a search of the position itself shows that no other move is far better.
        let best = moves.first().zip(self.search_of(game.position())).and_then(|(first, search)| {
            first.score.map(value::from_score).max(search.others()).map(value::to_score)
        });
        let mut good = good_moves(game, &moves, best);
        good.retain(|(known, _)| allowed.is_empty() || allowed.contains(&known.turn));
        let total: u64 = good.iter().map(|(_, weight)| weight).sum();
        let chance = stable_hash([seed, game.position().key()].map(u64::to_le_bytes).as_flattened());
        let (ticket, mut sum) = (chance % total.max(1), 0);
        let picked = good.into_iter().find(|(_, weight)| {
            sum += weight;
            sum > ticket
        });
        Ok(picked.map(|(known, _)| known.clone()))
    }
}
