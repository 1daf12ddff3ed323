//! `dilaram serve`: the board in the browser.

mod examples;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;

use anyhow::Context;
use dilaram_web::{Server, Settings};

use crate::options::{TableArgs, all_cores, thread_count};

/// The browser keeps games by address, so the page should have the same one each time.
const USUAL_PORT: u16 = 8642;
/// If that port is taken, so many of the next are tried in order. A second board then has a steady address too.
const SPARE_PORTS: u16 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 picks a free one [default: 8642, or the next free one]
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

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let first = port.unwrap_or(USUAL_PORT);
    let listener = match bind(first) {
        Err(error) if port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            (1..=SPARE_PORTS).find_map(|offset| bind(first + offset).ok()).map_or_else(|| bind(0), Ok)
        }
        result => result,
    };
    listener.with_context(|| format!("cannot listen on port {first}"))
}

fn other_port_notice(port: u16) -> String {
    format!(
        "Port {USUAL_PORT} is in use, so this board is on port {port}. The browser stores games by address: \
         your earlier games are still at http://{}:{USUAL_PORT}. If another Dilaram is running, open that \
         address. Otherwise free the port and start again.",
        Ipv4Addr::LOCALHOST
    )
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let listener = listen(args.port)?;
    let address = listener.local_addr()?;
    let is_displaced = args.port.is_none() && address.port() != USUAL_PORT;
    let settings = Settings {
        threads: args.threads.unwrap_or(all_cores().div_ceil(2)),
        hash_mb: args.hash,
        tables: args.tables.table_provider()?.into(),
        examples: examples::EXAMPLES,
        notice: is_displaced.then(|| other_port_notice(address.port())),
    };
    let server = Server::new(&settings)?;
    let url = format!("http://{address}");
    writeln!(io::stdout(), "{url}")?;
    let _ = writeln!(io::stderr(), "The board is at that address. Press Ctrl-C to stop.");
    if let Some(notice) = &settings.notice {
        let _ = writeln!(io::stderr(), "{notice}");
    }
    if !args.no_open {
        // Some systems' openers wait until the browser is closed.
        std::thread::spawn(move || {
            if let Err(error) = dilaram_web::open_in_browser(&url) {
                let _ = writeln!(io::stderr(), "No browser could be opened: {error}");
            }
        });
    }
    server.run(listener)?;
    Ok(ExitCode::SUCCESS)
}
