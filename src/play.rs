//! `dilaram` without a subcommand: runs the UCI or XBoard engine.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use dilaram_movegen::Variant;

use crate::options::game_names;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = format!("The game to start in, for hosts that cannot choose one: {}", game_names()))]
    #[arg(long, value_name = "NAME", default_value_t = Variant::Chess)]
    variant: Variant,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // Only a person at a terminal is greeted. Hosts use pipes, and expect nothing before their first command.
    if io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal() {
        writeln!(io::stderr(), "{}", dilaram_uci::HELP)?;
    }
    dilaram_uci::run(args.variant, io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
