mod examples;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use dilaram_web::{Settings, Site};

use crate::options::{TableArgs, all_cores, thread_count};

/// The browser keeps games by address, so the page should have the same one each time.
const USUAL_PORT: u16 = 8642;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 picks a free one [default: 8642, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    /// Threads for each search [default: half of the cores]
    #[arg(long, value_parser = thread_count)]
    threads: Option<usize>,
    /// The hash table of each search, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 64)]
    hash: usize,
    #[command(flatten)]
    tables: TableArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let settings = Settings {
        threads: args.threads.unwrap_or(all_cores().div_ceil(2)),
        hash_mb: args.hash,
        tables: args.tables.supply()?.into(),
        examples: examples::EXAMPLES,
    };
    let site = Site::new(&settings)?;
    let port = args.port.unwrap_or(USUAL_PORT);
    let server = match site.listen(port) {
        Err(error) if args.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => site.listen(0),
        result => result,
    };
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    let url = format!("http://{}", server.address()?);
    writeln!(io::stdout(), "{url}")?;
    let _ = writeln!(io::stderr(), "The board is at that address. Press Ctrl-C to stop.");
    if !args.no_open {
        // Some systems' openers wait until the browser is closed.
        std::thread::spawn(move || {
            if let Err(error) = dilaram_web::open_in_browser(&url) {
                let _ = writeln!(io::stderr(), "No browser could be opened: {error}");
            }
        });
    }
    server.run()?;
    Ok(ExitCode::SUCCESS)
}
