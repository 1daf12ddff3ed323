//! `dilaram man`: prints a man page, or writes all of them to a folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::Command;
use clap_mangen::Man;
use dilaram_text::excerpt;

#[derive(clap::Args)]
#[command(after_help = "To read a page without installing it: dilaram man tables probe | man -l -")]
pub struct Args {
    /// The subcommand whose page is printed [default: the program's own page]
    #[arg(conflicts_with = "dir")]
    subcommand: Vec<String>,
    /// Write every page to this folder, such as ~/.local/share/man/man1, in the place of older ones
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

pub fn run(args: Args, command: Command) -> anyhow::Result<ExitCode> {
    let mut root = command.disable_help_subcommand(true);
    root.build();
    if let Some(folder) = &args.dir {
        let written = fs::create_dir_all(folder).and_then(|()| write_pages(&root, folder));
        written.with_context(|| format!("cannot write to {}", folder.display()))?;
    } else {
        let command = args.subcommand.iter().try_fold(&root, |parent, name| {
            let (usage, name) = (parent.get_bin_name().unwrap_or(parent.get_name()), excerpt(name));
            parent.find_subcommand(&name).with_context(|| format!("`{usage}` has no subcommand '{name}'"))
        })?;
        let mut out = io::stdout().lock();
        page(command).render(&mut out)?;
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn page(command: &Command) -> Man {
    Man::new(command.clone()).source(concat!("Dilaram ", env!("CARGO_PKG_VERSION")))
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    page(command).generate_to(folder)?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
