//! The class `Book`, which reads an opening book.

use std::borrow::Cow;
use std::path::PathBuf;

use dilaram_book::{BookMove, built_in};
use dilaram_engine::Score;
use dilaram_movegen::Game;
use pyo3::prelude::*;

use crate::board::Board;
use crate::moves::Move;
use crate::values::{Int, Object, make, value_error};
use crate::{paths, pgn};

/// The book in a file. Without one, it is the built-in book of each board's game.
#[pyclass(module = "dilaram", frozen)]
pub struct Book(Option<dilaram_book::Book>);

impl Book {
    /// The book for a board, and the board's game.
    fn consult(&self, board: &Bound<Board>) -> PyResult<(Cow<'_, dilaram_book::Book>, Game)> {
        let game = board.try_borrow()?.game().clone();
        let variant = game.position().variant();
        match self.0.as_ref().or_else(|| built_in(variant)) {
            Some(book) if book.variant() == variant => Ok((Cow::Borrowed(book), game)),
            Some(book) => Err(value_error(format!("the book is of {}, not of {variant}", book.variant()))),
            None => Ok((Cow::Owned(dilaram_book::Book::new(variant)), game)),
        }
    }
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (path = None))]
    fn new(py: Python, path: Option<PathBuf>) -> PyResult<Self> {
        let open = |path: PathBuf| {
            paths::check_file(py, &path)?;
            let book = py.detach(|| dilaram_book::Book::open(&path));
            book.map_err(|error| value_error(format!("cannot read {}: {error}", path.display())))
        };
        path.map(open).transpose().map(Self)
    }

    /// The moves that the book knows: the analysed ones, best first, then the others, most played first.
    fn moves<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Vec<Object<'py>>> {
        let (py, (book, game)) = (board.py(), self.consult(board)?);
        let moves = py.detach(|| book.moves(&game)).map_err(value_error)?;
        moves.iter().map(|known| book_move(py, known)).collect()
    }

    /// A good move, chosen by chance as the engine would, or None. Without a seed it uses the module `random`.
    #[pyo3(signature = (board, *, seed = None))]
    fn pick<'py>(&self, board: &Bound<'py, Board>, seed: Option<Int>) -> PyResult<Option<Bound<'py, Move>>> {
        let (py, (book, game)) = (board.py(), self.consult(board)?);
        let seed = match seed {
            Some(seed) => seed.within("seed", 0..=u64::MAX)?,
            None => py.import("random")?.call_method1("getrandbits", (u64::BITS,))?.extract()?,
        };
        let picked = py.detach(|| book.pick(&game, &[], seed)).map_err(value_error)?;
        picked.map(|known| Move::of(py, &known.turn)).transpose()
    }

    /// The games that reached the board's position, the last added first.
    #[pyo3(signature = (board, *, limit = None))]
    fn games<'py>(&self, board: &Bound<'py, Board>, limit: Option<Int>) -> PyResult<Vec<Object<'py>>> {
        let (py, (book, game)) = (board.py(), self.consult(board)?);
        let limit = limit.map_or(Ok(usize::MAX), |limit| limit.within("limit", 0..=usize::MAX))?;
        let games = book.games(game.position()).take(limit);
        games.map(|found| pgn::game(py, found.map_err(value_error)?.record)).collect()
    }
}

fn book_move<'py>(py: Python<'py>, known: &BookMove) -> PyResult<Object<'py>> {
    let (centipawns, mate) = match known.score {
        Some(Score::Centipawns(lead)) => (Some(lead), None),
        Some(Score::Mate(moves)) => (None, Some(moves)),
        None => (None, None),
    };
    let (played, pv, results) = (Move::of(py, &known.turn)?, Move::list(py, &known.line)?, known.results);
    let counts = (results.white_wins, results.draws, results.black_wins);
    make(py, "BookMove", (played, centipawns, mate, known.depth, pv, results.games(), counts))
}
