//! The command line. Each subcommand has a file of its own.
//!
//! It is a library only so that the Python package can run it too. Any release may change that interface.

mod analyse;
mod bench;
mod book;
mod calibrate;
mod columns;
mod completions;
mod datagen;
mod diagram;
mod genfens;
mod learn;
mod man;
mod matches;
mod options;
mod perft;
mod play;
mod progress;
mod rules;
mod serve;
mod solve;
mod tables;
mod train;
mod tune;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// An engine for shatranj, chaturanga and the co-chess family.
///
/// With no subcommand it speaks UCI or the XBoard protocol on standard input.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

// Building every subcommand's options would take a good part of a short run. A doc comment on a struct of
// options would replace the summary that is given here, so those structs have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play and analyse on a board in the browser
    Serve(serve::Args),
    /// Analyse a position, or annotate or check the games of a PGN file
    Analyse(analyse::Args),
    /// Grow and consult opening books, and analysis that lasts
    #[command(subcommand)]
    Book(book::Command),
    /// Prove forced wins, and solve composed problems
    Solve(solve::Args),
    /// Draw a position, or a file of problems, as SVG or PNG
    Diagram(diagram::Args),
    /// State a game's rules and list its settings
    Rules(rules::Args),
    /// Build and consult endgame tables
    #[command(subcommand)]
    Tables(tables::Command),
    /// Referee a match or a tournament between engines
    Match(Box<matches::Args>),
    /// Improve a game's network by repeated self-play and training
    Learn(learn::Args),
    /// Generate training data by self-play
    Datagen(datagen::Args),
    /// Train a network on self-play data
    Train(train::Args),
    /// Tune the search parameters by playing games
    Tune(tune::Args),
    /// Check the engine's winning chances against the results of its games
    Calibrate(calibrate::Args),
    /// Print random openings, for OpenBench
    Genfens(genfens::Args),
    /// Search fixed positions and print the node count and the speed
    Bench(bench::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Print a script that makes a shell complete these commands
    Completions(completions::Args),
    /// Print a man page, or install all of them
    Man(man::Args),
}

/// Runs the command line. If this process is another program, such as Python, `launcher` is the file that
/// starts Dilaram.
pub fn run(arguments: Vec<OsString>, launcher: Option<PathBuf>) -> ExitCode {
    let cli = Cli::parse_from(genfens::translate(arguments));
    let result = match cli.command {
        None => play::run(cli.play),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Book(command)) => book::run(command),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Diagram(args)) => diagram::run(args),
        Some(Command::Rules(args)) => rules::run(args),
        Some(Command::Tables(command)) => tables::run(command),
        Some(Command::Match(args)) => matches::run(*args, launcher),
        Some(Command::Learn(args)) => learn::run(args),
        Some(Command::Datagen(args)) => datagen::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Calibrate(args)) => calibrate::run(args),
        Some(Command::Genfens(args)) => genfens::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Completions(args)) => completions::run(args, Cli::command()),
        Some(Command::Man(args)) => man::run(args, Cli::command()),
    };
    result.unwrap_or_else(|error| {
        // It is not an error if the reader closes our output, as `head` does.
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::FAILURE
    })
}
