//! The options that spread a command over many machines.

mod slurm;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Context;
use contactrules::Observer;
use contactrules::predictor::Shard;
use serde_json::json;

pub use self::slurm::Array;
use crate::console::Console;
use crate::output::{write_json, write_output};

/// Those that only the submitting command takes. All but the first always have a value.
const SUBMITTING: [&str; 3] = ["--slurm", "--sbatch", "--sbatch-last"];

#[derive(clap::Args)]
#[command(next_help_heading = "On a cluster")]
pub struct ClusterOptions {
    /// Do only the Kth of N shares of the work, counted from 1
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// Submit the work to Slurm, in job arrays of at most this many tasks [default: 32]
    #[arg(long, value_name = "TASKS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "32", conflicts_with = "shard")]
    pub slurm: Option<NonZeroUsize>,

    /// Options for sbatch, as in '--partition=long --cpus-per-task=16'
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, requires = "slurm")]
    sbatch: Vec<String>,
}

impl ClusterOptions {
    /// Runs this same `command` again as the tasks of `arrays`, one array after another.
    pub fn submit(
        &self,
        command: &str,
        mut arrays: Vec<Array>,
        logs: &Path,
        as_json: bool,
        console: &Console,
    ) -> anyhow::Result<()> {
        let options = split_options(&self.sbatch)?;
        for array in &mut arrays {
            array.tasks = array.tasks.min(self.slurm.map_or(1, NonZeroUsize::get));
            array.options.splice(..0, options.iter().cloned());
        }
        let arguments = task_arguments(command, std::env::args_os().skip(1));
        let ids = slurm::submit(command, &arguments, &mut arrays, logs)?;
        console.note(&format!(
            "the logs go to {}; to stop the work: scancel {}",
            logs.display(),
            ids.join(" ")
        ));
        let mut jobs = ids.iter().zip(&arrays);
        write_output(None, |out| {
            if as_json {
                let job = |(id, own): (_, &Array)| json!({ "job": id, "tasks": own.tasks, "name": own.name });
                return write_json(out, &jobs.map(job).collect::<Vec<_>>());
            }
            jobs.try_for_each(|(id, own)| {
                writeln!(out, "{id}\t{} (array of {})", own.name, own.tasks)
            })
        })
    }
}

/// Splits at spaces and honours quotes, as a shell would, but expands nothing.
pub fn split_options(texts: &[String]) -> anyhow::Result<Vec<String>> {
    let split = |text: &String| {
        shlex::split(text).with_context(|| format!("a quote is not closed in: {text}"))
    };
    Ok(texts.iter().map(split).collect::<anyhow::Result<Vec<_>>>()?.concat())
}

/// The command line less the name of the command and the options of submitting.
fn task_arguments(command: &str, mut given: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut kept: Vec<_> = given.by_ref().take_while(|word| word != command).collect();
    while let Some(word) = given.next() {
        let text = word.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        if text == "--" {
            kept.push(word);
            kept.extend(&mut given);
        } else if SUBMITTING[1..].contains(&&*text) {
            given.next();
        } else if !SUBMITTING.contains(&name) {
            kept.push(word);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_gets_every_argument_but_those_of_submitting() {
        let given =
            "--seed 2 train train --slurm --sbatch --slurm -o m --sbatch-last=-N1 -- --slurm";
        let kept = task_arguments("train", given.split(' ').map(OsString::from));
        assert_eq!(kept, ["--seed", "2", "train", "-o", "m", "--", "--slurm"]);
    }
}
