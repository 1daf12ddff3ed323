//! The moves of a `Board`: listing, judging, playing and taking back.

use dilaram_diagram::Fate;
use dilaram_movegen::Turn;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::{Board, History, new_board};
use crate::legal_moves::LegalMoves;
use crate::moves::{Move, PyMove, move_error};
use crate::values::{self, Object, make};

fn last_move(py: Python<'_>, turn: Option<Turn>) -> PyResult<PyMove<'_>> {
    Move::of(py, &turn.ok_or_else(|| PyIndexError::new_err("no move has been played"))?)
}

#[pymethods]
impl Board {
    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoves {
        LegalMoves(this)
    }

    /// The steps that can follow `made` within one move. The list is empty when the move is complete.
    #[pyo3(signature = (made = None))]
    fn legal_steps<'py>(&self, py: Python<'py>, made: Option<&Object>) -> PyResult<Vec<PyMove<'py>>> {
        let made = made.map(Move::steps_of).transpose()?.unwrap_or_default();
        let steps = self.position().next_steps(&made).map_err(move_error(self.position()))?;
        steps.into_iter().map(|step| Move::of_step(py, step)).collect()
    }

    fn is_legal(&self, r#move: &Move) -> bool {
        self.position().play(&r#move.0).is_ok()
    }

    fn is_capture(&self, r#move: &Move) -> bool {
        !r#move.0.is_null() && self.position().is_capture(&r#move.0)
    }

    fn is_en_passant(&self, r#move: &Move) -> bool {
        self.is_capture(r#move) && self.position().piece_at(r#move.0.first().to()).is_none()
    }

    fn is_castling(&self, r#move: &Move) -> bool {
        self.position().san(&r#move.0).is_ok_and(|san| san.starts_with("O-O"))
    }

    fn gives_check(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position().play_or_pass(&r#move.0).map_err(move_error(self.position()))?.in_check())
    }

    /// What a legal move does to the pieces on its co-squares.
    fn effects<'py>(&self, py: Python<'py>, r#move: &Move) -> PyResult<Vec<Object<'py>>> {
        if r#move.0.is_null() {
            return Ok(Vec::new());
        }
        let (_, affected) =
            self.position().play_with_effects(&r#move.0).map_err(move_error(self.position()))?;
        let effects = affected.iter().map(|piece| {
            let (before, after) = (values::piece(py, piece.before)?, values::piece(py, piece.after)?);
            make(py, "Effect", (Fate::of(piece).name(), piece.from.index(), piece.to.index(), before, after))
        });
        effects.collect()
    }

    /// Plays a legal move, or a null move if the side is not in check.
    pub fn push(&mut self, r#move: &Move) -> PyResult<()> {
        self.0.push(&r#move.0).map_err(move_error(self.position()))
    }

    fn peek<'py>(&self, py: Python<'py>) -> PyResult<PyMove<'py>> {
        last_move(py, self.0.last())
    }

    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<PyMove<'py>> {
        last_move(py, self.0.pop())
    }

    /// A new list of the moves so far.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Vec<PyMove<'py>>> {
        Move::list(py, &self.0.moves())
    }

    /// Keeps the position and forgets the moves.
    fn clear_stack(&mut self) {
        self.0 = self.0.tail(0);
    }

    /// A new board at the position before the first move.
    fn root<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        new_board(py, History::new(self.0.start()))
    }
}
