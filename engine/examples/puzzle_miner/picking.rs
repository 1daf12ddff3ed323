//! Picks a varied set of puzzles for each grade of difficulty, and numbers them from the easiest.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::{Read, Write};

use dilaram_engine::Engine;
use dilaram_movegen::{Game, Reason, Variant, epd};

use crate::grading::{GRADES, Traits};
use crate::{Fallible, epd_line};

/// At most one puzzle in this many ends by baring or stalemate, and not by mate.
const SHARE_WITHOUT_MATE: usize = 4;

struct Candidate {
    /// The game that it is from.
    source: String,
    solution: Game,
    traits: Traits,
}

/// Writes `count` puzzles of each grade. If a grade has too few, the next easier one makes up for them.
pub fn pick(input: impl Read, count: usize, out: &mut impl Write) -> Fallible<()> {
    let (mut engine, mut candidates) = (Engine::new(), Vec::new());
    for record in epd::Reader::new(input, Variant::Chess) {
        let record = record?;
        let solution = record.solution()?.ok_or("a puzzle has no solution")?;
        let source = record.operand("id").ok_or("a puzzle has no id")?.to_owned();
        candidates.push(Candidate { source, traits: Traits::of(&mut engine, &solution)?, solution });
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.traits.interest()));

    // Hard puzzles are the rarest, so they have the first choice of games.
    let (mut picked, mut sources) = (Vec::new(), HashSet::new());
    for grade in (0..GRADES.len()).rev() {
        let mut room_without_mate = count / SHARE_WITHOUT_MATE;
        let fresh =
            candidates.iter().filter(|candidate| candidate.traits.grade() == grade).filter(|candidate| {
                let is_mate = candidate.traits.ending == Reason::Checkmate;
                let is_taken = (is_mate || room_without_mate > 0) && sources.insert(&candidate.source);
                room_without_mate -= usize::from(is_taken && !is_mate);
                is_taken
            });
        picked.extend(fresh.take(count * (GRADES.len() - grade) - picked.len()));
    }

    // The key shuffles puzzles of equal difficulty, so that like ones do not follow one another.
    picked.sort_by_key(|puzzle| (puzzle.traits.difficulty(), puzzle.solution.position().key()));
    for (Candidate { solution, traits, .. }, number) in picked.into_iter().zip(1..) {
        let line = epd_line(&solution.positions()[0], solution.turns(), &format!("Puzzle {number}"))?;
        writeln!(out, r#"{line} c1 "{}";"#, GRADES[traits.grade()].0)?;
    }
    Ok(())
}
