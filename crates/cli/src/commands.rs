//! One module for each subcommand: its arguments and what it prints.

mod evaluate;
mod label;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Evaluate(evaluate::Arguments),
    Label(label::Arguments),
}

impl Command {
    pub fn run(self, _seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Evaluate(arguments) => arguments.run(console),
            Self::Label(arguments) => arguments.run(console),
        }
    }
}
