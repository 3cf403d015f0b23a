//! A run's steps, for Slurm or another scheduler.

use std::path::Path;

use contactrules::predictor::{Duty, StepState};

use crate::cluster::{Array, ClusterOptions, split_options};
use crate::console::Console;
use crate::output::{write_json, write_output};

#[derive(clap::Args)]
#[command(next_help_heading = "On a cluster")]
#[group(id = "cluster")]
pub struct Options {
    #[command(flatten)]
    common: ClusterOptions,

    /// More options for the last step's one task, which needs the most memory and time
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, requires = "slurm")]
    sbatch_last: Vec<String>,

    /// The step that --shard takes its share of [default: the first that is unfinished]
    #[arg(long, value_name = "S", requires = "shard")]
    step: Option<usize>,

    /// List the steps and how many of their jobs are finished, and train nothing
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    plan: bool,
}

impl Options {
    pub fn duty(&self) -> Duty {
        match self.common.shard {
            Some(shard) => Duty::Share { shard, step: self.step },
            None if self.plan || self.common.slurm.is_some() => Duty::Plan,
            None => Duty::Whole,
        }
    }

    /// Lists the steps, or submits those that are unfinished.
    pub fn follow(
        &self,
        mut steps: Vec<StepState>,
        model: &Path,
        as_json: bool,
        console: &Console,
    ) -> anyhow::Result<()> {
        if self.plan {
            return write_steps(&steps, as_json);
        }
        let (last, last_options) = (steps.len(), split_options(&self.sbatch_last)?);
        steps.retain(|step| step.finished < step.jobs);
        let array = |StepState { step, name, jobs, .. }| Array {
            name: name.to_owned(),
            tasks: jobs,
            arguments: vec![format!("--step={step}")],
            options: if step == last { last_options.clone() } else { Vec::new() },
        };
        let arrays = steps.into_iter().map(array).collect();
        self.common.submit("train", arrays, &model.with_added_extension("logs"), as_json, console)
    }
}

pub fn write_steps(steps: &[StepState], as_json: bool) -> anyhow::Result<()> {
    write_output(None, |out| {
        if as_json {
            return write_json(out, &steps);
        }
        steps.iter().try_for_each(|StepState { step, name, jobs, finished }| {
            writeln!(out, "{step}\t{name}: {finished} of {jobs} jobs finished")
        })
    })
}
