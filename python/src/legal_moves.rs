use std::collections::VecDeque;

use dilaram_movegen::{Position, Turn};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::board::Board;
use crate::moves::Move;
use crate::values::{Object, bad};

/// How many moves a `repr` names.
const SHOWN: usize = 64;
/// A walk keeps the GIL for its first batch of moves, which is nearly always its last, and for no other.
const BATCH: usize = 1 << 14;

/// The legal moves of a board, whatever its position has become. Transchess's are made one at a time.
#[pyclass(module = "dilaram", frozen)]
pub struct LegalMoves(pub Py<Board>);

impl LegalMoves {
    fn position(&self, py: Python) -> PyResult<Position> {
        Ok(*self.0.try_borrow(py)?.position())
    }
}

#[pymethods]
impl LegalMoves {
    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let position = self.position(py)?;
        if position.variant().info().multi_step {
            let turns = Turns { rest: Box::new(position.turns()), ready: VecDeque::new(), given: 0 };
            return Ok(Bound::new(py, turns)?.into_any());
        }
        // Where there are few, Python goes through a list of its own several times as fast.
        let moves = position.next_steps(&[]).map_err(bad)?.into_iter().map(|step| Move::of_step(py, step));
        Ok(PyList::new(py, moves.collect::<PyResult<Vec<_>>>()?)?.try_iter()?.into_any())
    }

    fn __bool__(&self, py: Python) -> PyResult<bool> {
        Ok(self.position(py)?.turns().next().is_some())
    }

    fn __contains__(&self, py: Python, item: &Object) -> PyResult<bool> {
        let position = self.position(py)?;
        Ok(item.cast::<Move>().is_ok_and(|item| position.play(&item.get().0).is_ok()))
    }

    fn count(&self, py: Python) -> PyResult<u64> {
        let mut turns = self.position(py)?.turns();
        let mut count_batch = || turns.by_ref().take(BATCH).count();
        let mut batch = count_batch();
        let mut total = batch as u64;
        while batch == BATCH {
            py.check_signals()?;
            batch = py.detach(&mut count_batch);
            total += batch as u64;
        }
        Ok(total)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let position = self.position(py)?;
        let mut turns = position.turns();
        let mut names: Vec<_> =
            turns.by_ref().take(SHOWN).filter_map(|turn| position.san(&turn).ok()).collect();
        names.extend(turns.next().map(|_| "...".into()));
        Ok(format!("<LegalMoves ({})>", names.join(", ")))
    }
}

#[pyclass(module = "dilaram._native")]
struct Turns {
    rest: Box<dyn Iterator<Item = Turn> + Send + Sync>,
    ready: VecDeque<Turn>,
    given: usize,
}

#[pymethods]
impl Turns {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, Move>>> {
        // `list()` neither looks for Ctrl-C nor lets another thread run.
        py.check_signals()?;
        if self.given >= BATCH && self.ready.is_empty() {
            py.detach(|| self.ready.extend(self.rest.by_ref().take(BATCH)));
        }
        self.given = self.given.saturating_add(1);
        self.ready.pop_front().or_else(|| self.rest.next()).map(|turn| Move::of(py, &turn)).transpose()
    }
}
