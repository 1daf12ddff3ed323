//! A solution as text.

use std::io::Write;

use anyhow::Context;
use dilaram_analysis::{Grade, Solution};
use dilaram_engine::prove::{Verdict, Win};
use dilaram_movegen::Position;
use dilaram_movegen::internal::printable;

pub fn write(out: &mut impl Write, solution: &Solution) -> anyhow::Result<()> {
    let position = &solution.problem.position;
    let grade = match solution.grade() {
        Grade::Passed => "passed",
        Grade::Cooked => "passed, cooked",
        Grade::Unconfirmed => "FAILED, the published key is NOT CONFIRMED",
        Grade::Failed => "FAILED",
    };
    let name = printable(&solution.problem.name);
    writeln!(out, "{name}: {grade} ({} nodes, {:.2} s)", solution.nodes, solution.time.as_secs_f64())?;

    let (Verdict::Won(win), side) = (&solution.verdict, position.side_to_move()) else {
        let finding = match position.outcome() {
            Some(outcome) => format!("The game is already over: {outcome}"),
            None => format!("{} {}", position.side_to_move(), claim(&solution.verdict)),
        };
        return Ok(writeln!(out, "  {finding}.\n")?);
    };
    let length = if solution.is_shortest { "proved shortest" } else { "not proved shortest" };
    writeln!(out, "  {side} {}, {length}.", claim(&solution.verdict))?;
    writeln!(out, "  Key: {}", position.san(win.key())?)?;
    writeln!(out, "  Line: {}", line(position, win)?)?;
    for (key, verdict) in &solution.published {
        writeln!(out, "  With the published {}, {side} {}.", position.san(key)?, claim(verdict))?;
    }
    for key in solution.contradictions() {
        writeln!(out, "  The published {} is also to be avoided (am).", position.san(key)?)?;
    }
    if let Some(verdict) = &solution.unavoided {
        writeln!(out, "  The key is to be avoided (am), and without it {side} {}.", claim(verdict))?;
    }
    for cook in &solution.cooks {
        writeln!(out, "  Cook in {}: {}", cook.moves(), line(position, cook)?)?;
    }
    // Cooks are looked for by their move, not by where it transports men to.
    let caveat =
        if position.variant().info().multi_step { ", other placings of the same moves aside" } else { "" };
    match solution.cook_search {
        Some((length, true)) => writeln!(out, "  No other key wins within {length}{caveat}.")?,
        Some((length, false)) => writeln!(out, "  Other keys that win within {length} are not ruled out.")?,
        None => {}
    }
    Ok(writeln!(out)?)
}

/// What a verdict says of the side to move.
fn claim(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Won(win) => format!("wins in {} (on ply {})", win.moves(), win.turns.len()),
        Verdict::NeverWon => "cannot force a win".into(),
        Verdict::NotWonWithin(moves) => format!("cannot force a win in {moves}"),
        Verdict::Unknown(0) => "has no win that was found in time".into(),
        Verdict::Unknown(moves) => format!("has no win that was found in time, and none in {moves}"),
    }
}

/// Numbered SAN, and how the game ends.
fn line(start: &Position, win: &Win) -> anyhow::Result<String> {
    let end = win.turns.iter().try_fold(*start, |position, turn| position.play(turn))?;
    let outcome = end.outcome().context("a main line does not end the game")?;
    Ok(format!("{} {{{outcome}}}", start.numbered_line(&win.turns)))
}
