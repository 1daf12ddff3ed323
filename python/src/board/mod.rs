//! The class `Board`: making, copying, pickling and comparing one. The submodules add its other methods.

mod display;
mod ending;
mod history;
mod notation;
mod play;
mod position;
mod variant_class;

use std::hash::{DefaultHasher, Hash, Hasher};

use dilaram_movegen::{Game, Position, Setup, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyType};

pub use self::history::History;
use self::variant_class::VariantBoard;
pub use self::variant_class::new_board;
use crate::moves::Move;
use crate::values::{self, Int, Object, flag, value_error};

/// The version of a pickle, and its moves in UCI notation.
type PickleState = (u32, Vec<String>);
const PICKLE_VERSION: u32 = 1;

/// A position of one game, with the moves that led to it. It is always valid.
#[pyclass(module = "dilaram", subclass)]
pub struct Board(History);

impl Board {
    pub fn game(&self) -> &Game {
        self.0.game()
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    /// A copy of the game, or an error if it is over.
    pub fn unfinished_game(&self) -> PyResult<Game> {
        match self.game().outcome() {
            Some(outcome) => Err(value_error(format!("the game is over: {outcome}"))),
            None => Ok(self.game().clone()),
        }
    }
}

/// Reads a FEN or lists of pieces.
fn read_position(variant: Variant, text: &str) -> PyResult<Position> {
    Position::parse(variant, text).map_err(|error| value_error(error.explain(variant, text)))
}

/// How many moves `copy` keeps: all for `True`, none for `False`, or a number.
fn plies_to_keep(stack: &Object) -> PyResult<usize> {
    match stack.extract::<bool>() {
        Ok(all) => Ok(if all { usize::MAX } else { 0 }),
        Err(_) => stack.extract::<Int>()?.within("stack", 0..=usize::MAX),
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None, *, start = None))]
    fn new(py: Python, variant: Option<&str>, fen: Option<&str>, start: Option<&str>) -> PyResult<Py<Self>> {
        let variant: Variant = match (variant, fen) {
            (Some(name), _) => name.parse().map_err(value_error)?,
            (None, None) => Variant::Shatranj,
            (None, Some(_)) => {
                return Err(value_error("a FEN does not say its game; name it, as in Board('chess', fen)"));
            }
        };
        let position = match (fen, start) {
            (Some(_), Some(_)) => return Err(value_error("give fen or start, not both")),
            (Some(fen), _) => read_position(variant, fen)?,
            (_, array) => Position::named(variant, array.unwrap_or("standard")).map_err(value_error)?,
        };
        new_board(py, History::new(position)).map(Bound::unbind)
    }

    /// The constructor chooses a board's class by its game, so a user's subclass would have no instances.
    #[classmethod]
    fn __init_subclass__(class: &Bound<PyType>) -> PyResult<()> {
        if class.is_subclass_of::<VariantBoard>()? {
            Ok(())
        } else {
            Err(PyTypeError::new_err("dilaram.Board cannot be subclassed"))
        }
    }

    /// A position built piece by piece, in which nobody may castle or leap.
    #[staticmethod]
    #[pyo3(signature = (variant, pieces, turn = true))]
    fn from_pieces<'py>(
        variant: &str,
        pieces: &Bound<'py, PyMapping>,
        #[pyo3(from_py_with = flag)] turn: bool,
    ) -> PyResult<Bound<'py, Self>> {
        let mut setup = Setup::new(variant.parse().map_err(value_error)?);
        for (square, piece) in pieces.items()?.extract::<Vec<(Int, Object)>>()? {
            setup.put(square.square()?, values::read_piece(&piece)?);
        }
        setup.set_side_to_move(values::color(turn));
        let position = setup.position().map_err(|error| value_error(setup.explain(&error)))?;
        new_board(pieces.py(), History::new(position))
    }

    /// Goes back to the game's standard starting position.
    fn reset(&mut self) {
        self.0 = History::new(Position::start(self.position().variant()));
    }

    /// A copy with all the moves, with none if `stack` is false, or with the last `stack` of them.
    #[pyo3(signature = (*, stack = usize::MAX), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = plies_to_keep)] stack: usize,
    ) -> PyResult<Bound<'py, Self>> {
        new_board(py, self.0.tail(stack))
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        new_board(py, self.0.clone())
    }

    fn __deepcopy__<'py>(&self, memo: &Bound<'py, PyDict>) -> PyResult<Bound<'py, Self>> {
        self.__copy__(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, String), PickleState) {
        let (start, moves) = (self.0.start(), self.0.moves().into_iter().map(|turn| Move(turn).uci()));
        (py.get_type::<Self>(), (start.variant().name(), start.fen()), (PICKLE_VERSION, moves.collect()))
    }

    fn __setstate__(&mut self, py: Python, state: PickleState) -> PyResult<()> {
        match state {
            (PICKLE_VERSION, moves) => moves.iter().try_for_each(|uci| self.push_uci(py, uci).map(drop)),
            (version, _) => {
                Err(value_error(format!("the pickle has version {version}, which needs a later release")))
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.position() == other.position()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.position().hash(&mut hasher);
        hasher.finish()
    }
}
