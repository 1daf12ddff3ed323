//! Maps a board to its slice and index, and looks up its value there.

use arrayvec::ArrayVec;
use dilaram_movegen::Color;
use dilaram_movegen::internal::Board;
use foldhash::HashMap;

use crate::indexing::{Layout, NO_SQUARES};
use crate::ruleset::Ruleset;
use crate::slice::{self, OrbitPiece, Slice};
use crate::symmetry::Symmetry;
use crate::value::Value;
use crate::{Error, MAX_PIECES};

/// A source of stored values: the block cache when probing, or the generator's arrays when building.
pub trait Store {
    /// The value at `index` in slice number `slice` of the map. Its run is read only if the distance is more
    /// than `plies_left`, the plies until the half-move clock draws.
    fn read(&self, slice: usize, index: usize, plies_left: u16) -> Result<Value, Error>;
}

/// How a mirror image of a slice maps onto the stored slice.
struct Mapping {
    slice: usize,
    symmetry: Symmetry,
    /// For each of the image's sorted pieces, its place among the pieces of the stored slice.
    order: [u8; MAX_PIECES],
}

/// Some slices of one game, indexed by the keys of all their mirror images.
pub struct SliceMap {
    pub rules: &'static Ruleset,
    pub slices: Vec<(Slice, Layout)>,
    mappings: HashMap<u64, Mapping>,
}

impl SliceMap {
    pub fn new(rules: &'static Ruleset, slices: Vec<Slice>) -> Self {
        let mut mappings = HashMap::default();
        for (number, slice) in slices.iter().enumerate() {
            for symmetry in slice.symmetries() {
                let mut pieces: ArrayVec<_, MAX_PIECES> =
                    slice.pieces.iter().map(|piece| piece.image(rules, symmetry)).zip(0..).collect();
                pieces.sort_unstable();
                let order = std::array::from_fn(|piece| pieces.get(piece).map_or(0, |&(_, place)| place));
                let mapping = || Mapping { slice: number, symmetry: symmetry.inverse(), order };
                mappings.entry(slice.image(symmetry).key()).or_insert_with(mapping);
            }
        }
        let with_layout = |slice| {
            let layout = Layout::new(&slice);
            (slice, layout)
        };
        Self { rules, slices: slices.into_iter().map(with_layout).collect(), mappings }
    }

    /// The slice and index of a board of at most [`MAX_PIECES`] pieces. En passant is ignored.
    #[inline]
    pub fn locate(&self, board: &Board) -> Option<(usize, usize)> {
        let mut pieces = ArrayVec::<_, MAX_PIECES>::new();
        for square in board.occupied() {
            pieces.push((OrbitPiece::on(self.rules, board.piece_on(square), square), square));
        }
        pieces.sort_unstable_by_key(|&(piece, _)| piece);
        let leaps = Color::ALL.map(|color| board.has_leap(color));
        let mapping = self.mappings.get(&slice::key(pieces.iter().map(|&(piece, _)| piece), leaps))?;
        let mut squares = NO_SQUARES;
        for (&(_, square), place) in pieces.iter().zip(mapping.order) {
            squares[usize::from(place)] = mapping.symmetry.square(square);
        }
        Some((
            mapping.slice,
            self.slices[mapping.slice].1.index(mapping.symmetry.color(board.side()), &squares),
        ))
    }

    /// `None` if a slice is missing. `plies_left` is as for [`Store::read`].
    pub fn value(&self, store: &impl Store, board: &Board, plies_left: u16) -> Result<Option<Value>, Error> {
        if board.waiting().any() || board.en_passant().is_some() {
            return self.best_step(store, board);
        }
        let is_bare = |color| self.rules.settings.baring_loses() && !board.color(color).several();
        if let Some(outcome) = self.rules.move_gen.material_outcome(board) {
            return Ok(Some(Value::of(outcome, board.side())));
        }
        // A bare king that has not lost is about to capture the last enemy piece.
        if is_bare(board.side()) {
            return Ok(Some(Value::DRAW));
        }
        self.locate(board).map(|(slice, index)| store.read(slice, index, plies_left)).transpose()
    }

    /// The value of a board that is not stored: one with an en passant capture, or with a piece to place.
    #[inline(never)]
    fn best_step(&self, store: &impl Store, board: &Board) -> Result<Option<Value>, Error> {
        let mut best = Value::LOST;
        for step in self.rules.move_gen.steps(board) {
            let next = self.rules.move_gen.after(board, step);
            let Some(value) = self.value(store, &next, 0)? else { return Ok(None) };
            best = best.or(if next.side() == board.side() { value } else { value.before_move(next.clock()) });
        }
        // An unfinished turn is only one move of its position, so the clock is applied to that position
        // instead.
        Ok(Some(if board.waiting().any() { best } else { best.within(self.rules.settings.clock_limit) }))
    }
}
