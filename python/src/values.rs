//! Converts numbers, pieces and outcomes between Rust and Python, and makes the common exceptions.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use dilaram_movegen::{Color, Kind, Outcome, Piece, Square};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyInt;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

pub fn wrong_type(needed: &str, given: &Object) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{needed} is needed, not {name}")),
        Err(error) => error,
    }
}

/// A class of `_values.py`.
fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("dilaram._values").map(Bound::unbind))?;
    module.bind(py).getattr(name)
}

/// Makes an instance of a class of `_values.py`.
pub fn make<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    class(py, name)?.call1(arguments)
}

/// Any Python integer. One that is out of range then raises `ValueError` instead of `OverflowError`.
#[derive(Clone, Copy)]
pub struct Int(pub i128);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.extract() {
            Err(_) if object.is_instance_of::<PyInt>() => Err(value_error("the number is too large")),
            number => number.map(Self),
        }
    }
}

impl Int {
    pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
        self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> PyResult<T> {
        let number = T::try_from(self.0).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            value_error(format!("{name} must be from {} to {}, not {}", range.start(), range.end(), self.0))
        })
    }

    pub fn square(self) -> PyResult<Square> {
        Ok(Square::from_index(self.within("a square", 0..=63)?).expect("the index is in range"))
    }

    /// A piece type, from `lowest` to the king.
    pub fn kind(self, name: &str, lowest: Kind) -> PyResult<Kind> {
        Ok(Kind::ALL[usize::from(self.within(name, piece_type(lowest)..=piece_type(Kind::King))?) - 1])
    }
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    let duration = Duration::try_from_secs_f64(time).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| value_error(format!("time must be a positive number of seconds, not {time:?}")))
}

/// A colour or a switch. As in python-chess, 0 and 1 stand for `False` and `True`.
pub fn flag(object: &Object) -> PyResult<bool> {
    let from_number = |_| Ok(object.extract::<Int>()?.within("a color or a flag", 0..=1u8)? == 1);
    object.extract().or_else(from_number)
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn piece_type(kind: Kind) -> u8 {
    kind as u8 + 1
}

pub fn piece(py: Python<'_>, piece: Piece) -> PyResult<Object<'_>> {
    static PIECES: [PyOnceLock<Py<PyAny>>; Piece::INDICES] = [const { PyOnceLock::new() }; Piece::INDICES];
    let fields = (piece_type(piece.kind()), piece.color() == Color::White, piece.is_overloaded());
    let known = PIECES[piece.index()].get_or_try_init(py, || make(py, "Piece", fields).map(Bound::unbind))?;
    Ok(known.bind(py).clone())
}

pub fn read_piece(object: &Object) -> PyResult<Piece> {
    if !object.is_instance(&class(object.py(), "Piece")?)? {
        return Err(wrong_type("a dilaram.Piece", object));
    }
    let kind = object.getattr("piece_type")?.extract::<Int>()?.kind("a piece type", Kind::Pawn)?;
    let piece = Piece::new(color(object.getattr("color")?.is_truthy()?), kind);
    Ok(if object.getattr("overloaded")?.is_truthy()? { piece.overloaded() } else { piece })
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Object<'_>> {
    let termination = make(py, "Termination", (format!("{:?}", outcome.reason),))?;
    make(py, "Outcome", (termination, outcome.winner.map(|winner| winner == Color::White)))
}
