//! The class `Move`, and the exceptions for a move that cannot be read or played.

use std::sync::LazyLock;

use dilaram_movegen::{Kind, MoveError, Position, Step, Turn};
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::values::{Int, Object, piece_type, value_error};

pub const NULL_SAN: &str = "--";
pub const NULL_UCI: &str = "0000";
pub const NULL_XBOARD: &str = "@@@@";

create_exception!(dilaram, InvalidMoveError, PyValueError, "The text is not written as a move.");
create_exception!(dilaram, IllegalMoveError, PyValueError, "The move is not legal in the position.");
create_exception!(dilaram, AmbiguousMoveError, PyValueError, "More than one piece can make the move.");

/// The exception that python-chess raises for the same fault.
fn exception(error: &MoveError, message: String) -> PyErr {
    match error {
        MoveError::Malformed(_) => InvalidMoveError::new_err(message),
        MoveError::Ambiguous(_) => AmbiguousMoveError::new_err(message),
        MoveError::GameTooLong => value_error(message),
        _ => IllegalMoveError::new_err(message),
    }
}

/// Turns the error of a move in `position` into an exception that gives the reason.
pub fn move_error(position: &Position) -> impl Fn(MoveError) -> PyErr {
    |error| exception(&error, position.explain(&error))
}

pub type PyMove<'py> = Bound<'py, Move>;

/// A move, with its transports in Transchess.
#[pyclass(module = "dilaram", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(pub Turn);

impl Move {
    /// Python objects are cached by step, so that listing the legal moves allocates none.
    pub fn of_step(py: Python<'_>, step: Step) -> PyResult<Bound<'_, Self>> {
        const STEPS: usize = 1 << 15;
        static CACHE: LazyLock<Vec<PyOnceLock<Py<Move>>>> =
            LazyLock::new(|| (0..STEPS).map(|_| PyOnceLock::new()).collect());
        let cached =
            CACHE[usize::from(step.bits()) % STEPS].get_or_try_init(py, || Py::new(py, Self(step.into())))?;
        Ok(cached.bind(py).clone())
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
        if uci == NULL_UCI {
            Ok(Self::null())
        } else {
            uci.parse().map(Self).map_err(|error| exception(&error, error.to_string()))
        }
    }

    /// A pass. It is the only move that is false.
    #[staticmethod]
    fn null() -> Self {
        Self(Turn::null())
    }

    /// Joins a move and its transports, which may come in any order.
    #[staticmethod]
    fn from_steps(steps: &Object) -> PyResult<Self> {
        let mut steps = Self::steps_of(steps)?;
        steps.get_mut(1..).unwrap_or_default().sort_by_key(|step| step.from());
        Turn::new(&steps).map(Self).ok_or_else(|| value_error(format!("no move has {} steps", steps.len())))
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

    pub fn uci(&self) -> String {
        if self.0.is_null() { NULL_UCI.into() } else { self.0.to_string() }
    }

    pub fn xboard(&self) -> String {
        if self.0.is_null() { NULL_XBOARD.into() } else { self.0.to_string() }
    }

    fn __bool__(&self) -> bool {
        !self.0.is_null()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_uci")?, (self.uci(),)))
    }
}
