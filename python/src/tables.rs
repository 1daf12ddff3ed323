//! The class `Tables`, which probes the endgame tablebases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dilaram_engine::internal::probe_game;
use dilaram_movegen::Position;
use dilaram_movegen::internal::{GameExt, PositionExt};
use dilaram_tablebase::{Error, TableProvider, Tables as Tablebase, Verdict};
use pyo3::prelude::*;

use crate::board::Board;
use crate::logging::log;
use crate::moves::Move;
use crate::values::{Object, make, value_error};
use crate::{interruptible, paths};

type JudgedMove<'py> = (Bound<'py, Move>, Option<Object<'py>>);

/// The endgame tables of a folder. Without one, small tables are built in the cache folder as they are needed.
#[pyclass(module = "dilaram", frozen)]
pub struct Tables(pub Arc<TableProvider>);

impl Tables {
    fn read<T: Send>(
        &self,
        py: Python,
        position: &Position,
        read: impl FnOnce(&Tablebase) -> Result<Option<T>, Error> + Send,
    ) -> PyResult<Option<T>> {
        let Some(tables) = self.covering(py, position)? else { return Ok(None) };
        py.detach(|| read(&tables)).map_err(value_error)
    }

    /// The tables that hold a position, which may have to be built first.
    fn covering(&self, py: Python, position: &Position) -> PyResult<Option<Arc<Tablebase>>> {
        let found = py.detach(|| self.0.at_hand(position));
        if found.is_some() || Tablebase::material(position).is_err() {
            return Ok(found);
        }
        let built =
            interruptible::run(py, None, |signals| self.0.tables(position, &|| signals.is_stopped()))?;
        // The rules alone decide some endings, such as one with a bare king. They need no file.
        let needs_no_file = |tables: &Tablebase| tables.most_pieces(position.variant()) == 0;
        Ok(built.or_else(|| {
            Tablebase::open_for(position, Path::new("")).ok().filter(needs_no_file).map(Arc::new)
        }))
    }
}

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (folder = None))]
    fn new(py: Python, folder: Option<PathBuf>) -> PyResult<Self> {
        folder.iter().try_for_each(|folder| paths::check_folder(py, folder))?;
        let table_provider = folder
            .map_or_else(|| Ok(TableProvider::cache(log)), |folder| TableProvider::folder(&folder, log));
        Ok(Self(Arc::new(table_provider.map_err(value_error)?)))
    }

    /// The result of best play for the side to move. None if no table has the position, or if a
    /// repetition may change the result.
    fn probe<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Object<'py>>> {
        let (py, game) = (board.py(), board.try_borrow()?.game().clone());
        let position = game.position();
        let verdict = match game.outcome() {
            Some(outcome) => Some(Verdict::at_end(outcome, position.side_to_move())),
            // If nothing has been repeated, one probe is enough, and it is much faster than ranking the moves.
            None if game.on_brink_of_repetition().is_empty() => {
                self.read(py, position, |tables| tables.probe(position.variant(), position.board()))?
            }
            None => self.read(py, position, |tables| probe_game(tables, &game))?.and_then(|it| it.verdict),
        };
        verdict.map(|verdict| result(py, verdict)).transpose()
    }

    /// Every legal move with its result for the side that makes it, best first, or None if a table is missing.
    /// A result is None if a repetition may change it.
    fn moves<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Vec<JudgedMove<'py>>>> {
        let (py, game) = (board.py(), board.try_borrow()?.game().clone());
        if game.outcome().is_some() {
            return Ok(Some(Vec::new()));
        }
        let probed = self.read(py, game.position(), |tables| probe_game(tables, &game))?;
        let pair = |(turn, verdict): (_, Option<_>)| {
            Ok((Move::of(py, &turn)?, verdict.map(|verdict| result(py, verdict)).transpose()?))
        };
        probed.map(|probed| probed.moves.into_iter().map(pair).collect()).transpose()
    }
}

fn result(py: Python<'_>, verdict: Verdict) -> PyResult<Object<'_>> {
    let fields = match verdict {
        Verdict::Win { plies, exact } => (1, Some(plies), exact),
        Verdict::Draw => (0, None, true),
        Verdict::Loss { plies, exact } => (-1, Some(plies), exact),
    };
    make(py, "TableResult", fields)
}
