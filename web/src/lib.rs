//! Dilaram's board in the browser: the page, and a server that passes its requests to the core.
//!
//! This crate is internal to the `dilaram` binary. Any release may change it.

mod assets;
mod engine_pool;
mod guard;
mod routes;
mod search_thread;
mod socket;
mod tablebase;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::serve::ListenerExt;
use dilaram_tablebase::TableProvider;
use dilaram_web_core::Examples;

pub struct Settings {
    /// The threads of each search.
    pub threads: usize,
    pub hash_mb: usize,
    pub tables: Arc<TableProvider>,
    pub examples: Examples,
    /// A warning that the page shows.
    pub notice: Option<String>,
}

pub struct Server {
    router: Router,
}

impl Server {
    pub fn new(settings: &Settings) -> io::Result<Self> {
        Ok(Self { router: routes::router(settings).map_err(|error| io::Error::other(error.cause))? })
    }

    /// Serves until the process ends.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        // One thread is enough for the sockets, as all real work is handed to others.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            // A search's reports are small, and must not wait for one another.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), self.router).await
        })
    }
}

pub fn open_in_browser(url: &str) -> io::Result<()> {
    open::that(url)
}
