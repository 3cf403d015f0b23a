//! `serve`: the page, live.

use std::net::{IpAddr, TcpListener};
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Context;
use contactrules::models::Models;
use contactrules_io::Observer;
use contactrules_server::{Settings, serve};

use crate::console::Console;
use crate::options::{WeightOptions, refuse_raw};
use crate::output::write_output;

/// Serve a web page and a JSON API that predict from pasted or uploaded input
///
/// It prints its address, and runs until it is stopped. Jobs are kept in memory alone.
#[derive(clap::Args)]
pub struct Arguments {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,

    /// The address to listen on. There is no login, so anyone who can reach it can use it
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    address: IpAddr,

    /// A name to answer to, besides localhost and that address
    #[arg(long, value_name = "NAME")]
    host_name: Vec<String>,

    /// The model for a request that names none [default: the best for its evidence]
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<PathBuf>,

    #[command(flatten)]
    weights: WeightOptions,

    /// The largest upload, in MiB
    #[arg(long, value_name = "MIB", default_value = "64")]
    max_upload: NonZeroU16,

    /// The most jobs that may wait
    #[arg(long, value_name = "N", default_value = "64")]
    max_queue: NonZeroU16,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        refuse_raw(self.model.as_deref())?;
        let listener = TcpListener::bind((self.address, self.port))
            .with_context(|| format!("cannot listen on port {} of {}", self.port, self.address))?;
        let models = Models::new(self.model.as_deref(), self.weights.places(), console)?;
        console.finish();
        if !self.address.is_loopback() {
            console.note("other machines can reach this server, and it has no login");
        }
        write_output(None, |out| writeln!(out, "http://{}/", listener.local_addr()?))?;
        let settings = Settings {
            host_names: self.host_name,
            max_upload: usize::from(self.max_upload.get()) << 20,
            max_queue: NonZeroUsize::from(self.max_queue),
        };
        Ok(serve(listener, models, &settings)?)
    }
}
