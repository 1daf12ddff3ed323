//! The function `solve`, which runs the prover.

use dilaram_engine::internal::prove::Prover;
use dilaram_engine::{Proof, Solver};
use pyo3::prelude::*;

use crate::board::Board;
use crate::interruptible;
use crate::moves::Move;
use crate::values::{Int, Object, flag, make, seconds};

/// The time limit in seconds when the caller gives no limit.
const DEFAULT_TIME: f64 = 10.0;

/// Proves or refutes a forced win for the side to move. With neither `time` nor `nodes` it takes up to ten seconds.
#[pyfunction]
#[pyo3(signature = (board, *, moves = None, time = None, nodes = None, shorten = true, cooks = false, stop = None))]
pub fn solve<'py>(
    board: &Bound<'py, Board>,
    moves: Option<Int>,
    time: Option<f64>,
    nodes: Option<Int>,
    #[pyo3(from_py_with = flag)] shorten: bool,
    #[pyo3(from_py_with = flag)] cooks: bool,
    stop: Option<&Object>,
) -> PyResult<Object<'py>> {
    let (py, game, mut solver) = (board.py(), board.try_borrow()?.unfinished_game()?, Solver::default());
    solver.moves = moves.map(|moves| moves.within("moves", 1..=Prover::MAX_MOVES)).transpose()?;
    solver.nodes = nodes.map(|nodes| nodes.within("nodes", 1..=u64::MAX)).transpose()?;
    solver.time = time.or(nodes.is_none().then_some(DEFAULT_TIME)).map(seconds).transpose()?;
    (solver.shorten, solver.cooks) = (shorten, cooks);
    match interruptible::run(py, stop, |signals| solver.solve(&game, signals))? {
        Proof::Won(win) => {
            let (line, cooks) = (Move::list(py, &win.turns)?, Move::list(py, &win.cooks)?);
            make(py, "Proof", (true, win.moves(), line, win.is_shortest, cooks, win.has_all_cooks))
        }
        Proof::NeverWon => make(py, "Proof", (false, py.None())),
        Proof::NotWonWithin(moves) => make(py, "Proof", (false, moves)),
        Proof::Unknown(moves) => make(py, "Proof", (py.None(), moves)),
        other => unreachable!("{other:?} has no form in Python"),
    }
}
