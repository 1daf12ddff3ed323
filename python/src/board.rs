use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use dilaram_diagram::{Diagram, Fate};
use dilaram_movegen::{Color, Game, Position, Reason, Setup, Square, Turn, Variant, Wing};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyType};

use crate::legal_moves::LegalMoves;
use crate::moves::Move;
use crate::values::{self, Int, Object, bad, make};

/// The version of a pickle's state, then the moves.
type State = (u32, Vec<String>);
const STATE_VERSION: u32 = 1;

type PyMove<'py> = Bound<'py, Move>;

/// A position of one game, with the moves that led to it. It is always valid.
#[pyclass(module = "dilaram")]
pub struct Board(pub Game);

impl Board {
    pub fn at(position: Position) -> Self {
        Self(Game::new(position))
    }

    pub fn position(&self) -> &Position {
        self.0.position()
    }

    /// A copy of the game, unless it is over.
    pub fn unfinished_game(&self) -> PyResult<Game> {
        match self.0.outcome() {
            Some(outcome) => Err(bad(format!("the game is over: {outcome}"))),
            None => Ok(self.0.clone()),
        }
    }

    fn play<'py>(&mut self, turn: PyMove<'py>) -> PyResult<PyMove<'py>> {
        self.push(turn.get()).map(|()| turn)
    }

    fn last_turn(&self) -> PyResult<&Turn> {
        self.0.turns().last().ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    fn ends_by(&self, reason: Reason) -> bool {
        self.position().outcome().is_some_and(|outcome| outcome.reason == reason)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None, *, start = None))]
    fn new(variant: Option<&str>, fen: Option<&str>, start: Option<&str>) -> PyResult<Self> {
        let variant: Variant = match (variant, fen) {
            (Some(name), _) => name.parse().map_err(bad)?,
            (None, None) => Variant::Shatranj,
            (None, Some(_)) => {
                return Err(bad("a FEN does not say its game; name it, as in Board('chess', fen)"));
            }
        };
        Ok(Self::at(match (fen, start) {
            (Some(_), Some(_)) => return Err(bad("give fen or start, not both")),
            (Some(fen), _) => Position::from_fen(variant, fen).map_err(bad)?,
            (_, array) => Position::named(variant, array.unwrap_or("standard")).map_err(bad)?,
        }))
    }

    /// A position built piece by piece, in which nobody may castle or leap.
    #[staticmethod]
    #[pyo3(signature = (variant, pieces, turn = true))]
    fn from_pieces(variant: &str, pieces: &Bound<PyMapping>, turn: bool) -> PyResult<Self> {
        let mut setup = Setup::new(variant.parse().map_err(bad)?);
        for (square, piece) in pieces.items()?.extract::<Vec<(Int, Object)>>()? {
            setup.put(square.square()?, values::read_piece(&piece)?);
        }
        setup.set_side_to_move(values::color(turn)).position().map(Self::at).map_err(bad)
    }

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

    /// Set only if the capture is legal.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(|square| square.index())
    }

    fn has_kingside_castling_rights(&self, color: bool) -> bool {
        self.position().has_castling(values::color(color), Wing::King)
    }

    fn has_queenside_castling_rights(&self, color: bool) -> bool {
        self.position().has_castling(values::color(color), Wing::Queen)
    }

    /// Whether the king may still leap as a knight.
    fn has_leap(&self, color: bool) -> bool {
        self.position().has_leap(values::color(color))
    }

    fn piece_at<'py>(&self, py: Python<'py>, square: Int) -> PyResult<Option<Object<'py>>> {
        self.position().piece_at(square.square()?).map(|piece| values::piece(py, piece)).transpose()
    }

    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<BTreeMap<usize, Object<'py>>> {
        self.position()
            .pieces()
            .map(|(square, piece)| Ok((square.index(), values::piece(py, piece)?)))
            .collect()
    }

    fn king(&self, color: bool) -> usize {
        self.position().king(values::color(color)).index()
    }

    fn fen(&self) -> String {
        self.position().fen()
    }

    /// Sets the position and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Self::new(Some(self.variant()), Some(fen), None).map(|board| *self = board)
    }

    /// A 64-bit hash of the position without its clocks. It is the same in every run and every release.
    fn key(&self) -> u64 {
        self.position().key()
    }

    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoves {
        LegalMoves(this)
    }

    /// The ways to go on with a move that begins with the steps `made`. None are left when it is whole.
    #[pyo3(signature = (made = None))]
    fn legal_steps<'py>(&self, py: Python<'py>, made: Option<&Object>) -> PyResult<Vec<PyMove<'py>>> {
        let made = made.map(Move::steps_of).transpose()?.unwrap_or_default();
        self.position()
            .next_steps(&made)
            .map_err(bad)?
            .into_iter()
            .map(|step| Move::of_step(py, step))
            .collect()
    }

    fn is_legal(&self, r#move: &Move) -> bool {
        self.position().play(&r#move.0).is_ok()
    }

    fn is_capture(&self, r#move: &Move) -> bool {
        self.position().is_capture(&r#move.0)
    }

    fn gives_check(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position().play(&r#move.0).map_err(bad)?.in_check())
    }

    /// What a legal move does to the pieces on its co-squares.
    fn effects<'py>(&self, py: Python<'py>, r#move: &Move) -> PyResult<Vec<Object<'py>>> {
        let (_, affected) = self.position().play_with_effects(&r#move.0).map_err(bad)?;
        let effects = affected.iter().map(|piece| {
            let (before, after) = (values::piece(py, piece.before)?, values::piece(py, piece.after)?);
            make(py, "Effect", (Fate::of(piece).name(), piece.from.index(), piece.to.index(), before, after))
        });
        effects.collect()
    }

    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<PyMove<'py>> {
        Move::of(py, &self.position().parse_coordinates(uci).map_err(bad)?)
    }

    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<PyMove<'py>> {
        Move::of(py, &self.position().parse_san(san).map_err(bad)?)
    }

    fn san(&self, r#move: &Move) -> PyResult<String> {
        self.position().san(&r#move.0).map_err(bad)
    }

    /// Moves played one after another, in SAN with move numbers.
    fn variation_san(&self, variation: &Object) -> PyResult<String> {
        let turns = Move::turns(variation)?;
        turns.iter().try_fold(*self.position(), |position, turn| position.play(turn)).map_err(bad)?;
        Ok(self.position().numbered_line(&turns))
    }

    /// Plays a move, and refuses an illegal one.
    fn push(&mut self, r#move: &Move) -> PyResult<()> {
        self.0.play(&r#move.0).map_err(bad)
    }

    fn push_uci<'py>(&mut self, py: Python<'py>, uci: &str) -> PyResult<PyMove<'py>> {
        self.play(self.parse_uci(py, uci)?)
    }

    fn push_san<'py>(&mut self, py: Python<'py>, san: &str) -> PyResult<PyMove<'py>> {
        self.play(self.parse_san(py, san)?)
    }

    fn peek<'py>(&self, py: Python<'py>) -> PyResult<PyMove<'py>> {
        Move::of(py, self.last_turn()?)
    }

    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<PyMove<'py>> {
        self.peek(py).inspect(|_| drop(self.0.undo()))
    }

    /// A new list of the moves so far.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Vec<PyMove<'py>>> {
        Move::list(py, self.0.turns())
    }

    /// A new board at the position before the first move.
    fn root(&self) -> Self {
        Self::at(self.0.positions()[0])
    }

    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    fn is_checkmate(&self) -> bool {
        self.ends_by(Reason::Checkmate)
    }

    fn is_stalemate(&self) -> bool {
        self.ends_by(Reason::Stalemate)
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        let _ = claim_draw;
        self.0.outcome().is_some()
    }

    /// How the game has ended, if it has. No draw needs a claim, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Object<'py>>> {
        let _ = claim_draw;
        self.0.outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        let _ = claim_draw;
        self.0.outcome().map_or("*", |outcome| outcome.result())
    }

    /// A diagram, with the last move and its effects marked.
    #[pyo3(signature = (*, arrows = Vec::new(), flipped = false, coordinates = true, size = None))]
    fn svg(
        &self,
        arrows: Vec<String>,
        flipped: bool,
        coordinates: bool,
        size: Option<Int>,
    ) -> PyResult<String> {
        let mut diagram = match (self.0.positions(), self.0.turns()) {
            ([.., before, _], [.., turn]) => Diagram::after(before, turn).map_err(bad)?,
            _ => Diagram::new(*self.position()),
        };
        diagram.arrows = arrows.iter().map(|arrow| arrow.parse().map_err(bad)).collect::<PyResult<_>>()?;
        diagram.size = size.map_or(Ok(diagram.size), |size| size.within("size", 1..=u32::MAX))?;
        (diagram.flipped, diagram.coordinates) = (flipped, coordinates);
        Ok(diagram.to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(Vec::new(), false, true, None)
    }

    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        if stack { Self(self.0.clone()) } else { Self::at(*self.position()) }
    }

    fn __copy__(&self) -> Self {
        self.copy(true)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyDict>) -> Self {
        self.copy(true)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, String), State) {
        let moves = self.0.turns().iter().map(Turn::to_string).collect();
        (py.get_type::<Self>(), (self.variant(), self.root().fen()), (STATE_VERSION, moves))
    }

    fn __setstate__(&mut self, py: Python, state: State) -> PyResult<()> {
        match state {
            (STATE_VERSION, moves) => moves.iter().try_for_each(|uci| self.push_uci(py, uci).map(drop)),
            (version, _) => {
                Err(bad(format!("the pickle has version {version}, which needs a later release")))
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

    fn __str__(&self) -> String {
        let symbol = |square| self.position().piece_at(square).map_or(".".into(), |piece| piece.to_string());
        let symbols: Vec<String> = Square::all().map(symbol).collect();
        let width = symbols.iter().map(String::len).max().unwrap_or(1);
        let row = |rank: &[String]| {
            let padded: String = rank.iter().map(|symbol| format!("{symbol:width$} ")).collect();
            padded.trim_end().to_owned()
        };
        symbols.chunks(8).rev().map(row).collect::<Vec<_>>().join("\n")
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', '{}')", self.variant(), self.fen())
    }
}
