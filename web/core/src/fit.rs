//! Finds the game whose rules a file's moves fit, for files that do not name their game.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Game, Variant, epd, pgn};

use crate::listing::{File, Format};

/// The file is read once for each game, so only this many of its records are tried.
const SAMPLE_RECORDS: usize = 50;

impl File<'_> {
    /// The game that fits best, if it fits better than the assumed one. Of equals, the first is taken.
    pub fn fitting_game(&self) -> Option<Variant> {
        let games = [self.assumed].into_iter().chain(Variant::listed());
        games.min_by_key(|&variant| std::cmp::Reverse(self.fit(variant))).filter(|&best| best != self.assumed)
    }

    /// A record earns a point if it can be read, one if its solution is legal, and one if that ends the game.
    fn fit(&self, variant: Variant) -> usize {
        let text = self.encoding.decode(self.bytes);
        let points = |record: epd::Record| {
            let solution = record.solution().ok().flatten();
            1 + usize::from(solution.is_some())
                + usize::from(solution.as_ref().and_then(Game::outcome).is_some())
        };
        match self.format {
            Format::Pgn => {
                pgn::Reader::new(text, variant).keeping_nulls().take(SAMPLE_RECORDS).flatten().count()
            }
            Format::Epd => epd::Reader::new(text, variant).take(SAMPLE_RECORDS).flatten().map(points).sum(),
        }
    }
}
