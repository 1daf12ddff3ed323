//! `dilaram tables verify`: checks stored values against the values of their moves.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use dilaram_tablebase::resources::thread_pool;

use super::Selection;
use crate::options::{all_cores, thread_count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Check only every Nth position, but still every checksum. An odd N samples every square
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Threads to check on
    #[arg(long, default_value_t = all_cores(), value_parser = thread_count)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let tables = args.selection.open()?;
    let pool = thread_pool(args.threads, 0)?;
    for slice in
        tables.slices(args.selection.location.variant).filter(|slice| args.selection.has(&slice.material()))
    {
        let positions = pool.install(|| tables.verify(slice, args.every.get()))?;
        writeln!(io::stdout(), "{slice}: {positions} positions agree with their moves")?;
    }
    Ok(())
}
