//! The class `LegalMoves`, which lists moves lazily because Transchess can have billions.

use std::collections::VecDeque;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Position, Turn};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::board::Board;
use crate::moves::Move;
use crate::values::{Object, value_error};

/// How many moves a `repr` names.
const MOVES_IN_REPR: usize = 64;
/// The GIL is released after this many moves. Nearly all positions have fewer, and do not pay for that.
const BATCH: usize = 1 << 14;

/// A live view of a board's legal moves. In Transchess they are generated one at a time.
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
        if position.variant().settings().multi_step() {
            let turns = MoveIterator { rest: Box::new(position.turns()), ready: VecDeque::new(), yielded: 0 };
            return Ok(Bound::new(py, turns)?.into_any());
        }
        // Python iterates over one of its own lists several times faster than over our iterator.
        let moves =
            position.next_steps(&[]).map_err(value_error)?.into_iter().map(|step| Move::of_step(py, step));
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
            turns.by_ref().take(MOVES_IN_REPR).filter_map(|turn| position.san(&turn).ok()).collect();
        names.extend(turns.next().map(|_| "...".into()));
        Ok(format!("<LegalMoves ({})>", names.join(", ")))
    }
}

#[pyclass(module = "dilaram._native")]
struct MoveIterator {
    rest: Box<dyn Iterator<Item = Turn> + Send + Sync>,
    ready: VecDeque<Turn>,
    yielded: usize,
}

#[pymethods]
impl MoveIterator {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, Move>>> {
        // `list()` does not check for Ctrl-C or let other threads run.
        py.check_signals()?;
        if self.yielded >= BATCH && self.ready.is_empty() {
            py.detach(|| self.ready.extend(self.rest.by_ref().take(BATCH)));
        }
        self.yielded = self.yielded.saturating_add(1);
        self.ready.pop_front().or_else(|| self.rest.next()).map(|turn| Move::of(py, &turn)).transpose()
    }
}
