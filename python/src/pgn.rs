//! Records on their way to and from `pgn.py`, as nested tuples.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use dilaram_movegen::pgn::{self, ErrorKind, Line, Node, Record, Verdict};
use dilaram_movegen::{Game, Position, Variant};
use dilaram_text::Encoding;
use pyo3::prelude::*;

use crate::board::Board;
use crate::moves::Move;
use crate::values::{Int, Object, bad};

type Input = Box<dyn Read + Send + Sync>;
type Tags = Vec<(String, String)>;

/// The games of a stream of bytes. A bad one raises, and the next can still be read.
#[pyclass(module = "dilaram._native")]
pub struct PgnReader {
    games: pgn::Reader<Input>,
    exception: Arc<Mutex<Option<PyErr>>>,
    /// What to do about text that is not UTF-8.
    remedy: &'static str,
}

/// A `read` method of Python's, whose exception is kept to be raised as it is.
struct Stream(Py<PyAny>, Arc<Mutex<Option<PyErr>>>);

impl Read for Stream {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = Python::attach(|py| self.0.call1(py, (buffer.len(),))?.extract::<Vec<u8>>(py));
        let bytes = bytes.map_err(|exception| {
            *self.1.lock().expect("nothing panics with the lock") = Some(exception);
            io::Error::from(io::ErrorKind::Other)
        })?;
        io::Write::write_all(&mut buffer, &bytes).map(|()| bytes.len())
    }
}

#[pymethods]
impl PgnReader {
    /// For `one_game` it reads as little as it can, and takes the bytes as they come, for `offset` to count.
    #[new]
    fn new(read: Py<PyAny>, variant: &str, one_game: bool) -> PyResult<Self> {
        let exception = Arc::default();
        let stream = Stream(read, Arc::clone(&exception));
        let variant = variant.parse().map_err(bad)?;
        let reader = |input: Input| pgn::Reader::new(input, variant);
        let (games, remedy) = if one_game {
            (reader(Box::new(stream)).stopping_at_blank_line(), "open the file as text, in its encoding")
        } else {
            (reader(Box::new(Encoding::default().decode(stream))), "name its encoding")
        };
        Ok(Self { games, exception, remedy })
    }

    /// The next game, or the error of a bad one, or None at the end.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let next = self.games.next();
        if let Some(exception) = self.exception.lock().expect("nothing panics with the lock").take() {
            return Err(exception);
        }
        let error = match next.transpose() {
            Ok(record) => return record.map(|record| game(py, record)).transpose(),
            Err(error) if error.kind() == ErrorKind::Encoding => bad(format!("{error}; {}", self.remedy)),
            Err(error) => bad(error),
        };
        Ok(Some(error.into_value(py).into_bound(py).into_any()))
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
pub fn pgn_start(tags: Tags) -> PyResult<Board> {
    Ok(Board::at(without_moves(tags)?.start))
}

fn without_moves(tags: Tags) -> PyResult<Record> {
    let mut record = Record::new(&Game::new(Position::start(Variant::Chess)));
    record.tags = tags;
    let known = |name| record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"));
    let variant = known("Variant").map_or(Ok(Variant::Chess), pgn::read_variant).map_err(bad)?;
    let start = known("FEN").map_or(Ok(Position::start(variant)), |fen| Position::from_fen(variant, fen));
    let result = known("Result").and_then(|result| pgn::read_verdict(result.as_bytes()));
    (record.start, record.result) = (start.map_err(bad)?, result.unwrap_or(Verdict::Unknown));
    Ok(record)
}

/// A `pgn.Game`, whose tags hold all that the record has in other fields.
pub fn game(py: Python<'_>, mut record: Record) -> PyResult<Object<'_>> {
    if record.tag("Variant").is_none_or(|name| pgn::read_variant(name.trim()).is_err()) {
        record.set_tag("Variant", record.start.variant().name());
    }
    if record.result != Verdict::Unknown || record.tag("Result").is_none() {
        record.set_tag("Result", record.result.as_str());
    }
    py.import("dilaram.pgn")?.call_method1("_from_record", (&record.tags, line_to_python(py, &record.moves)?))
}

fn line_to_python<'py>(py: Python<'py>, line: &Line) -> PyResult<Object<'py>> {
    let nodes = line.nodes.iter().map(|node| {
        let variations = node.variations.iter().map(|line| line_to_python(py, line));
        Ok((
            Move::of(py, &node.turn)?,
            &node.nags,
            node.comments.join(" "),
            variations.collect::<PyResult<Vec<_>>>()?,
        ))
    });
    Ok((line.comments.join(" "), nodes.collect::<PyResult<Vec<_>>>()?).into_pyobject(py)?.into_any())
}

/// The record of a `pgn.Game`, if all its moves are legal.
pub fn record(game: &Object) -> PyResult<Record> {
    let parts = game.py().import("dilaram.pgn")?.call_method1("_to_record", (game, pgn::MAX_DEPTH))?;
    let (tags, line): (Tags, Object) = parts.extract()?;
    let mut record = without_moves(tags)?;
    record.moves = line_from_python(&line, &mut Game::new(record.start))?;
    Ok(record)
}

/// Leaves `game` as it found it.
fn line_from_python(line: &Object, game: &mut Game) -> PyResult<Line> {
    type Fields<'py> = (Bound<'py, Move>, Vec<Int>, String, Vec<Object<'py>>);
    let (comment, nodes): (String, Vec<Fields>) = line.extract()?;
    let comments = |comment: String| Vec::from_iter(Some(comment).filter(|comment| !comment.is_empty()));
    let mut line = Line::default();
    line.comments = comments(comment);
    for (turn, nags, comment, variations) in nodes {
        let mut node = Node::new(turn.get().0.clone());
        node.nags = nags.iter().map(|nag| nag.within("a NAG", 0..=u8::MAX)).collect::<PyResult<_>>()?;
        node.comments = comments(comment);
        node.variations =
            variations.iter().map(|line| line_from_python(line, game)).collect::<PyResult<_>>()?;
        game.play(&node.turn).map_err(|error| bad(format!("{}{error}", game.position().turn_label(true))))?;
        line.nodes.push(node);
    }
    line.nodes.iter().for_each(|_| drop(game.undo()));
    Ok(line)
}
