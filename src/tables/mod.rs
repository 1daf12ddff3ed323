//! `dilaram tables`: its subcommands, and the options that they share.

mod build;
mod probe;
mod stats;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use dilaram_movegen::Variant;
use dilaram_tablebase::{Material, Tables, cache_folder};

use crate::options::game_names;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build the tables that a folder is missing
    Build(build::Args),
    /// List every move of a position with its result
    Probe(probe::Args),
    /// Count each table's wins, draws and losses, and show its longest wins
    Stats(stats::Args),
    /// Check that every value follows from the values of its moves
    Verify(verify::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Build(args) => build::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Verify(args) => verify::run(args),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// The game and the folder.
#[derive(clap::Args)]
struct Location {
    #[arg(long, value_name = "NAME", default_value = "shatranj", help = format!("The game: {}", game_names()))]
    variant: Variant,
    /// The folder of tables [default: dilaram/tables in your cache folder]
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl Location {
    fn folder(&self) -> anyhow::Result<PathBuf> {
        Ok(self.dir.clone().map_or_else(cache_folder, Ok)?)
    }
}

/// The tables to work on.
#[derive(clap::Args)]
pub struct Selection {
    /// The tables, such as KRvKN [default: all]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    #[command(flatten)]
    location: Location,
}

impl Selection {
    /// Refuses a folder that is missing a named table, or has no tables of the game.
    fn open(&self) -> anyhow::Result<Tables> {
        let (folder, variant) = (self.location.folder()?, self.location.variant);
        let tables = Tables::open_for_game(&folder, variant)?;
        for material in &self.materials {
            let is_there = tables.slices(variant).any(|slice| slice.material().matches(material));
            ensure!(is_there, "{folder:?} has no {material} table of {variant}");
        }
        Ok(tables)
    }

    fn has(&self, material: &Material) -> bool {
        self.materials.is_empty() || self.materials.iter().any(|named| named.matches(material))
    }
}
