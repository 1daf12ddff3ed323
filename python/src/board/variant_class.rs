//! A subclass of `Board` for each game, because `chess.engine` reads the game's name from a board's class.

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Position, Variant};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

use super::{Board, History};
use crate::values::value_error;

/// The base of the subclasses. Calling one gives the starting position of its game.
#[pyclass(module = "dilaram._native", extends = Board, subclass)]
pub struct VariantBoard;

#[pymethods]
impl VariantBoard {
    #[new]
    #[classmethod]
    fn new(class: &Bound<PyType>) -> PyResult<PyClassInitializer<Self>> {
        let variant = class.getattr("uci_variant")?.extract::<String>()?.parse().map_err(value_error)?;
        Ok(PyClassInitializer::from(Board(History::new(Position::start(variant)))).add_subclass(Self))
    }
}

/// A Python board of the right subclass. Every board is made here.
pub fn new_board(py: Python<'_>, history: History) -> PyResult<Bound<'_, Board>> {
    static CLASSES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let (classes, variant) =
        (CLASSES.get_or_init(py, || PyDict::new(py).unbind()).bind(py), history.start().variant());
    if !classes.contains(variant.name())? {
        classes.set_item(variant.name(), subclass(py, variant)?)?;
    }
    let board = classes.as_any().get_item(variant.name())?.call0()?.cast_into::<Board>()?;
    board.borrow_mut().0 = history;
    Ok(board)
}

fn subclass(py: Python, variant: Variant) -> PyResult<Py<PyAny>> {
    let attributes = PyDict::new(py);
    attributes.set_item("__module__", "dilaram")?;
    attributes.set_item("__doc__", py.get_type::<Board>().getattr("__doc__")?)?;
    attributes.set_item("__slots__", ())?;
    attributes.set_item("uci_variant", variant.plain_name())?;
    attributes.set_item("xboard_variant", variant.xboard_name())?;
    attributes.set_item("chess960", false)?;
    Ok(py.get_type::<PyType>().call1(("Board", (py.get_type::<VariantBoard>(),), attributes))?.unbind())
}
