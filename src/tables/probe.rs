//! `dilaram tables probe`: lists the moves of a position with their results.

use std::io::{self, Write};

use anyhow::Context;
use dilaram_movegen::Color;
use dilaram_movegen::internal::PositionExt;
use dilaram_tablebase::resources::default_thread_pool;
use dilaram_tablebase::{Plan, Tables};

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
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (variant, folder) = (args.location.variant, args.location.folder()?);
    let position = read_position(variant, &args.fen, Color::White)?;
    let mut out = io::stdout().lock();
    if let Some(outcome) = position.outcome() {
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
    writeln!(out, "{} {verdict}", position.side_to_move())?;
    for (turn, verdict) in moves {
        writeln!(out, "  {:<12} {verdict}", position.san(&turn)?)?;
    }
    Ok(())
}
