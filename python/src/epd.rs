//! Reads and writes EPD for `dilaram.epd`.

use dilaram_movegen::{Position, epd};
use dilaram_text::Encoding;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyIterator, PyMapping, PyString};

use crate::board::{Board, History, new_board};
use crate::chunks::{Faults, Input};
use crate::moves::{Move, PyMove, move_error};
use crate::values::{Object, value_error, wrong_type};

/// Reads records from an iterator of `bytes`.
#[pyclass(module = "dilaram._native")]
pub struct EpdReader {
    records: epd::Reader<Input>,
    faults: Faults,
}

#[pymethods]
impl EpdReader {
    #[new]
    fn new(chunks: Py<PyIterator>, variant: &str, encoding_advice: String) -> PyResult<Self> {
        let (faults, chunks) = Faults::watching(chunks, encoding_advice);
        let input: Input = Box::new(Encoding::default().decode(chunks));
        Ok(Self { records: epd::Reader::new(input, variant.parse().map_err(value_error)?), faults })
    }

    /// The next record, or None at the end. A bad line's error is returned, so that reading can go on.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.faults.convert(py, self.records.next(), |record| {
            let board = new_board(py, History::new(record.position))?;
            let operations = record.operations().into_py_dict(py)?;
            py.import("dilaram.epd")?.call_method1("Record", (board, operations, record.notes()))
        })
    }
}

#[pyfunction]
pub fn write_epd(record: &Object) -> PyResult<String> {
    Ok(convert(record)?.1)
}

/// The moves that `bm` or `am` names, or for `pv` the published solution.
#[pyfunction]
pub fn epd_moves<'py>(record: &Object<'py>, opcode: &str) -> PyResult<Vec<PyMove<'py>>> {
    let (py, record) = (record.py(), convert(record)?.0);
    let turns = match opcode {
        "pv" => record.solution().map(|game| game.map(|game| game.turns().to_vec()).unwrap_or_default()),
        _ => record.turns(opcode),
    };
    Move::list(py, &turns.map_err(value_error)?)
}

/// An `epd.Record` of Python as one of Rust, and as a line.
pub fn convert(record: &Object) -> PyResult<(epd::Record, String)> {
    let position = *record.getattr("board")?.cast::<Board>()?.try_borrow()?.position();
    let notes: Vec<String> = record.getattr("notes")?.extract()?;
    write(&position, Some(record.getattr("operations")?.cast()?), &notes)
}

pub fn write(
    position: &Position,
    operations: Option<&Bound<PyMapping>>,
    notes: &[String],
) -> PyResult<(epd::Record, String)> {
    let items: Vec<(String, Object)> = operations.map_or(Ok(Vec::new()), |it| it.items()?.extract())?;
    let operands = items.iter().map(|(opcode, value)| operand(*position, opcode, value));
    let operands = operands.collect::<PyResult<Vec<_>>>()?;
    let operations: Vec<_> =
        items.iter().zip(&operands).map(|((opcode, _), it)| (&**opcode, &**it)).collect();
    let notes: Vec<_> = notes.iter().map(String::as_str).collect();
    epd::Record::write(position, &operations, &notes).map_err(value_error)
}

/// As in python-chess, the moves of `pv` follow one another, and those of other opcodes are alternatives.
fn operand(mut position: Position, opcode: &str, value: &Object) -> PyResult<String> {
    if value.is_none() {
        return Ok(String::new());
    }
    if value.is_instance_of::<PyString>()
        || !value.is_instance_of::<PyBool>() && value.extract::<f64>().is_ok()
    {
        return value.str()?.extract();
    }
    let turns = match value.cast::<Move>() {
        Ok(single) => vec![single.get().0.clone()],
        Err(_) if value.hasattr("__iter__")? => Move::turns(value)?,
        Err(_) => return Err(wrong_type(&format!("for {opcode}, text, a number or a list of moves"), value)),
    };
    let mut words = Vec::new();
    for turn in &turns {
        words.push(position.san(turn).map_err(move_error(&position))?);
        if opcode.eq_ignore_ascii_case("pv") {
            position = position.play(turn).map_err(move_error(&position))?;
        }
    }
    Ok(words.join(" "))
}
