//! Writes the JSON that docs/analysis.md, docs/solving.md and docs/tables.md describe.
//!
//! A field may be added at any time. Changing or removing one needs a new `VERSION`.

use std::io::{self, Write};

use dilaram_movegen::pgn::{self, Record};
use dilaram_movegen::{Outcome, Position, Turn};
use serde_json::{Value, json};

use crate::analyst::PrincipalVariation;
use crate::evaluation::Evaluation;
use crate::review::Review;

pub const VERSION: u32 = 1;

/// Writes an object on one line, with the version.
pub fn write(out: &mut impl Write, mut object: Value) -> io::Result<()> {
    object["version"] = VERSION.into();
    writeln!(out, "{object}")
}

pub fn position(position: Position, outcome: Option<Outcome>, lines: &[PrincipalVariation]) -> Value {
    json!({
        "variant": position.variant().name(),
        "fen": position.fen(),
        "check": position.check_reason(),
        "outcome": outcome.map(ending),
        "lines": lines.iter().map(|pv| line(position, pv)).collect::<Value>(),
    })
}

pub fn ending(outcome: Outcome) -> Value {
    json!({ "result": outcome.result(), "reason": outcome.to_string() })
}

pub fn game(number: u64, record: &Record, reviews: &[Review]) -> Value {
    let game = record.game();
    let turns = game.positions().iter().zip(game.turns()).zip(reviews);
    json!({
        "game": number,
        "variant": record.start.variant().name(),
        "fen": record.start.fen(),
        "tags": record.tags.iter().rev().cloned().collect::<Value>(),
        "result": record.result.to_string(),
        "moves": turns.map(|((&position, played), review)| turn(position, played, review)).collect::<Value>(),
        "pgn": record.to_string(),
    })
}

pub fn write_bad_game(out: &mut impl Write, number: u64, error: &pgn::Error) -> io::Result<()> {
    let text = str::from_utf8(error.text()).ok();
    write(out, json!({ "game": number, "error": error.to_string(), "line": error.line(), "text": text }))
}

fn turn(position: Position, played: &Turn, review: &Review) -> Value {
    json!({
        "number": position.move_number(),
        "side": position.side_to_move().name(),
        "san": position.san(played).ok(),
        "coordinates": played.to_string(),
        "eval": evaluation(review.evaluation),
        "depth": review.depth,
        "loss": review.loss,
        "judgement": review.fault.as_ref().map(|(judgement, _)| judgement.name()),
        "better": review.fault.as_ref().map(|(_, better)| line(position, better)),
    })
}

fn line(start: Position, pv: &PrincipalVariation) -> Value {
    let mut line = turns(start, &pv.turns);
    (line["eval"], line["depth"]) = (evaluation(pv.evaluation), pv.depth.into());
    line
}

pub fn turns(start: Position, turns: &[Turn]) -> Value {
    json!({ "san": start.san_line(turns), "coordinates": turns.iter().map(Turn::to_string).collect::<Value>() })
}

pub fn evaluation(evaluation: Evaluation) -> Value {
    let chances = evaluation.chances();
    match evaluation {
        Evaluation::Centipawns { lead, .. } => json!({ "centipawns": lead, "chances": chances }),
        Evaluation::Win { winner, moves } => {
            json!({ "winner": winner.name(), "moves": moves, "chances": chances })
        }
    }
}
