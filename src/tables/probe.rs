//! `dilaram tables probe`: lists the moves of a position with their results.

use std::io::{self, Write};

use anyhow::Context;
use dilaram_analysis::{outcome_json, write_json};
use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Color, Position, Turn};
use dilaram_tablebase::resources::default_thread_pool;
use dilaram_tablebase::{Plan, Tables, Verdict};
use serde_json::{Value, json};

use super::{Location, build};
use crate::options::read_position;

#[derive(clap::Args)]
#[command(after_help = "Without --dir, what the position needs is first built in your cache folder.")]
pub struct Args {
    /// The position: a FEN, or lists such as "white Kb3 Fc3 black Kd5 Fa1"
    #[arg(long, visible_alias = "pieces")]
    fen: String,
    #[command(flatten)]
    location: Location,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (variant, folder) = (args.location.variant, args.location.folder()?);
    let position = read_position(variant, &args.fen, Color::White)?;
    let mut out = io::stdout().lock();
    if let Some(reason) = position.check_reason().filter(|_| !args.json) {
        let _ = writeln!(io::stderr(), "note: {} is in check: {reason}", position.side_to_move());
    }
    if let Some(outcome) = position.outcome() {
        if args.json {
            return Ok(write_json(
                &mut out,
                probe_json(&position, Verdict::at_end(outcome, position.side_to_move()), &[]),
            )?);
        }
        return Ok(writeln!(out, "The game is over. {outcome}")?);
    }
    let material = Tables::material(&position)?;
    if args.location.dir.is_none() {
        let plan = Plan::for_position(&position, &folder)?;
        if plan.slices() > 0 {
            default_thread_pool()?.install(|| {
                build::build(&plan, build::check_fits(&plan, &folder, None, &mut io::stderr())?)
            })?;
        }
    }
    let tables = if args.location.dir.is_some() {
        Tables::open(&folder)
    } else {
        Tables::open_for(&position, &folder)
    }?;
    let (verdict, moves) =
        tables.probe(variant, position.board())?.zip(tables.moves(&position)?).with_context(|| {
            format!(
                "{folder:?} lacks a table; add it with `dilaram tables build {material} --variant {variant}`"
            )
        })?;
    if args.json {
        return Ok(write_json(&mut out, probe_json(&position, verdict, &moves))?);
    }
    writeln!(out, "{} {verdict}", position.side_to_move())?;
    for (turn, verdict) in moves {
        writeln!(out, "  {:<12} {verdict}", position.san(&turn)?)?;
    }
    Ok(())
}

fn probe_json(position: &Position, verdict: Verdict, moves: &[(Turn, Verdict)]) -> Value {
    let judged = |(turn, verdict): &(Turn, Verdict)| {
        with_verdict(json!({ "san": position.san(turn).ok(), "coordinates": turn.to_string() }), *verdict)
    };
    let object = json!({
        "variant": position.variant().name(),
        "fen": position.fen(),
        "side": position.side_to_move().name(),
        "check": position.check_reason(),
        "outcome": position.outcome().map(outcome_json),
        "moves": moves.iter().map(judged).collect::<Value>(),
    });
    with_verdict(object, verdict)
}

fn with_verdict(mut object: Value, verdict: Verdict) -> Value {
    let (result, plies, exact) = match verdict {
        Verdict::Win { plies, exact } => ("win", Some(plies), exact),
        Verdict::Draw => ("draw", None, true),
        Verdict::Loss { plies, exact } => ("loss", Some(plies), exact),
    };
    (object["result"], object["plies"], object["exact"]) = (result.into(), plies.into(), exact.into());
    object
}
