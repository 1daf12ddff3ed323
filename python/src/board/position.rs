//! What a `Board` tells of its position: the pieces, the rights and the clocks.

use std::collections::BTreeMap;

use dilaram_movegen::{Color, Wing};
use pyo3::prelude::*;

use super::Board;
use crate::values::{self, Int, Object, flag};

#[pymethods]
impl Board {
    #[getter]
    fn variant(&self) -> &'static str {
        self.position().variant().name()
    }

    #[getter]
    fn turn(&self) -> bool {
        self.position().side_to_move() == Color::White
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    #[getter]
    fn halfmove_clock(&self) -> u16 {
        self.position().half_move_clock()
    }

    /// The plies since the game's first move, as the FEN's move number counts them.
    fn ply(&self) -> u64 {
        2 * u64::from(self.fullmove_number().saturating_sub(1)) + u64::from(!self.turn())
    }

    /// Set only if the capture is legal.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(|square| square.index())
    }

    fn has_castling_rights(&self, #[pyo3(from_py_with = flag)] color: bool) -> bool {
        self.has_kingside_castling_rights(color) || self.has_queenside_castling_rights(color)
    }

    fn has_kingside_castling_rights(&self, #[pyo3(from_py_with = flag)] color: bool) -> bool {
        self.position().has_castling(values::color(color), Wing::King)
    }

    fn has_queenside_castling_rights(&self, #[pyo3(from_py_with = flag)] color: bool) -> bool {
        self.position().has_castling(values::color(color), Wing::Queen)
    }

    /// Whether the king may still leap as a knight.
    fn has_leap(&self, #[pyo3(from_py_with = flag)] color: bool) -> bool {
        self.position().has_leap(values::color(color))
    }

    fn piece_at<'py>(&self, py: Python<'py>, square: Int) -> PyResult<Option<Object<'py>>> {
        self.position().piece_at(square.square()?).map(|piece| values::piece(py, piece)).transpose()
    }

    fn piece_type_at(&self, square: Int) -> PyResult<Option<u8>> {
        Ok(self.position().piece_at(square.square()?).map(|piece| values::piece_type(piece.kind())))
    }

    fn color_at(&self, square: Int) -> PyResult<Option<bool>> {
        Ok(self.position().piece_at(square.square()?).map(|piece| piece.color() == Color::White))
    }

    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<BTreeMap<usize, Object<'py>>> {
        self.position()
            .pieces()
            .map(|(square, piece)| Ok((square.index(), values::piece(py, piece)?)))
            .collect()
    }

    fn king(&self, #[pyo3(from_py_with = flag)] color: bool) -> usize {
        self.position().king(values::color(color)).index()
    }

    /// A 64-bit hash of the position without its clocks. It is the same in every run and every release.
    fn key(&self) -> u64 {
        self.position().key()
    }
}
