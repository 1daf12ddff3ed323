use std::sync::LazyLock;

use dilaram_movegen::{Kind, Step, Turn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::values::{Int, Object, bad, piece_type};

/// A move, with its transports in Transchess.
#[pyclass(module = "dilaram", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(pub Turn);

impl Move {
    /// Each step has one object for good, so that listing moves allocates none.
    pub fn of_step(py: Python<'_>, step: Step) -> PyResult<Bound<'_, Self>> {
        const STEPS: usize = 1 << 15;
        static KNOWN: LazyLock<Vec<PyOnceLock<Py<Move>>>> =
            LazyLock::new(|| (0..STEPS).map(|_| PyOnceLock::new()).collect());
        let known =
            KNOWN[usize::from(step.bits()) % STEPS].get_or_try_init(py, || Py::new(py, Self(step.into())))?;
        Ok(known.bind(py).clone())
    }

    pub fn of<'py>(py: Python<'py>, turn: &Turn) -> PyResult<Bound<'py, Self>> {
        match *turn.steps() {
            [step] => Self::of_step(py, step),
            _ => Bound::new(py, Self(turn.clone())),
        }
    }

    pub fn list<'py>(py: Python<'py>, turns: &[Turn]) -> PyResult<Vec<Bound<'py, Self>>> {
        turns.iter().map(|turn| Self::of(py, turn)).collect()
    }

    /// The turns of any iterable of moves.
    pub fn turns(moves: &Object) -> PyResult<Vec<Turn>> {
        moves.try_iter()?.map(|item| Ok(item?.cast::<Self>()?.get().0.clone())).collect()
    }

    pub fn steps_of(moves: &Object) -> PyResult<Vec<Step>> {
        Ok(Self::turns(moves)?.iter().flat_map(Turn::steps).copied().collect())
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn new(from_square: Int, to_square: Int, promotion: Option<Int>) -> PyResult<Self> {
        let step = Step::new(from_square.square()?, to_square.square()?);
        let promotion = promotion.map(|kind| kind.kind("promotion", Kind::Knight)).transpose()?;
        Ok(Self(promotion.map_or(step, |kind| step.promoting(kind)).into()))
    }

    /// Reads `e2e3`, `a7a8q` or `g1f3,f1d5`. The move may be illegal.
    #[classmethod]
    fn from_uci(_class: &Bound<PyType>, uci: &str) -> PyResult<Self> {
        uci.parse().map(Self).map_err(bad)
    }

    /// Joins a move and its transports, which may come in any order.
    #[staticmethod]
    fn from_steps(steps: &Object) -> PyResult<Self> {
        let mut steps = Self::steps_of(steps)?;
        steps.get_mut(1..).unwrap_or_default().sort_by_key(|step| step.from());
        Turn::new(&steps).map(Self).ok_or_else(|| bad(format!("no move has {} steps", steps.len())))
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.first().from().index()
    }

    #[getter]
    fn to_square(&self) -> usize {
        self.0.first().to().index()
    }

    #[getter]
    fn promotion(&self) -> Option<u8> {
        self.0.first().promotion().map(piece_type)
    }

    /// The move itself, then each transport.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let steps = self.0.steps().iter().map(|&step| Self::of_step(py, step));
        PyTuple::new(py, steps.collect::<PyResult<Vec<_>>>()?)
    }

    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_uci")?, (self.uci(),)))
    }
}
