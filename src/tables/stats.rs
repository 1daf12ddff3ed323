//! `dilaram tables stats`: prints each table's counts and longest wins.

use std::io::{self, Write};

use dilaram_analysis::write_json;
use dilaram_movegen::{Color, Variant};
use dilaram_tablebase::{SideStats, Stats};
use indicatif::DecimalBytes;
use serde_json::{Value, json};

use super::Selection;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Write JSON, one line for each table
    #[arg(long)]
    json: bool,
}

pub fn run(Args { selection, json }: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let mut all = selection.open()?.stats(selection.location.variant)?;
    all.retain(|stats| selection.has(&stats.material));
    if json {
        let variant = selection.location.variant;
        return Ok(all.iter().try_for_each(|stats| write_json(&mut out, table_json(variant, stats)))?);
    }
    for Stats { material, leaps, is_whole, sides, .. } in &all {
        let leaps = match leaps {
            [false, false] => "",
            [true, false] => ", White has the leap",
            [false, true] => ", Black has the leap",
            [true, true] => ", both have the leap",
        };
        writeln!(out, "{material}{leaps}{}", if *is_whole { "" } else { " (only some of its slices)" })?;
        for (color, SideStats { wins, draws, losses, longest, longest_run }) in Color::ALL.iter().zip(sides) {
            writeln!(out, "  {color} to move: {wins} won, {draws} drawn, {losses} lost")?;
            if let Some((plies, position)) = longest {
                writeln!(
                    out,
                    "    longest win in plies {plies}, longest run {longest_run}: {}",
                    position.fen()
                )?;
            }
        }
    }
    Ok(writeln!(out, "{} on disk", DecimalBytes(all.iter().map(|stats| stats.bytes).sum()))?)
}

fn table_json(variant: Variant, stats: &Stats) -> Value {
    let side = |color: Color| {
        let SideStats { wins, draws, losses, longest, longest_run } = &stats.sides[color as usize];
        json!({
            "leap": stats.leaps[color as usize],
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "longest": longest.map(|(plies, position)| json!({ "plies": plies, "fen": position.fen() })),
            "longest_run": longest_run,
        })
    };
    json!({
        "variant": variant.name(),
        "material": stats.material.to_string(),
        "complete": stats.is_whole,
        "bytes": stats.bytes,
        "white": side(Color::White),
        "black": side(Color::Black),
    })
}
