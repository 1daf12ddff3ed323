//! The options that describe the engines.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};
use dilaram_arena::{Limits, MAX_PLAYERS, Player, Timing, milliseconds};

const ENGINE_HELP: &str = "\
An engine. Any of the first two that is not given is this program; three or more play a tournament:
  cmd=PROGRAM arg=ARGUMENT dir=DIRECTORY name=NAME proto=uci|xboard
  option.NAME=VALUE ponder=true variant=NAME log=FILE timemargin=MS restart=auto|on|off
  tc= st= movetime= depth= nodes=  (in place of the limits below)";

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    #[command(flatten)]
    engines: Engines,
    /// Settings for every engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    #[arg(
        help = "The clock: [MOVES/][MINUTES:]SECONDS[+INCREMENT], or inf [default: 2+0.02, if there is no other limit]"
    )]
    #[arg(long, value_name = "CLOCK")]
    tc: Option<Timing>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Plies to search for each move
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU32>,
    /// Nodes to search for each move
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The file that starts Dilaram when this process is another program, such as Python.
    #[arg(skip)]
    pub launcher: Option<PathBuf>,
}

impl EngineArgs {
    pub fn players(&self) -> anyhow::Result<Vec<Player>> {
        let Engines(engines) = &self.engines;
        ensure!(engines.len() <= MAX_PLAYERS, "--engine may be given at most {MAX_PLAYERS} times");
        let words = |place: usize| {
            self.each.iter().chain(engines.get(place).into_iter().flatten()).cloned().collect()
        };
        let words: Vec<_> = (0..engines.len().max(2)).map(words).collect();
        let mut limits =
            Limits { move_time: self.movetime, depth: self.depth, nodes: self.nodes, ..Limits::default() };
        self.tc.into_iter().for_each(|timing| limits.set_clock(timing));
        let own_command = self.launcher.clone().map_or_else(std::env::current_exe, Ok);
        Player::all(&words, &own_command.context("cannot find this program's own file")?, limits)
    }
}

/// The words of each `--engine`. Clap's derive would merge them into one list.
struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(ENGINE_HELP);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
