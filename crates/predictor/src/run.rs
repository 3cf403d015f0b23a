//! A training run: steps of jobs, whose results are written atomically to a folder. So a run that is
//! killed goes on where it stopped, and shards on many machines can divide each step.
//!
//! A shard retraces the run from the finished jobs up to its step, and does its share of that. The
//! last step of every run is one job, which makes the model.

mod folder;
mod jobs;
mod shard;
mod step;

use std::path::{Path, absolute};

use contactrules_io::{Digest, Error, Observer, Result};
use serde::Serialize;

use self::folder::{Manifest, Tenancy};
pub(crate) use self::jobs::Jobs;
pub use self::shard::Shard;
pub(crate) use self::step::{Group, Halt, Missing, Run, Step};
use crate::Model;

/// Where a run is kept, and what this process does of it.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// Where the model is written.
    pub model: &'a Path,
    /// Where finished jobs are kept until then.
    pub folder: &'a Path,
    /// What to do.
    pub duty: Duty,
    /// Told of progress.
    pub observer: &'a dyn Observer,
}

/// What one process does of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// All that is left, with the folder to itself.
    Whole,
    /// Nothing but list the steps.
    Plan,
    /// A share of one step, and whatever the steps before it still lack.
    Share {
        /// Which share.
        shard: Shard,
        /// Counted from 1. By default, the first that is unfinished.
        step: Option<usize>,
    },
}

/// How far a step has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct StepState {
    /// Counted from 1.
    pub step: usize,
    /// What it makes.
    pub name: &'static str,
    /// How many jobs it has.
    pub jobs: usize,
    /// How many of them are finished.
    pub finished: usize,
}

/// What a [`Duty`] came to.
#[derive(Debug)]
pub enum Outcome {
    /// The model was made and written.
    Trained(Model),
    /// The steps.
    Planned(Vec<StepState>),
    /// The share of this step is done.
    Shared(StepState),
    /// The model of these settings and data was there already. A whole run does not look for it.
    NothingLeft,
}

/// What a method says of its run before any work.
pub(crate) struct Recipe<'a> {
    pub settings: Digest,
    /// Of those settings that a single job depends on.
    pub job_settings: Digest,
    pub data: Digest,
    pub seed: u64,
    /// In order, less the last.
    pub steps: &'a [&'a Step],
}

impl Recipe<'_> {
    /// `train` must take the steps in their order.
    pub fn follow(
        self,
        options: RunOptions,
        train: impl FnOnce(&Run) -> std::result::Result<Model, Halt>,
    ) -> Result<Outcome> {
        let RunOptions { model, folder, duty, .. } = options;
        if absolute(folder).ok() == absolute(model).ok() {
            let cause = "the model and the run folder need different names";
            return Err(Error::at_path(folder, cause));
        }
        let manifest = Manifest { settings: self.job_settings, data: self.data };
        // A shard that comes late, or twice, must not begin the run anew.
        let is_over = || duty != Duty::Whole && self.is_origin_of(model);
        if duty == Duty::Plan {
            if is_over() {
                return Ok(Outcome::NothingLeft);
            }
            folder::check_if_begun(folder, &manifest)?;
            return self.work(options, train);
        }
        let (tenancy, outcome) = match Tenancy::take(folder, &manifest, duty != Duty::Whole) {
            tenancy if is_over() => (tenancy.ok(), Outcome::NothingLeft),
            tenancy => (Some(tenancy?), self.work(options, train)?),
        };
        if let Some(tenancy) = tenancy {
            // Jobs that came after the model are those of a larger run, which is to replace it.
            let is_spent = || is_over() && !folder::has_job_newer_than(folder, model);
            tenancy.leave(|| matches!(outcome, Outcome::Trained(_)) || is_spent());
        }
        Ok(outcome)
    }

    fn work(
        &self,
        RunOptions { model: path, folder, duty, observer }: RunOptions,
        train: impl FnOnce(&Run) -> std::result::Result<Model, Halt>,
    ) -> Result<Outcome> {
        let (jobs, last) = (Jobs::at(folder, observer), Step::of("Model", "model", 1));
        let mut steps = [self.steps, &[&last]].concat();
        steps.retain(|step| step.job_count() > 0);
        let state = |place: usize, jobs: &Jobs| {
            let step = steps[place];
            let finished = step.job_count() - step.missing(Shard::ONLY, jobs);
            StepState { step: place + 1, name: step.name, jobs: step.job_count(), finished }
        };
        let (shard, place) = match duty {
            Duty::Plan => {
                return Ok(Outcome::Planned((0..steps.len()).map(|at| state(at, &jobs)).collect()));
            }
            Duty::Whole => (Shard::ONLY, steps.len() - 1),
            Duty::Share { shard, step: None } => {
                let is_finished = |step: &&&Step| step.missing(Shard::ONLY, &jobs) == 0;
                (shard, steps[..steps.len() - 1].iter().take_while(is_finished).count())
            }
            Duty::Share { shard, step: Some(step) } if (1..=steps.len()).contains(&step) => {
                (shard, step - 1)
            }
            Duty::Share { .. } => {
                return Err(Error::new(format!("this run has the steps 1 to {}", steps.len())));
            }
        };
        if duty != Duty::Whole && steps[place].missing(shard, &jobs) == 0 {
            return Ok(Outcome::Shared(state(place, &jobs)));
        }
        let run = Run { jobs, seed: self.seed, observer, shard, shared_step: steps[place].name };
        match train(&run) {
            Ok(model) => model.save(path).map(|()| Outcome::Trained(model)),
            Err(Halt::ShareDone) => Ok(Outcome::Shared(state(place, &run.jobs))),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn is_origin_of(&self, path: &Path) -> bool {
        let origin = |model| match model {
            Model::Infobiotics(own) => (Digest::of(&own.origin().settings), own.origin().data),
            Model::Mecomap(own) => (Digest::of(&own.origin().settings), own.origin().data),
            Model::Staged(own) => (Digest::of(&own.origin().settings), own.origin().data),
        };
        path.is_file() && Model::load(path).map(origin) == Ok((self.settings, self.data))
    }
}
