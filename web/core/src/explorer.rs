//! The opening explorer: a position's moves in a book, and the games that reached it.

use dilaram_book::{BookMove, FoundGame, Results};
use dilaram_movegen::Position;
use serde::{Deserialize, Serialize};

use crate::book_cache::{BookCache, INDEX_TAG};
use crate::error::Error;
use crate::line::Line;
use crate::listing::{known_tag, pgn_title};
use crate::record::GameRecord;
use crate::score::text_for_white;
use crate::view::NamedTurn;

const MAX_LISTED_GAMES: usize = 500;

#[derive(Deserialize)]
pub struct ExplorerRequest {
    line: Line,
    /// The id under which the page has added the book.
    book: String,
    /// How many games to list.
    games: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Explored {
    /// The analysed ones, best first, and then the others, most played first.
    moves: Vec<ExploredMove>,
    /// Of all the games that reached the position.
    results: Tally,
    games: Vec<ExploredGame>,
    /// Whether a request for more games would list more.
    has_more: bool,
    /// What is missing from the book, in sentences.
    remark: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExploredMove {
    #[serde(flatten)]
    named: NamedTurn,
    /// From White's side. Null if the move has not been analysed.
    score: Option<String>,
    depth: u32,
    results: Tally,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tally {
    /// With those that have no result.
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExploredGame {
    title: String,
    date: String,
    /// How many moves had been played when it reached the position.
    ply: usize,
    /// Its place among the games that the page sent.
    index: Option<usize>,
    /// Only for a game that has no index, because it is in a book file.
    record: Option<GameRecord>,
}

impl ExplorerRequest {
    /// `None` if the page has to add the book first.
    pub fn answer(&self, books: &BookCache) -> Result<Option<Explored>, Error> {
        let game = self.line.game()?;
        let position = game.position();
        let Some(cached) = books.get(&self.book, position.variant()) else { return Ok(None) };
        let (book, results) = (&cached.book, cached.book.results(position)?);
        let moves = book.moves(&game)?;
        let warning = book.warning(position, &moves).unwrap_or_default();
        let moves = moves.iter().map(|known| ExploredMove::new(known, position));
        let count = self.games.min(MAX_LISTED_GAMES);
        let games = book.games(position).take(count).map(|found| ExploredGame::new(found?, cached.is_file));
        Ok(Some(Explored {
            moves: moves.collect::<Result<_, _>>()?,
            results: results.into(),
            games: games.collect::<Result<_, _>>()?,
            has_more: count < MAX_LISTED_GAMES && results.games() > count as u64,
            remark: format!("{warning} {}", cached.remark).trim().to_owned(),
        }))
    }
}

impl ExploredMove {
    fn new(known: &BookMove, position: &Position) -> Result<Self, Error> {
        Ok(Self {
            named: NamedTurn::new(position, &known.turn)?,
            score: known.score.map(|score| text_for_white(score, position.side_to_move())),
            depth: known.depth,
            results: known.results.into(),
        })
    }
}

impl From<Results> for Tally {
    fn from(results: Results) -> Self {
        let Results { white_wins: white, draws, black_wins: black, .. } = results;
        Self { games: results.games(), white, draws, black }
    }
}

impl ExploredGame {
    fn new(FoundGame { record, ply }: FoundGame, is_in_file: bool) -> Result<Self, Error> {
        Ok(Self {
            title: pgn_title(&record),
            date: known_tag(&record, "Date").unwrap_or_default().replace(".??", ""),
            ply,
            index: record.tag(INDEX_TAG).filter(|_| !is_in_file).and_then(|index| index.parse().ok()),
            record: is_in_file.then(|| GameRecord::new(&record)).transpose()?,
        })
    }
}
