//! Dilaram's board in the browser: the page, and a server that puts its requests to the core.
//!
//! This crate is internal to the `dilaram` binary. Any release may change it, but not break its routes.

mod assets;
mod endings;
mod engines;
mod guard;
mod routes;
mod running;
mod stream;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::serve::ListenerExt;
use dilaram_tablebase::Supply;
use dilaram_web_core::Examples;

#[doc(hidden)]
pub struct Settings {
    /// For each search.
    pub threads: usize,
    pub hash_mb: usize,
    pub tables: Arc<Supply>,
    pub examples: Examples,
}

/// The page and its routes.
#[doc(hidden)]
pub struct Site {
    router: Router,
}

impl Site {
    pub fn new(settings: &Settings) -> io::Result<Self> {
        Ok(Self { router: routes::router(settings).map_err(|refusal| io::Error::other(refusal.cause))? })
    }

    /// Listens on loopback. Port 0 picks a free one.
    pub fn listen(&self, port: u16) -> io::Result<Server> {
        Ok(Server { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, router: self.router.clone() })
    }
}

#[doc(hidden)]
pub struct Server {
    listener: TcpListener,
    router: Router,
}

impl Server {
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        // One thread is enough for the sockets: all real work is handed to others.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A search's reports are small, and must not wait for one another.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), self.router).await
        })
    }
}

#[doc(hidden)]
pub fn open_in_browser(url: &str) -> io::Result<()> {
    open::that(url)
}
