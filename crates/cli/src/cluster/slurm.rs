//! Job arrays through Slurm's own commands.
//!
//! No text of the user's is written into a script or passed through a shell: it reaches the tasks as
//! the arguments of a fixed script.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

/// Tasks that each do one shard.
#[derive(Default)]
pub struct Array {
    /// What they make.
    pub name: String,
    /// The most that there is work for.
    pub tasks: usize,
    /// For the program, besides the command line's.
    pub arguments: Vec<String>,
    /// For sbatch.
    pub options: Vec<String>,
}

/// Submits all of the arrays or none, and returns their job ids. Any that is larger than Slurm allows
/// is given fewer tasks.
pub fn submit(
    command: &str,
    arguments: &[OsString],
    arrays: &mut [Array],
    logs: &Path,
) -> anyhow::Result<Vec<String>> {
    let most_tasks = most_tasks()?;
    contactrules_io::make_folder(logs)?;
    let mut ids: Vec<String> = Vec::new();
    for array in arrays {
        array.tasks = array.tasks.min(most_tasks);
        match submit_one(command, arguments, array, logs, ids.last()) {
            Ok(id) => ids.push(id),
            Err(error) if ids.is_empty() => return Err(error),
            Err(error) => {
                let undone = run(Command::new("scancel").args(&ids), "");
                let fate = if undone.is_ok() { "were cancelled" } else { "are still queued" };
                return Err(error.context(format!("the jobs {} {fate}", ids.join(", "))));
            }
        }
    }
    Ok(ids)
}

fn submit_one(
    command: &str,
    arguments: &[OsString],
    array: &Array,
    logs: &Path,
    parent: Option<&String>,
) -> anyhow::Result<String> {
    let mut sbatch = Command::new("sbatch");
    // The later of two options wins, so the user's can replace these but not those after them.
    sbatch.arg(format!("--job-name=contactrules-{command}")).arg("--open-mode=append");
    sbatch.args(log_option(&std::path::absolute(logs)?));
    sbatch.args(&array.options);
    sbatch.arg("--parsable").arg(format!("--array=1-{}", array.tasks));
    sbatch.arg("--chdir").arg(env::current_dir()?);
    // With `afterok`, one failed task would leave the rest pending for ever. A task makes up for
    // whatever the arrays before it left undone.
    sbatch.args(parent.map(|id| format!("--dependency=afterany:{id}")));
    sbatch.arg("/dev/stdin").arg(env::current_exe()?).arg(command);
    sbatch.args(&array.arguments).args(arguments);

    let printed = run(&mut sbatch, &script(array.tasks))?;
    // A site's filter may print lines of its own, and the cluster's name may follow the id.
    let id = printed.lines().last().and_then(|line| line.split(';').next()).unwrap_or_default();
    ensure!(id.parse::<u64>().is_ok(), "sbatch gave no job id");
    Ok(id.to_owned())
}

/// Where Slurm does not bind a task to its cores, it would otherwise start a thread for all the node's.
fn script(tasks: usize) -> String {
    format!(
        r#"#!/bin/sh
program=$1 command=$2
shift 2
export RAYON_NUM_THREADS="${{SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}}"
exec "$program" "$command" --shard "$SLURM_ARRAY_TASK_ID/{tasks}" "$@"
"#
    )
}

/// None for a folder that Slurm's patterns cannot spell, which leaves its default place.
fn log_option(folder: &Path) -> Option<String> {
    let folder = folder.to_str().filter(|name| !name.contains('\\'))?;
    Some(format!("--output={}/%A_%a.log", folder.replace('%', "%%")))
}

/// An index must be under `MaxArraySize`, and ours start at 1.
fn most_tasks() -> anyhow::Result<usize> {
    let configuration = run(Command::new("scontrol").args(["show", "config"]), "")?;
    let size = configuration.lines().find_map(|line| {
        line.strip_prefix("MaxArraySize")?.split_once('=')?.1.trim().parse::<usize>().ok()
    });
    let size = size.filter(|&size| size > 1).context("this Slurm allows no job arrays")?;
    Ok(size - 1)
}

/// Returns its standard output. Its standard error is ours, so that its warnings are seen.
fn run(command: &mut Command, input: &str) -> anyhow::Result<String> {
    let name = command.get_program().display().to_string();
    let mut child = (command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .with_context(|| format!("--slurm needs Slurm's {name}, which cannot be run"))?;
    // A program that refuses its options reads nothing, and its status tells.
    drop(child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes())));
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{name} failed ({})", output.status);
    Ok(String::from_utf8_lossy_owned(output.stdout))
}
