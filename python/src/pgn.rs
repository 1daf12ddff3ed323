//! Reads and writes PGN for `dilaram.pgn`. A game crosses between the two languages as nested tuples.

use dilaram_movegen::pgn::{self, Line, Node, Record, Verdict};
use dilaram_movegen::{Game, Position, Variant};
use dilaram_text::Encoding;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::board::{Board, History, new_board};
use crate::chunks::{Faults, Input};
use crate::moves::{IllegalMoveError, Move, PyMove};
use crate::values::{Int, Object, value_error};

const RECORDS_MODULE: &str = "dilaram.pgn._records";

type Tags = Vec<(String, String)>;

/// Reads games from an iterator of `bytes`.
#[pyclass(module = "dilaram._native")]
pub struct PgnReader {
    games: pgn::Reader<Input>,
    faults: Faults,
}

#[pymethods]
impl PgnReader {
    /// With `one_game` it reads as little as it can, and decodes nothing so that `offset` counts the input.
    #[new]
    fn new(chunks: Py<PyIterator>, variant: &str, one_game: bool, encoding_advice: String) -> PyResult<Self> {
        let (faults, chunks) = Faults::watching(chunks, encoding_advice);
        let variant = variant.parse().map_err(value_error)?;
        let reader = |input: Input| pgn::Reader::new(input, variant).keeping_nulls();
        let games = if one_game {
            reader(Box::new(chunks)).stopping_at_blank_line()
        } else {
            reader(Box::new(Encoding::default().decode(chunks)))
        };
        Ok(Self { games, faults })
    }

    /// The next game, or None at the end. A bad game's error is returned, so that reading can go on.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.faults.convert(py, self.games.next(), |record| game(py, record))
    }

    #[getter]
    fn offset(&self) -> u64 {
        self.games.offset()
    }
}

#[pyfunction]
pub fn write_pgn(game: &Object) -> PyResult<String> {
    Ok(record(game)?.to_string())
}

/// The position that a game's tags say it starts from.
#[pyfunction]
pub fn pgn_start(py: Python<'_>, tags: Tags) -> PyResult<Bound<'_, Board>> {
    new_board(py, History::new(without_moves(tags)?.start))
}

fn without_moves(tags: Tags) -> PyResult<Record> {
    let mut record = Record::new(&Game::new(Position::start(Variant::Chess)));
    record.tags = tags;
    let known = |name| record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"));
    let variant = known("Variant").map_or(Ok(Variant::Chess), pgn::read_variant).map_err(value_error)?;
    let start = known("FEN").map_or(Ok(Position::start(variant)), |fen| {
        Position::from_fen(variant, fen).map_err(|error| error.explain(variant, fen))
    });
    let result = known("Result").and_then(|result| pgn::read_verdict(result.as_bytes()));
    (record.start, record.result) = (start.map_err(value_error)?, result.unwrap_or(Verdict::Unknown));
    Ok(record)
}

/// The record as a `pgn.Game`. Python keeps the variant and the result only in the tags.
pub fn game(py: Python<'_>, mut record: Record) -> PyResult<Object<'_>> {
    if record.tag("Variant").is_none_or(|name| pgn::read_variant(name.trim()).is_err()) {
        record.set_tag("Variant", record.start.variant().name());
    }
    if record.result != Verdict::Unknown || record.tag("Result").is_none() {
        record.set_tag("Result", record.result.as_str());
    }
    let comments = std::mem::take(&mut record.moves.comments);
    py.import(RECORDS_MODULE)?.call_method1("from_record", (record.tags, comments, PgnMoves(record.moves)))
}

/// A game's moves, for which Python's nodes have not been made yet.
#[pyclass(module = "dilaram._native", frozen)]
pub struct PgnMoves(Line);

#[pymethods]
impl PgnMoves {
    fn mainline<'py>(&self, py: Python<'py>) -> PyResult<Vec<PyMove<'py>>> {
        self.0.nodes.iter().map(|node| Move::of(py, &node.turn)).collect()
    }

    fn line<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        line_to_python(py, &self.0)
    }
}

fn line_to_python<'py>(py: Python<'py>, line: &Line) -> PyResult<Object<'py>> {
    let nodes = line.nodes.iter().map(|node| {
        let variations = node.variations.iter().map(|line| line_to_python(py, line));
        Ok((Move::of(py, &node.turn)?, &node.nags, &node.comments, variations.collect::<PyResult<Vec<_>>>()?))
    });
    Ok((&line.comments, nodes.collect::<PyResult<Vec<_>>>()?).into_pyobject(py)?.into_any())
}

/// The record of a `pgn.Game`, if all its moves are legal.
pub fn record(game: &Object) -> PyResult<Record> {
    let parts = game.py().import(RECORDS_MODULE)?.call_method1("to_record", (game, pgn::MAX_DEPTH))?;
    let (tags, line): (Tags, Object) = parts.extract()?;
    let mut record = without_moves(tags)?;
    record.moves = line_from_python(&line, &mut History::new(record.start))?;
    Ok(record)
}

/// Checks each move, since a program can change a tree or its tags after the moves were added.
fn line_from_python(line: &Object, history: &mut History) -> PyResult<Line> {
    type Fields<'py> = (PyMove<'py>, Vec<Int>, Vec<String>, Vec<Object<'py>>);
    let mut converted = Line::default();
    let nodes: Vec<Fields>;
    (converted.comments, nodes) = line.extract()?;
    for (played, nags, comments, variations) in nodes {
        let mut node = Node::new(played.get().0.clone());
        node.nags = nags.iter().map(|nag| nag.within("a NAG", 0..=u8::MAX)).collect::<PyResult<_>>()?;
        node.comments = comments;
        node.variations =
            variations.iter().map(|line| line_from_python(line, history)).collect::<PyResult<_>>()?;
        history.push(&node.turn).map_err(|error| {
            let position = history.game().position();
            IllegalMoveError::new_err(position.turn_label(true) + &position.explain(&error))
        })?;
        converted.nodes.push(node);
    }
    // The caller goes on from the position at which this line began.
    converted.nodes.iter().for_each(|_| drop(history.pop()));
    Ok(converted)
}
