//! A `Board`'s position as FEN and EPD, and its moves in SAN, UCI and XBoard notation.

use dilaram_movegen::{MoveError, Position, Turn};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Board, History, read_position};
use crate::epd;
use crate::moves::{Move, NULL_SAN, NULL_UCI, NULL_XBOARD, PyMove, move_error};
use crate::values::{Object, flag, value_error};

/// The ways that python-chess lets a null move be written in SAN.
const NULL_SANS: [&str; 4] = [NULL_SAN, "Z0", NULL_UCI, NULL_XBOARD];

impl Board {
    fn parse<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        nulls: &[&str],
        parse: fn(&Position, &str) -> Result<Turn, MoveError>,
    ) -> PyResult<PyMove<'py>> {
        let turn = if nulls.contains(&text) { Ok(Turn::null()) } else { parse(self.position(), text) };
        Move::of(py, &turn.map_err(move_error(self.position()))?)
    }

    fn push_parsed<'py>(&mut self, parsed: PyMove<'py>) -> PyResult<PyMove<'py>> {
        self.push(parsed.get()).map(|()| parsed)
    }
}

fn san(position: &Position, turn: &Turn) -> PyResult<String> {
    let san = if turn.is_null() {
        position.play_or_pass(turn).map(|_| NULL_SAN.into())
    } else {
        position.san(turn)
    };
    san.map_err(move_error(position))
}

#[pymethods]
impl Board {
    /// The keywords are python-chess's. A board keeps an en passant square only if the capture is legal.
    #[pyo3(signature = (*, shredder = false, en_passant = "legal"))]
    fn fen(&self, #[pyo3(from_py_with = flag)] shredder: bool, en_passant: &str) -> PyResult<String> {
        match (shredder, en_passant) {
            (true, _) => Err(value_error("Shredder FEN is not supported")),
            (_, "legal" | "fen" | "xfen") => Ok(self.position().fen()),
            _ => Err(value_error(format!("en_passant must be 'legal', 'fen' or 'xfen', not {en_passant:?}"))),
        }
    }

    /// A line of EPD with these operations, which also names the game.
    #[pyo3(signature = (**operations))]
    fn epd(&self, operations: Option<&Bound<PyDict>>) -> PyResult<String> {
        Ok(epd::write(self.position(), operations.map(|it| it.as_mapping()), &[])?.1)
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        self.position().fen().chars().take_while(|&letter| letter != ' ').collect()
    }

    /// Sets the position from a FEN or lists of pieces, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        self.0 = History::new(read_position(self.position().variant(), fen)?);
        Ok(())
    }

    fn san(&self, r#move: &Move) -> PyResult<String> {
        san(self.position(), &r#move.0)
    }

    fn uci(&self, r#move: &Move) -> String {
        r#move.uci()
    }

    fn xboard(&self, r#move: &Move) -> String {
        r#move.xboard()
    }

    /// Moves played one after another, in SAN with move numbers.
    fn variation_san(&self, variation: &Object) -> PyResult<String> {
        let (mut position, mut words) = (*self.position(), Vec::new());
        for turn in Move::turns(variation)? {
            words.push(position.turn_label(words.is_empty()) + &san(&position, &turn)?);
            position = position.play_or_pass(&turn).map_err(move_error(&position))?;
        }
        Ok(words.join(" "))
    }

    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<PyMove<'py>> {
        self.parse(py, san, &NULL_SANS, Position::parse_san)
    }

    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<PyMove<'py>> {
        self.parse(py, uci, &[NULL_UCI], Position::parse_coordinates)
    }

    /// Reads coordinates or SAN, since an XBoard engine may send either.
    fn parse_xboard<'py>(&self, py: Python<'py>, xboard: &str) -> PyResult<PyMove<'py>> {
        self.parse(py, xboard, &NULL_SANS, Position::parse_turn)
    }

    fn push_san<'py>(&mut self, py: Python<'py>, san: &str) -> PyResult<PyMove<'py>> {
        self.push_parsed(self.parse_san(py, san)?)
    }

    pub fn push_uci<'py>(&mut self, py: Python<'py>, uci: &str) -> PyResult<PyMove<'py>> {
        self.push_parsed(self.parse_uci(py, uci)?)
    }

    fn push_xboard<'py>(&mut self, py: Python<'py>, san: &str) -> PyResult<PyMove<'py>> {
        self.push_parsed(self.parse_xboard(py, san)?)
    }

    fn san_and_push(&mut self, r#move: &Move) -> PyResult<String> {
        let san = self.san(r#move)?;
        self.push(r#move).map(|()| san)
    }
}
