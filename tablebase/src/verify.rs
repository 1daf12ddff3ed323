//! Checks that each stored value follows from the values of the position's moves. Distances fall with every
//! move, so by induction from the ends of games, tables that all pass are right.
//!
//! It shares the rules and the reading of files with the generator, and nothing else: it plays every move
//! forwards, does its own arithmetic, and looks at each position in one of its mirror images.

use std::fmt;

use dilaram_movegen::Color;
use dilaram_movegen::internal::Board;
use rayon::prelude::*;

use crate::atlas::{Atlas, Store};
use crate::layout::Layout;
use crate::{Error, Slice, Tables, file, stats, value};

/// A draw is `None`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Win {
    winner: Color,
    distance: u16,
    run: u16,
}

impl Tables {
    /// Checks a slice's checksums, and every `step`th position. Returns how many positions that was.
    pub fn verify(&self, slice: &Slice, step: usize) -> Result<u64, Error> {
        let (atlas, layout) = (self.atlas(slice.variant), Layout::new(slice));
        file::check(&self.folder, slice)?;
        let symmetries: Vec<_> = slice.symmetries().collect();
        let check = |sample: usize| {
            let checker = Checker { atlas, store: self.store(slice.variant), slice };
            let (side, squares) = layout.position(sample * step);
            let Some(board) = layout.board(side, &squares, None).filter(|board| atlas.rules.is_legal(board))
            else {
                return Ok(0);
            };
            let stored = checker.stored(&board)?;
            let image = symmetries[sample / 61 % symmetries.len()].board(&board);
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
    atlas: &'a Atlas,
    store: S,
    slice: &'a Slice,
}

impl<S: Store> Checker<'_, S> {
    fn stored(&self, board: &Board) -> Result<Option<Win>, Error> {
        let (slice, index) =
            self.atlas.locate(board).ok_or_else(|| Error::Missing(self.slice.to_string()))?;
        let value = self.store.read(slice, index, 0)?;
        let winner = if value.distance > 0 { board.side() } else { !board.side() };
        let (distance, run) = (value::plies(value.distance), value::plies(value.run));
        Ok((value.distance != 0).then_some(Win { winner, distance, run }))
    }

    fn known(&self, board: &Board) -> Result<Option<Win>, Error> {
        let rules = self.atlas.rules;
        if let Some(outcome) = rules.laws.material_outcome(board) {
            return Ok(outcome.winner.map(ended));
        }
        let is_bare = rules.info.baring_loses && board.color(board.side()).len() == 1;
        if is_bare || board.en_passant().is_some() { self.derived(board) } else { self.stored(board) }
    }

    fn derived(&self, board: &Board) -> Result<Option<Win>, Error> {
        let (rules, us) = (self.atlas.rules, board.side());
        let mut results = Vec::with_capacity(64);
        self.list_results(board, &mut results)?;
        if results.is_empty() {
            return Ok(rules.laws.stuck_outcome(board).winner.map(ended));
        }
        let wins = |winner| results.iter().flatten().copied().filter(move |win| win.winner == winner);
        let merge = |pick: fn(u16, u16) -> u16| {
            move |a: Win, b: Win| Win { distance: pick(a.distance, b.distance), run: pick(a.run, b.run), ..a }
        };
        let best = match wins(us).reduce(merge(u16::min)) {
            None if !results.contains(&None) => wins(!us).reduce(merge(u16::max)),
            win => win,
        };
        Ok(best.filter(|win| win.run <= rules.info.clock_limit))
    }

    /// Adds the result of each whole turn.
    fn list_results(&self, board: &Board, results: &mut Vec<Option<Win>>) -> Result<(), Error> {
        let laws = &self.atlas.rules.laws;
        for &step in &laws.steps(board) {
            let next = laws.after(board, step);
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
