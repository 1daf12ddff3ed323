use std::io::{self, Write};

use dilaram_movegen::Color;
use dilaram_tables::{Material, SideStats, Stats};
use indicatif::DecimalBytes;

use super::{Place, is_named};

#[derive(clap::Args)]
pub struct Args {
    /// Tables to describe, such as KRvKN [default: all]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    #[command(flatten)]
    place: Place,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let all = args.place.open(&args.materials)?.stats(args.place.variant)?;
    for Stats { material, leaps, is_whole, sides, .. } in &all {
        if !is_named(&args.materials, material) {
            continue;
        }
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
    let bytes = all.iter().filter(|row| is_named(&args.materials, &row.material)).map(|row| row.bytes).sum();
    Ok(writeln!(out, "{} on disk", DecimalBytes(bytes))?)
}
