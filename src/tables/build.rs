//! `dilaram tables build`: plans a build, checks that it fits, and shows its progress.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, ensure};
use dilaram_tablebase::resources::{available_bytes, thread_pool};
use dilaram_tablebase::{Material, Plan, Watch};
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressStyle};

use super::Location;
use crate::options::{Shard, all_cores, thread_count};

/// A build of more positions than this prints its progress in tenths when there is no terminal.
const LONG_BUILD: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Tables to build, such as KRQvKR, together with those that they lead to
    #[arg(value_name = "MATERIAL", required_unless_present = "men")]
    materials: Vec<Material>,
    /// Build every table of up to N pieces, kings included
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..))]
    men: Option<u8>,
    /// With --men, leave out the tables with pawns
    #[arg(long, requires = "men")]
    no_pawns: bool,
    #[command(flatten)]
    location: Location,
    /// Threads to build on
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
    /// The most megabytes of memory to take [default: what is free]
    #[arg(long, value_name = "MB")]
    memory: Option<u32>,
    /// Build only the Ith of N parts, plus any slices that it needs and that are still missing
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Say what the build needs, and stop
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (variant, folder, mut materials) = (args.location.variant, args.location.folder()?, args.materials);
    if let Some(men) = args.men {
        let all = Material::up_to(variant, men.into())?;
        materials.extend(all.into_iter().filter(|material| !(args.no_pawns && material.has_pawns())));
    }
    let plan = Plan::new(variant, &materials, &folder, |number| args.shard.has(number))?;
    let mut out = io::stdout();
    if plan.slices() == 0 {
        let why = if plan.present > 0 { "every slice is there already" } else { "no slice is needed" };
        return Ok(writeln!(out, "Nothing to build: {why}")?);
    }
    let started = Instant::now();
    thread_pool(args.threads, 0)?.install(|| {
        let memory = check_fits(&plan, &folder, args.memory, &mut out)?;
        if !args.dry_run {
            build(&plan, memory)?;
            writeln!(out, "Built in {:.1} s, in {}", started.elapsed().as_secs_f64(), folder.display())?;
        }
        Ok(())
    })
}

/// Prints what a plan needs, and refuses it if it cannot fit. Returns the bytes of memory that it may take.
pub fn check_fits(
    plan: &Plan,
    folder: &Path,
    megabytes: Option<u32>,
    out: &mut impl Write,
) -> anyhow::Result<u64> {
    for path in &plan.outdated {
        writeln!(out, "To rebuild, because the rule on two bare kings has changed: {}", path.display())?;
    }
    let limit = available_bytes(megabytes.map_or(u64::MAX, |megabytes| u64::from(megabytes) * 1_000_000));
    let (memory, disk) = (DecimalBytes(plan.memory(limit)), DecimalBytes(plan.disk()));
    let (slices, positions) = (HumanCount(plan.slices() as u64), HumanCount(plan.positions()));
    writeln!(out, "Slices: {slices} to build, with {positions} positions; {} there already", plan.present)?;
    writeln!(out, "Needs up to about {memory} of memory and {disk} of disk")?;
    plan.check_memory(limit)?;

    let folder = std::path::absolute(folder)?;
    let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&folder);
    ensure!(existing.is_dir(), "{existing:?} is not a folder");
    let free =
        DecimalBytes(fs4::available_space(existing).with_context(|| format!("cannot use {existing:?}"))?);
    ensure!(disk.0 <= free.0, "the build needs up to {disk} of disk, and {existing:?} has {free} free");
    Ok(limit)
}

pub fn build(plan: &Plan, memory: u64) -> anyhow::Result<()> {
    let total = plan.positions();
    let bar = ProgressBar::new(total)
        .with_style(ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?);
    let (done, is_logged) = (AtomicU64::new(0), total > LONG_BUILD && !io::stderr().is_terminal());
    let progress = |more| {
        bar.inc(more);
        let before = done.fetch_add(more, Ordering::Relaxed);
        let tenths = (before + more) * 10 / total;
        if is_logged && tenths > before * 10 / total {
            let _ = writeln!(io::stderr(), "{tenths}0%");
        }
    };
    let result = plan.build(memory, Watch { stop: &AtomicBool::new(false), progress: &progress });
    bar.finish_and_clear();
    Ok(result?)
}
