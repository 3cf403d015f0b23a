//! One module for each subcommand: its arguments and what it prints.

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _seed: Option<u64>, _console: &Console) -> anyhow::Result<()> {
        match self {}
    }
}
