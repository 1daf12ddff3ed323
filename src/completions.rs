//! `dilaram completions`: prints a script with which a shell completes subcommands and options.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;
use dilaram_movegen::Variant;

#[derive(clap::Args)]
#[command(after_help = "For bash, add this line to ~/.bashrc: eval \"$(dilaram completions bash)\"")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: Args, mut command: Command) -> anyhow::Result<ExitCode> {
    // A subcommand has no options until it is built.
    command.build();
    // The generator panics if it cannot write, so it writes to memory.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut offering_games(command), name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// `--variant` also takes rule settings, so its own parser has no list of values to offer.
fn offering_games(command: Command) -> Command {
    let names: Vec<_> = Variant::ALL.iter().map(|game| game.name()).collect();
    command
        .mut_args(|arg| if arg.get_long() == Some("variant") { arg.value_parser(names.clone()) } else { arg })
        .mut_subcommands(offering_games)
}
