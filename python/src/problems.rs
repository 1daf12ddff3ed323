//! Runs the solver of `dilaram solve` for `solve_problem`, which presents its JSON and its report.

use std::sync::Arc;
use std::time::Duration;

use dilaram_analysis::{
    AnyProblem, DEFAULT_COMPOSED_MOVETIME, DEFAULT_MOVETIME, Effort, Solution, Terms, composed,
};
use dilaram_engine::Engine;
use dilaram_engine::internal::prove::Prover;
use dilaram_movegen::{Setup, Variant};
use dilaram_tablebase::TableProvider;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::tables::Tables;
use crate::values::{Int, Object, flag, seconds, value_error, wrong_type};
use crate::{epd, interruptible};

/// A keyword argument, or `None` if it is `None`. A wrong type is reported with the keyword.
fn keyword<'py, T>(
    keywords: &Object<'py>,
    name: &str,
    read: impl FnOnce(&Object<'py>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let (py, value) = (keywords.py(), keywords.get_item(name)?);
    let named = |error: PyErr| PyErr::from_type(error.get_type(py), format!("{name}: {}", error.value(py)));
    (!value.is_none()).then(|| read(&value).map_err(named)).transpose()
}

fn count(keywords: &Object, name: &str, least: usize, most: usize) -> PyResult<Option<usize>> {
    keyword(keywords, name, |value| value.extract::<Int>()?.within("it", least..=most))
}

/// Text as it is, and a square's number as its name.
fn square_or_text(value: &Object) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        value.extract()
    } else {
        Ok(value.extract::<Int>()?.square()?.to_string())
    }
}

fn squares(value: &Object) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    Ok(value.try_iter()?.map(|square| square_or_text(&square?)).collect::<PyResult<Vec<_>>>()?.join(","))
}

fn read_problem(problem: &Object, keywords: &Object) -> PyResult<AnyProblem> {
    let terms = Terms {
        stipulation: keyword(keywords, "stipulation", |value| value.extract())?,
        moves: count(keywords, "moves", 1, Prover::MAX_MOVES as usize)?.map(|moves| moves as u32),
        solutions: count(keywords, "solutions", 1, u32::MAX as usize)?,
        mate_with: keyword(keywords, "mate_with", |value| value.extract())?,
        mate_on: keyword(keywords, "mate_on", square_or_text)?,
        uncapturable: keyword(keywords, "uncapturable", squares)?.filter(|squares| !squares.is_empty()),
    };
    terms.check_stipulation().map_err(value_error)?;
    let variant =
        keyword(keywords, "variant", |value| value.extract::<String>()?.parse().map_err(value_error))?;
    let read = if let Ok(text) = problem.cast::<PyString>() {
        let setup = Setup::parse(variant.unwrap_or(Variant::Shatranj), &text.to_cow()?, terms.first_side());
        let setup = setup.map_err(value_error)?;
        AnyProblem::new(setup.position().map_err(|error| value_error(setup.explain(&error)))?, &terms)
    } else if let Ok(board) = problem.cast::<Board>() {
        AnyProblem::new(*board.try_borrow()?.position(), &terms)
    } else if problem.is_instance(&problem.py().import("dilaram.epd")?.getattr("Record")?)? {
        AnyProblem::from_epd(&epd::convert(problem)?.0, "record", &terms)
            .map_err(|cause| cause.trim_start_matches("line 1: ").into())
    } else {
        return Err(wrong_type("a Board, an epd.Record or a position as text", problem));
    };
    let problem = read.map_err(value_error)?;
    match (variant, problem.position().variant()) {
        (Some(named), own) if named != own => {
            Err(value_error(format!("the problem's game is {own}, not {named}")))
        }
        _ => Ok(problem),
    }
}

/// Returns the JSON and the report that the command would print.
#[pyfunction]
pub fn run_solver(
    problem: &Object,
    terms: &Object,
    limits: &Object,
    on_progress: Option<&Object>,
    stop: Option<&Object>,
) -> PyResult<(Vec<u8>, String)> {
    let (py, problem, usual) = (problem.py(), read_problem(problem, terms)?, composed::Limits::default());
    let nodes = keyword(limits, "nodes", |value| value.extract::<Int>()?.within("it", 1..=u64::MAX))?;
    let given_time = keyword(limits, "time", |value| value.extract())?.map(seconds).transpose()?;
    let time = |default| given_time.or(nodes.is_none().then_some(Duration::from_millis(default)));
    let megabytes = count(limits, "hash", 1, Prover::MAX_MEGABYTES)?.unwrap_or(usual.megabytes);
    let threads = count(limits, "threads", 1, Engine::MAX_THREADS)?.unwrap_or(usual.threads);
    let solutions = count(limits, "max_solutions", 2, u32::MAX as usize)?.unwrap_or(usual.solutions);
    let tables = keyword(limits, "tables", |value| Ok(Arc::clone(&value.cast::<Tables>()?.get().0)))?;
    let switch = |name| keyword(limits, name, flag).map(Option::unwrap_or_default);
    let (cooks, quick, tree) = (switch("cooks")?, switch("quick")?, switch("tree")?);
    let mut json = Vec::new();
    let report = |text: String| on_progress.map_or(Ok(()), |call| call.call1((text,)).map(drop));
    let text = match problem {
        AnyProblem::Study(_) if tree && quick => return Err(value_error("give tree or quick, not both")),
        AnyProblem::Study(problem) => {
            let tables = tables.unwrap_or_else(|| Arc::new(TableProvider::nothing()));
            let (time, shorten, cooks) = (time(DEFAULT_MOVETIME), !quick, cooks || tree);
            let effort = Effort { time, nodes, megabytes, threads, tables, shorten, cooks, tree };
            let aim = problem.stipulation;
            let solution = interruptible::run_with_progress(
                py,
                stop,
                |signals, sender| Solution::of(problem, &effort, signals, &|nodes| sender.send(nodes)),
                |nodes| report(Solution::describe_progress(aim, nodes)),
            )?;
            solution.write_json(&mut json)?;
            solution.to_string()
        }
        AnyProblem::Composed(problem) if tree => {
            return Err(value_error(format!(
                "tree needs a stipulation such as mate, not {}",
                problem.task.stipulation
            )));
        }
        AnyProblem::Composed(problem) => {
            let time = time(DEFAULT_COMPOSED_MOVETIME);
            let limits = composed::Limits { time, nodes, megabytes, threads, solutions, variations: !quick };
            let solution = interruptible::run_with_progress(
                py,
                stop,
                |signals, sender| {
                    composed::Solution::of(problem, &limits, signals, &mut |progress| sender.send(progress))
                },
                |progress| report(composed::Solution::describe(progress)),
            )?;
            let solution = solution
                .map_err(|error| PyMemoryError::new_err(format!("no room for hash={megabytes}: {error}")))?;
            solution.write_json(&mut json)?;
            solution.to_string()
        }
    };
    Ok((json, text))
}
