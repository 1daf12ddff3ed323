//! Finds a board's value among a set of slices.

use arrayvec::ArrayVec;
use dilaram_movegen::Color;
use dilaram_movegen::internal::Board;
use foldhash::HashMap;

use crate::layout::{Layout, NO_SQUARES};
use crate::ruleset::Ruleset;
use crate::slice::{self, OrbitPiece, Slice};
use crate::symmetry::Symmetry;
use crate::value::Value;
use crate::{Error, MAX_PIECES};

/// Where values are kept.
pub trait Store {
    /// The value at `index` in the `slice`th slice of the atlas. Its run need only be right if the distance
    /// is more than `room` plies.
    fn read(&self, slice: usize, index: usize, room: u16) -> Result<Value, Error>;
}

/// How one image of a slice maps onto it.
struct Route {
    slice: usize,
    symmetry: Symmetry,
    /// For each of the image's sorted pieces, which of the slice's it becomes.
    order: [u8; MAX_PIECES],
}

pub struct Atlas {
    pub rules: &'static Ruleset,
    pub slices: Vec<(Slice, Layout)>,
    routes: HashMap<u64, Route>,
}

impl Atlas {
    pub fn new(rules: &'static Ruleset, slices: Vec<Slice>) -> Self {
        let mut routes = HashMap::default();
        for (number, slice) in slices.iter().enumerate() {
            for symmetry in slice.symmetries() {
                let mut pieces: ArrayVec<_, MAX_PIECES> =
                    slice.pieces.iter().map(|piece| piece.image(rules, symmetry)).zip(0..).collect();
                pieces.sort_unstable();
                let order = std::array::from_fn(|piece| pieces.get(piece).map_or(0, |&(_, place)| place));
                let route = || Route { slice: number, symmetry: symmetry.inverse(), order };
                routes.entry(slice.image(symmetry).key()).or_insert_with(route);
            }
        }
        let with_layout = |slice| {
            let layout = Layout::new(&slice);
            (slice, layout)
        };
        Self { rules, slices: slices.into_iter().map(with_layout).collect(), routes }
    }

    /// The slice and index of a board that has few enough pieces, leaving en passant aside.
    #[inline]
    pub fn locate(&self, board: &Board) -> Option<(usize, usize)> {
        let mut pieces = ArrayVec::<_, MAX_PIECES>::new();
        for square in board.occupied() {
            pieces.push((OrbitPiece::on(self.rules, board.piece_on(square), square), square));
        }
        pieces.sort_unstable_by_key(|&(piece, _)| piece);
        let leaps = Color::ALL.map(|color| board.has_leap(color));
        let route = self.routes.get(&slice::key(pieces.iter().map(|&(piece, _)| piece), leaps))?;
        let mut squares = NO_SQUARES;
        for (&(_, square), place) in pieces.iter().zip(route.order) {
            squares[usize::from(place)] = route.symmetry.square(square);
        }
        Some((route.slice, self.slices[route.slice].1.index(route.symmetry.color(board.side()), &squares)))
    }

    /// `None` if a slice is missing. `room` is as for [`Store::read`].
    pub fn value(&self, store: &impl Store, board: &Board, room: u16) -> Result<Option<Value>, Error> {
        if board.waiting().any() || board.en_passant().is_some() {
            return self.best_step(store, board);
        }
        let is_bare = |color| self.rules.info.baring_loses && !board.color(color).several();
        if let Some(outcome) = self.rules.laws.material_outcome(board) {
            return Ok(Some(Value::of(outcome, board.side())));
        }
        // A bare king that has not lost can bare the other.
        if is_bare(board.side()) {
            return Ok(Some(Value::DRAW));
        }
        self.locate(board).map(|(slice, index)| store.read(slice, index, room)).transpose()
    }

    /// The value of a board that is not stored: one with an en passant capture, or with a piece to place.
    #[inline(never)]
    fn best_step(&self, store: &impl Store, board: &Board) -> Result<Option<Value>, Error> {
        let mut best = Value::LOST;
        for step in self.rules.laws.steps(board) {
            let next = self.rules.laws.after(board, step);
            let Some(value) = self.value(store, &next, 0)? else { return Ok(None) };
            best = best.or(if next.side() == board.side() { value } else { value.before_move(next.clock()) });
        }
        // An unfinished turn is only one of its position's moves, and is judged with them.
        Ok(Some(if board.waiting().any() { best } else { best.within(self.rules.info.clock_limit) }))
    }
}
