use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use dilaram_movegen::Position;
use dilaram_tablebase::{Error, Supply, Verdict};
use pyo3::prelude::*;

use crate::board::Board;
use crate::moves::Move;
use crate::paths;
use crate::values::{Object, bad, make};

type JudgedMove<'py> = (Bound<'py, Move>, Object<'py>);

/// The endgame tables of a folder. Without one, small tables are built in the cache folder as they are needed.
#[pyclass(module = "dilaram", frozen)]
pub struct Tables(pub Arc<Supply>);

impl Tables {
    fn read<T>(
        &self,
        py: Python,
        position: &Position,
        read: impl FnOnce(&dilaram_tablebase::Tables) -> Result<Option<T>, Error>,
    ) -> PyResult<Option<T>> {
        let tables = py.detach(|| {
            let interruption = OnceCell::new();
            let should_stop = || {
                let heard = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
                heard.into_iter().for_each(|error| drop(interruption.set(error)));
                interruption.get().is_some()
            };
            let tables = self.0.tables(position, &should_stop);
            interruption.into_inner().map_or(Ok(tables), Err)
        })?;
        tables.map_or(Ok(None), |tables| read(&tables).map_err(bad))
    }
}

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (folder = None))]
    fn new(py: Python, folder: Option<PathBuf>) -> PyResult<Self> {
        folder.iter().try_for_each(|folder| paths::check_folder(py, folder))?;
        let supply = folder.map_or_else(|| Ok(Supply::cache(log)), |folder| Supply::folder(&folder, log));
        Ok(Self(Arc::new(supply.map_err(bad)?)))
    }

    /// The result of best play for the side to move, or None if no table has the position.
    fn probe<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Object<'py>>> {
        let (py, position) = (board.py(), *board.try_borrow()?.position());
        let outcome = board.try_borrow()?.0.outcome();
        let verdict = match outcome.map(|outcome| outcome.winner) {
            Some(None) => Some(Verdict::Draw),
            Some(Some(winner)) if winner == position.side_to_move() => {
                Some(Verdict::Win { plies: 0, exact: true })
            }
            Some(Some(_)) => Some(Verdict::Loss { plies: 0, exact: true }),
            None => self.read(py, &position, |tables| tables.probe(position.variant(), position.board()))?,
        };
        verdict.map(|verdict| result(py, verdict)).transpose()
    }

    /// Every legal move with its result for the side that makes it, best first; None if a table is missing.
    fn moves<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Vec<JudgedMove<'py>>>> {
        let (py, position) = (board.py(), *board.try_borrow()?.position());
        if board.try_borrow()?.0.outcome().is_some() {
            return Ok(Some(Vec::new()));
        }
        let moves = self.read(py, &position, |tables| tables.moves(&position))?;
        let pair = |(turn, verdict)| Ok((Move::of(py, &turn)?, result(py, verdict)?));
        moves.map(|moves| moves.into_iter().map(pair).collect()).transpose()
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

/// Tells of a build or a fault through Python's `logging`.
fn log(message: &str) {
    Python::try_attach(|py| {
        let logger = py.import("logging").and_then(|logging| logging.call_method1("getLogger", ("dilaram",)));
        if let Err(error) = logger.and_then(|logger| logger.call_method1("warning", (message,))) {
            error.write_unraisable(py, None);
        }
    });
}
