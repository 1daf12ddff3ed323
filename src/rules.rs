//! `dilaram rules`: states a game's rules in sentences, and lists the settings that can change them.

use std::io::{self, Write};
use std::process::ExitCode;

use dilaram_movegen::internal::{Choice, VariantExt};
use dilaram_movegen::{Position, Variant};

use crate::options::game_names;

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_value_t = Variant::Shatranj, help = format!("The game: {}", game_names()))]
    game: Variant,
}

pub fn run(Args { game }: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    writeln!(out, "{}\nName: {game}\n", game.info().title)?;
    for sentence in game.description().iter().map(String::as_str).chain(game.notice()) {
        writeln!(out, "{sentence}")?;
    }
    writeln!(out, "\nStarting positions:")?;
    for array in game.starting_arrays() {
        writeln!(out, "  {array:<10}{}", Position::named(game, array)?.fen())?;
    }
    writeln!(out, "\nSettings, with their possible values:")?;
    for Choice { name, value, values, range, .. } in game.settings().choices() {
        let names: Vec<_> = values.iter().map(|&(name, _)| name).collect();
        let possible =
            range.map_or(names.join(", "), |range| format!("{} to {} plies", range.start(), range.end()));
        writeln!(out, "  {:<20}{possible}", format!("{name}={value}"))?;
    }
    Ok(ExitCode::SUCCESS)
}
