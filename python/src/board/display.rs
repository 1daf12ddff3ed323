//! A `Board` as a diagram and as text.

use dilaram_diagram::Diagram;
use dilaram_movegen::Square;
use pyo3::prelude::*;

use super::Board;
use crate::values::{Int, Object, flag, value_error};

#[pymethods]
impl Board {
    /// A diagram, with the last move and its effects marked.
    #[pyo3(signature = (*, arrows = Vec::new(), marked = None, black_and_white = false, flipped = false, coordinates = true, size = None))]
    fn svg(
        &self,
        arrows: Vec<String>,
        marked: Option<&Object>,
        #[pyo3(from_py_with = flag)] black_and_white: bool,
        #[pyo3(from_py_with = flag)] flipped: bool,
        #[pyo3(from_py_with = flag)] coordinates: bool,
        size: Option<Int>,
    ) -> PyResult<String> {
        let mut diagram = match (self.game().positions(), self.game().turns()) {
            ([.., before, _], [.., turn]) => Diagram::after(before, turn).map_err(value_error)?,
            _ => Diagram::new(*self.position()),
        };
        diagram.arrows =
            arrows.iter().map(|arrow| arrow.parse().map_err(value_error)).collect::<PyResult<_>>()?;
        diagram.size = size.map_or(Ok(diagram.size), |size| size.within("size", 1..=u32::MAX))?;
        for square in marked.map(Object::try_iter).transpose()?.into_iter().flatten() {
            diagram.marked.push(square?.extract::<Int>()?.square()?);
        }
        (diagram.black_and_white, diagram.flipped, diagram.coordinates) =
            (black_and_white, flipped, coordinates);
        Ok(diagram.to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(Vec::new(), None, false, false, true, None)
    }

    fn __str__(&self) -> String {
        let symbol = |square| self.position().piece_at(square).map_or(".".into(), |piece| piece.to_string());
        let symbols: Vec<String> = Square::all().map(symbol).collect();
        let width = symbols.iter().map(String::len).max().unwrap_or(1);
        let row = |rank: &[String]| {
            let padded: String = rank.iter().map(|symbol| format!("{symbol:width$} ")).collect();
            padded.trim_end().to_owned()
        };
        symbols.chunks(8).rev().map(row).collect::<Vec<_>>().join("\n")
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', '{}')", self.position().variant().name(), self.position().fen())
    }
}
