//! Checks that each stored value follows from the values after the position's moves.
//!
//! Distances fall with every move, so if all tables pass, they are right by induction from the ends of games.
//! The check shares only the rules and the reading of files with the generator. It plays every move forwards,
//! does its own arithmetic, and looks at each position in one of its mirror images.

use std::fmt;

use dilaram_movegen::Color;
use dilaram_movegen::internal::Board;
use rayon::prelude::*;

use crate::indexing::Layout;
use crate::slice_map::{SliceMap, Store};
use crate::{Error, Slice, Tables, file, stats, value};

/// A prime, so that the choice of mirror image does not keep step with any piece's square.
const SAMPLES_PER_SYMMETRY: usize = 61;

/// A decisive value. A draw is `None` in an `Option<Win>`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Win {
    winner: Color,
    distance: u16,
    run: u16,
}

impl Tables {
    /// Checks a slice's checksums, and every `step`th position. Returns how many positions that was.
    pub fn verify(&self, slice: &Slice, step: usize) -> Result<u64, Error> {
        let game = self.game(slice.variant).ok_or_else(|| Error::Missing(slice.to_string()))?;
        let (slice_map, layout) = (&game.slice_map, Layout::new(slice));
        file::check(&self.folder, slice)?;
        let symmetries: Vec<_> = slice.symmetries().collect();
        let check = |sample: usize| {
            let checker = Checker { slice_map, store: self.store(game), slice };
            let (side, squares) = layout.position(sample * step);
            let Some(board) =
                layout.board(side, &squares, None).filter(|board| slice_map.rules.is_legal(board))
            else {
                return Ok(0);
            };
            let stored = checker.stored(&board)?;
            let image = symmetries[sample / SAMPLES_PER_SYMMETRY % symmetries.len()].board(&board);
            let for_our_colors =
                |win: Win| Win { winner: if win.winner == image.side() { side } else { !side }, ..win };
            let derived = checker.derived(&image)?.map(for_our_colors);
            if stored == derived {
                return Ok(1);
            }
            let [stored, derived] =
                [stored, derived].map(|win| win.map_or("a draw".into(), |it| it.to_string()));
            Err(Error::Wrong { table: slice.to_string(), fen: stats::fen(&board), stored, derived })
        };
        (0..layout.len.div_ceil(step)).into_par_iter().map(check).try_reduce(|| 0, |a, b| Ok(a + b))
    }
}

struct Checker<'a, S> {
    slice_map: &'a SliceMap,
    store: S,
    slice: &'a Slice,
}

impl<S: Store> Checker<'_, S> {
    fn stored(&self, board: &Board) -> Result<Option<Win>, Error> {
        let (slice, index) =
            self.slice_map.locate(board).ok_or_else(|| Error::Missing(self.slice.to_string()))?;
        let value = self.store.read(slice, index, 0)?;
        let winner = if value.distance > 0 { board.side() } else { !board.side() };
        let (distance, run) = (value::plies(value.distance), value::plies(value.run));
        Ok((value.distance != 0).then_some(Win { winner, distance, run }))
    }

    fn known(&self, board: &Board) -> Result<Option<Win>, Error> {
        let rules = self.slice_map.rules;
        if let Some(outcome) = rules.move_gen.material_outcome(board) {
            return Ok(outcome.winner.map(ended));
        }
        let is_bare = rules.settings.baring_loses() && board.color(board.side()).len() == 1;
        if is_bare || board.en_passant().is_some() { self.derived(board) } else { self.stored(board) }
    }

    fn derived(&self, board: &Board) -> Result<Option<Win>, Error> {
        let (rules, us) = (self.slice_map.rules, board.side());
        let mut results = Vec::with_capacity(64);
        self.list_results(board, &mut results)?;
        if results.is_empty() {
            return Ok(rules.move_gen.no_moves_outcome(board).winner.map(ended));
        }
        let wins = |winner| results.iter().flatten().copied().filter(move |win| win.winner == winner);
        let merge = |pick: fn(u16, u16) -> u16| {
            move |a: Win, b: Win| Win { distance: pick(a.distance, b.distance), run: pick(a.run, b.run), ..a }
        };
        let best = match wins(us).reduce(merge(u16::min)) {
            None if !results.contains(&None) => wins(!us).reduce(merge(u16::max)),
            win => win,
        };
        Ok(best.filter(|win| win.run <= rules.settings.clock_limit))
    }

    /// Adds the result of each whole turn.
    fn list_results(&self, board: &Board, results: &mut Vec<Option<Win>>) -> Result<(), Error> {
        let move_gen = &self.slice_map.rules.move_gen;
        for &step in &move_gen.steps(board) {
            let next = move_gen.after(board, step);
            if next.side() == board.side() {
                self.list_results(&next, results)?;
            } else {
                let run = |win: Win| if next.clock() == 0 { 1 } else { win.run + 1 };
                results.push(self.known(&next)?.map(|win| Win {
                    distance: win.distance + 1,
                    run: run(win),
                    ..win
                }));
            }
        }
        Ok(())
    }
}

fn ended(winner: Color) -> Win {
    Win { winner, distance: 0, run: 0 }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a win for {} in {} plies with a run of {}", self.winner, self.distance, self.run)
    }
}
