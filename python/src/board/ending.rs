//! Whether and how the game on a `Board` has ended.

use dilaram_movegen::Reason;
use pyo3::prelude::*;

use super::Board;
use crate::values::{self, Int, Object, flag};

impl Board {
    fn has_legal_move(&self) -> bool {
        self.position().turns().next().is_some()
    }
}

#[pymethods]
impl Board {
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Which pieces give check and how, in words, or None if the side to move is not in check.
    fn check_reason(&self) -> Option<String> {
        self.position().check_reason()
    }

    /// In check with no legal move, even if another rule has ended the game first.
    fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// Not in check and with no legal move, even if another rule has ended the game first.
    fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    fn is_insufficient_material(&self) -> bool {
        self.position().outcome().is_some_and(|outcome| outcome.reason == Reason::InsufficientMaterial)
    }

    /// Whether the position has occurred at least `count` times.
    #[pyo3(signature = (count = Int(3)))]
    fn is_repetition(&self, count: Int) -> bool {
        self.game().occurrences().count() as i128 >= count.0
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, #[pyo3(from_py_with = flag)] claim_draw: bool) -> bool {
        let _ = claim_draw;
        self.game().outcome().is_some()
    }

    /// How the game has ended, if it has. No draw needs a claim, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<Option<Object<'py>>> {
        let _ = claim_draw;
        self.game().outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, #[pyo3(from_py_with = flag)] claim_draw: bool) -> &'static str {
        let _ = claim_draw;
        self.game().outcome().map_or("*", |outcome| outcome.result())
    }
}
