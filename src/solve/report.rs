//! A study as text.

use std::io::Write;

use anyhow::Context;
use dilaram_engine::prove::{Verdict, Win};
use dilaram_movegen::Position;
use dilaram_movegen::internal::printable;

use super::study::Study;

pub fn write(out: &mut impl Write, study: &Study) -> anyhow::Result<()> {
    let position = &study.problem.position;
    let grade = match (study.has_passed(), study.is_cooked()) {
        (false, _) => "FAILED",
        _ if matches!(study.published, Some(Verdict::Unknown(_))) => {
            "passed, but the published key is NOT CONFIRMED"
        }
        (true, false) => "passed",
        (true, true) => "passed, cooked",
    };
    let name = printable(&study.problem.name);
    writeln!(out, "{name}: {grade} ({} nodes, {:.2} s)", study.nodes, study.time.as_secs_f64())?;

    let (Verdict::Won(win), side) = (&study.verdict, position.side_to_move()) else {
        let finding = match position.outcome() {
            Some(outcome) => format!("The game is already over: {outcome}"),
            None => format!("{} {}", position.side_to_move(), claim(&study.verdict)),
        };
        return Ok(writeln!(out, "  {finding}.\n")?);
    };
    let length = if study.is_shortest { "proved shortest" } else { "not proved shortest" };
    writeln!(out, "  {side} {}, {length}.", claim(&study.verdict))?;
    writeln!(out, "  Key: {}", position.san(win.key())?)?;
    writeln!(out, "  Line: {}", line(position, win)?)?;
    if let Some(verdict) = &study.published {
        let keys: Result<Vec<_>, _> = study.problem.keys.iter().map(|key| position.san(key)).collect();
        writeln!(out, "  With the published {}, {side} {}.", keys?.join(" or "), claim(verdict))?;
    }
    for cook in &study.cooks {
        writeln!(out, "  Cook in {}: {}", cook.moves(), line(position, cook)?)?;
    }
    match study.has_all_cooks {
        Some(true) => writeln!(out, "  No other key wins as fast.")?,
        Some(false) => writeln!(out, "  Other keys are not ruled out.")?,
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
