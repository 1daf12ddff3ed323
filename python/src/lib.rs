//! The module `dilaram._native`: bindings with no game logic. Their types are in `dilaram/_native.pyi`.

mod arrays;
mod board;
mod book;
mod chunks;
mod engine;
mod epd;
mod interruptible;
mod legal_moves;
mod logging;
mod moves;
mod paths;
mod pgn;
mod problems;
mod solve;
mod tables;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>, launcher: PathBuf) -> u8 {
    let code = py.detach(|| dilaram::run(arguments, Some(launcher)));
    // An `ExitCode` can be compared, but not read.
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}

#[pymodule]
mod _native {
    use dilaram_movegen::{Game, Variant};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        arrays::{pack_boards, pack_self_play},
        board::Board,
        book::Book,
        engine::Engine,
        epd::{EpdReader, epd_moves, write_epd},
        legal_moves::LegalMoves,
        moves::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move},
        pgn::{PgnMoves, PgnReader, pgn_start, write_pgn},
        problems::run_solver,
        run_command,
        solve::solve,
        tables::Tables,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("VARIANTS", PyTuple::new(module.py(), Variant::ALL.iter().map(|game| game.name()))?)?;
        module.add("MAX_PLIES", Game::MAX_TURNS)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
