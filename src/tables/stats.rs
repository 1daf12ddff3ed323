//! `dilaram tables stats`: prints each table's counts and longest wins.

use std::io::{self, Write};

use dilaram_movegen::Color;
use dilaram_tablebase::{SideStats, Stats};
use indicatif::DecimalBytes;

use super::Selection;

pub fn run(selection: &Selection) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let mut all = selection.open()?.stats(selection.location.variant)?;
    all.retain(|stats| selection.has(&stats.material));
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
