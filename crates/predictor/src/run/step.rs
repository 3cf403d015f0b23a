//! A step: jobs that need only the steps before, so that they can be done anywhere, in any order.

use std::ops::Range;

use contactrules_io::{Error, Observer, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Jobs, Shard};
use crate::in_turn;

pub struct Step {
    /// Unique in the run.
    pub name: &'static str,
    pub groups: Vec<Group>,
}

/// Jobs that share their preparation, such as the index of a sample.
pub struct Group {
    /// Unique in the run.
    pub name: String,
    pub jobs: Range<usize>,
}

impl Group {
    fn job_name(&self, job: usize) -> String {
        format!("{}-{job}", self.name)
    }
}

impl Step {
    /// A step of one group.
    pub fn of(name: &'static str, group: &str, jobs: usize) -> Self {
        Self { name, groups: vec![Group { name: group.to_owned(), jobs: 0..jobs }] }
    }

    pub(super) fn job_count(&self) -> usize {
        self.groups.iter().map(|group| group.jobs.len()).sum()
    }

    /// Each group with the jobs that fall to `shard`. They lie together, so it prepares few groups.
    fn share(&self, shard: Shard) -> impl Iterator<Item = (&Group, Vec<usize>)> {
        let (own, mut places) = (shard.stretch(self.job_count()), 0..);
        self.groups.iter().map(move |group| {
            let placed = group.jobs.clone().zip(&mut places);
            (group, placed.filter(|(_, place)| own.contains(place)).map(|(job, _)| job).collect())
        })
    }

    /// How many of the jobs that fall to `shard` have no file.
    pub(super) fn missing(&self, shard: Shard, jobs: &Jobs) -> usize {
        let missing = |(group, own): (&Group, Vec<usize>)| {
            own.into_iter().filter(|&job| !jobs.has(&group.job_name(job))).count()
        };
        self.share(shard).map(missing).sum()
    }
}

/// Why training ends before it has a model.
pub enum Halt {
    ShareDone,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What a method trains with. It is written as if it ran alone, from the first step to the model.
pub struct Run<'a> {
    pub jobs: Jobs<'a>,
    pub seed: u64,
    pub observer: &'a dyn Observer,
    pub(super) shard: Shard,
    /// The step of which only the shard's share is done, and after which it halts.
    pub(super) shared_step: &'static str,
}

impl Run<'_> {
    /// The results of a step, by group. `work` gets the number of each group that lacks some.
    pub fn step<T: Serialize + DeserializeOwned + Send>(
        &self,
        step: &Step,
        fits: impl Fn(usize, &T) -> bool + Sync,
        work: impl Fn(usize, Missing<T>) -> Result<()>,
    ) -> std::result::Result<Vec<Vec<T>>, Halt> {
        let is_shared = step.name == self.shared_step;
        let shard = if is_shared { self.shard } else { Shard::ONLY };
        // A job that is the whole step tells of its own progress.
        let is_counted = step.job_count() > 1;
        if is_counted {
            let total = shard.stretch(step.job_count()).len();
            let done = total - step.missing(shard, &self.jobs);
            self.observer.begin(step.name, done as u64, total as u64);
        }
        let mut results = Vec::new();
        for (number, (group, own)) in step.share(shard).enumerate() {
            let fits = |result: &T| fits(number, result);
            let find = |job| (job, self.jobs.finished(&group.job_name(job), fits));
            let mut found: Vec<_> = own.into_iter().map(find).collect();
            let slots: Vec<_> = found.iter_mut().filter(|(_, own)| own.is_none()).collect();
            if !slots.is_empty() {
                work(number, Missing { run: self, group, slots, fits: &fits, is_counted })?;
            }
            let result = |(_, own): (_, Option<T>)| own.expect("the missing jobs were done");
            results.push(found.into_iter().map(result).collect());
        }
        if is_shared { Err(Halt::ShareDone) } else { Ok(results) }
    }

    /// The result of a step of one job.
    pub fn single<T: Serialize + DeserializeOwned + Send>(
        &self,
        step: &Step,
        fits: impl Fn(&T) -> bool + Sync,
        work: impl Fn() -> Result<T> + Sync,
    ) -> std::result::Result<T, Halt> {
        let mut results = self.step(step, |_, own| fits(own), |_, job| job.fill(|_| work()))?;
        Ok(results.remove(0).remove(0))
    }
}

/// The jobs of one group that are still to do.
pub struct Missing<'a, T> {
    run: &'a Run<'a>,
    group: &'a Group,
    slots: Vec<&'a mut (usize, Option<T>)>,
    fits: &'a (dyn Fn(&T) -> bool + Sync),
    is_counted: bool,
}

impl<T: Serialize + DeserializeOwned + Send> Missing<'_, T> {
    /// Does them in parallel, each by its number, and keeps each result at once.
    pub fn fill(self, work: impl Fn(usize) -> Result<T> + Sync) -> Result<()> {
        let Self { run, group, mut slots, fits, is_counted } = self;
        // Every shard makes up for what an earlier step's left undone. Starting at different places
        // and looking before each job, they mostly divide that too.
        let start = run.shard.stretch(slots.len()).start;
        slots.rotate_left(start);
        let fill = |(job, slot): &mut (usize, Option<T>)| {
            let name = group.job_name(*job);
            *slot =
                Some(run.jobs.load(&name, fits).or_else(|_| run.jobs.keep(&name, work(*job)?))?);
            if is_counted {
                run.observer.advance();
            }
            Ok(())
        };
        in_turn(slots, fill).map(drop)
    }
}
