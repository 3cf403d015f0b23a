//! The web page and the JSON API.
//!
//! A request can name only a built-in model whose weights are at hand, and its files come in its
//! body, so none starts a download or reads a path.

mod guard;
mod job;
mod queue;
mod refusal;
mod results;
mod routes;
mod upload;

use std::io;
use std::net::TcpListener;
use std::num::NonZeroUsize;

use contactrules::models::Models;

/// What the server allows.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The names that it answers to, besides `localhost` and its own address.
    pub host_names: Vec<String>,
    /// The largest request, in bytes.
    pub max_upload: usize,
    /// The most jobs that may be arriving or waiting.
    pub max_queue: NonZeroUsize,
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, models: Models, settings: &Settings) -> io::Result<()> {
    let hosts = guard::Hosts::new(listener.local_addr()?.ip(), &settings.host_names);
    let router = routes::router(queue::Queue::start(models, settings.max_queue), hosts, settings);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        use axum::serve::ListenerExt;
        // A reply in two packets would otherwise wait for the first to be acknowledged.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|own| drop(own.set_nodelay(true)));
        axum::serve(listener, router).await
    })
}
