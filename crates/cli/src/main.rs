//! The `contactrules` command: arguments, progress and exit codes around the library.

mod cluster;
mod commands;
mod console;
mod help;
mod options;
mod output;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{FromArgMatches, Parser};

use crate::commands::Command;
use crate::console::Console;

/// Predict which residues of a protein touch, with rules that a person can read
#[derive(Parser)]
#[command(name = "contactrules", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: every core]
    #[arg(long, global = true, value_name = "N", help_heading = "Common options")]
    threads: Option<NonZeroUsize>,

    /// Seed of every random choice
    #[arg(long, global = true, value_name = "N", help_heading = "Common options")]
    seed: Option<u64>,

    /// Print no progress and no notes
    #[arg(short, long, global = true, help_heading = "Common options")]
    quiet: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&help::definition().get_matches())
        .unwrap_or_else(|error| error.exit());
    let console = Console::new(arguments.quiet);
    let outcome = run(arguments, &console);
    console.finish();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console.error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments, console: &Console) -> anyhow::Result<()> {
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    }
    arguments.command.run(arguments.seed, console)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
