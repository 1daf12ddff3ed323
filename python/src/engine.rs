//! The class `Engine`: playing, analysing and annotating.

use std::path::PathBuf;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

use dilaram_analysis::Analyst;
use dilaram_engine::internal::network_notice;
use dilaram_engine::{Limits, Report, Score};
use dilaram_movegen::{Game, Variant};
use dilaram_tablebase::TableProvider;
use pyo3::exceptions::{PyInterruptedError, PyRuntimeError};
use pyo3::prelude::*;

use crate::board::Board;
use crate::logging::log;
use crate::moves::{Move, move_error};
use crate::tables::Tables;
use crate::values::{Int, Object, make, seconds, value_error};
use crate::{interruptible, paths, pgn};

/// A search engine with its own transposition table and threads. It runs one search at a time.
#[pyclass(module = "dilaram", frozen)]
pub struct Engine {
    state: Mutex<State>,
    network: Option<PathBuf>,
    /// The process that has the helper threads, if there are any. A fork does not copy them.
    helpers_process: Option<u32>,
}

struct State {
    analyst: Analyst,
    /// The variant that the network was last checked against.
    checked_variant: Option<Variant>,
}

impl Engine {
    fn state(&self) -> PyResult<MutexGuard<'_, State>> {
        if self.helpers_process.is_some_and(|owner| owner != process::id()) {
            return Err(PyRuntimeError::new_err("the engine's threads were lost in a fork; make a new one"));
        }
        let busy = |_| PyRuntimeError::new_err("the engine is searching already; give each thread its own");
        self.state.try_lock().map_err(busy)
    }

    fn search(
        &self,
        py: Python,
        game: &Game,
        limits: Limits,
        on_line: Option<&Object>,
        stop: Option<&Object>,
    ) -> PyResult<Vec<Report>> {
        let mut state = self.prepare(game.position().variant(), limits)?;
        let (analyst, has_listener) = (&mut state.analyst, on_line.is_some());
        interruptible::run_with_progress(
            py,
            stop,
            |signals, sender| {
                analyst.lines(game, signals, &mut |report| {
                    if has_listener {
                        sender.send(report.clone());
                    }
                })
            },
            |report| on_line.map_or(Ok(()), |on_line| on_line.call1((line(py, &report)?,)).map(drop)),
        )
    }

    /// Locks the engine and sets it up for a search.
    fn prepare(&self, variant: Variant, limits: Limits) -> PyResult<MutexGuard<'_, State>> {
        let mut state = self.state()?;
        if self.network.is_some() && state.checked_variant != Some(variant) {
            state.analyst.engine.set_network(self.network.as_deref(), Some(variant)).map_err(value_error)?;
        }
        if self.network.is_none() && state.checked_variant != Some(variant) {
            network_notice(variant).iter().for_each(|notice| log(notice));
        }
        (state.analyst.limits, state.checked_variant) = (limits, Some(variant));
        Ok(state)
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads = Int(1), hash = None, network = None, tables = None))]
    fn new(
        py: Python,
        threads: Int,
        hash: Option<Int>,
        network: Option<PathBuf>,
        tables: Option<&Tables>,
    ) -> PyResult<Self> {
        type Native = dilaram_engine::Engine;
        let mut engine = Native::new();
        let threads = threads.within("threads", 1..=Native::MAX_THREADS)?;
        engine.set_threads(threads).map_err(value_error)?;
        if let Some(megabytes) = hash {
            engine.set_hash(megabytes.within("hash", 1..=Native::MAX_HASH_MB)?).map_err(value_error)?;
        }
        if let Err(error) = engine.set_network(network.as_deref(), None) {
            network.iter().try_for_each(|path| paths::check_file(py, path))?;
            return Err(value_error(error));
        }
        let table_provider =
            tables.map_or_else(|| Arc::new(TableProvider::nothing()), |tables| tables.0.clone());
        let analyst = Analyst::new(engine, Limits::default(), table_provider);
        let helpers_process = (threads > 1).then(process::id);
        Ok(Self { state: Mutex::new(State { analyst, checked_variant: None }), network, helpers_process })
    }

    /// Forgets all earlier searches, as for a new game.
    fn clear(&self) -> PyResult<()> {
        self.state().map(|mut state| state.analyst.engine.clear())
    }

    /// The move that the engine would play. `skill` is from 0 to 20, and `seed` fixes the mistakes below 20.
    #[pyo3(signature = (
        board, *, time = None, depth = None, nodes = None, skill = None, seed = None, stop = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn play<'py>(
        &self,
        board: &Bound<'py, Board>,
        time: Option<f64>,
        depth: Option<Int>,
        nodes: Option<Int>,
        skill: Option<Int>,
        seed: Option<Int>,
        stop: Option<&Object>,
    ) -> PyResult<Bound<'py, Move>> {
        let (game, mut limits) = (board.try_borrow()?.unfinished_game()?, limits(time, depth, nodes)?);
        limits.skill =
            skill.map_or(Ok(limits.skill), |skill| skill.within("skill", 0..=Limits::FULL_SKILL))?;
        limits.skill_seed = seed.map(|seed| seed.within("seed", 0..=u64::MAX)).transpose()?;
        Move::of(board.py(), &self.search(board.py(), &game, limits, None, stop)?[0].turns[0])
    }

    /// The best `multipv` lines, best first; none if the game is over. `on_line` is called as each deepens.
    #[pyo3(signature = (
        board, *, time = None, depth = None, nodes = None, multipv = Int(1), root_moves = None,
        on_line = None, stop = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn analyse<'py>(
        &self,
        board: &Bound<'py, Board>,
        time: Option<f64>,
        depth: Option<Int>,
        nodes: Option<Int>,
        multipv: Int,
        root_moves: Option<&Object>,
        on_line: Option<&Object>,
        stop: Option<&Object>,
    ) -> PyResult<Vec<Object<'py>>> {
        let (game, mut limits) = (board.try_borrow()?.game().clone(), limits(time, depth, nodes)?);
        limits.lines = multipv.within("multipv", 1..=Limits::MAX_LINES)?;
        limits.turns = root_moves.map(Move::turns).transpose()?.unwrap_or_default();
        limits
            .turns
            .iter()
            .try_for_each(|turn| game.position().play(turn).map(drop))
            .map_err(move_error(game.position()))?;
        if game.outcome().is_some() || root_moves.is_some() && limits.turns.is_empty() {
            return Ok(Vec::new());
        }
        let reports = self.search(board.py(), &game, limits, on_line, stop)?;
        reports.iter().map(|report| line(board.py(), report)).collect()
    }

    /// A copy of a `pgn.Game` with evaluations, marks and better lines. The limits are for each position.
    #[pyo3(signature = (game, *, time = None, depth = None, nodes = None, stop = None))]
    fn annotate<'py>(
        &self,
        game: &Object<'py>,
        time: Option<f64>,
        depth: Option<Int>,
        nodes: Option<Int>,
        stop: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let mut record = pgn::record(game)?;
        let mut state = self.prepare(record.start.variant(), limits(time, depth, nodes)?)?;
        let analyst = &mut state.analyst;
        let was_stopped = interruptible::run(game.py(), stop, |signals| {
            analyst.annotate(&mut record, signals);
            signals.is_stopped()
        })?;
        // Searches that were cut short would mark good moves as bad.
        if was_stopped {
            return Err(PyInterruptedError::new_err("the annotation was stopped"));
        }
        pgn::game(game.py(), record)
    }
}

fn limits(time: Option<f64>, depth: Option<Int>, nodes: Option<Int>) -> PyResult<Limits> {
    if time.is_none() && depth.is_none() && nodes.is_none() {
        return Err(value_error("the search needs a limit: time, depth or nodes"));
    }
    let mut limits = Limits::default();
    limits.move_time = time.map(seconds).transpose()?;
    limits.depth = depth.map(|depth| depth.within("depth", 1..=Limits::MAX_DEPTH)).transpose()?;
    limits.nodes = nodes.map(|nodes| nodes.within("nodes", 1..=u64::MAX)).transpose()?;
    Ok(limits)
}

fn line<'py>(py: Python<'py>, report: &Report) -> PyResult<Object<'py>> {
    let (centipawns, mate) = match report.score {
        Score::Centipawns(lead) => (Some(lead), None),
        Score::Mate(moves) => (None, Some(moves)),
    };
    let [win, draw, loss] = report.chances;
    let (pv, time) = (Move::list(py, &report.turns)?, report.time.as_secs_f64());
    make(py, "Line", (pv, centipawns, mate, (win, draw, loss), report.depth, report.rank, report.nodes, time))
}
