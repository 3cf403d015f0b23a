//! BioHEL's rule sets as the jobs of a run.

use std::ops::Range;

use contactrules_io::Result;
use contactrules_rules::{CutPoints, Examples, Random, RuleSet, TrainingIndex, biohel};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::run::Run;

/// Labelled examples that several rule sets are learnt from, each with its own seed.
pub struct Lesson<'a> {
    /// Unique in the run.
    pub name: &'a str,
    pub cut_points: &'a CutPoints,
    pub examples: &'a dyn Examples,
    pub labels: &'a [u32],
    pub class_count: usize,
    pub learner: biohel::Settings,
}

fn job_name(lesson: &str, job: usize) -> String {
    format!("{lesson}-{job}")
}

impl Lesson<'_> {
    /// Announces a step of `sets` jobs for each lesson, of which the first few may not be needed.
    pub fn begin(
        run: &Run,
        step: &str,
        lessons: impl Iterator<Item = (String, usize)>,
        sets: usize,
    ) {
        let (mut done, mut total) = (0, 0);
        for (name, known) in lessons {
            done +=
                known + (known..sets).filter(|&job| run.jobs.has(&job_name(&name, job))).count();
            total += sets;
        }
        run.observer.begin(step, done as u64, total as u64);
    }

    /// The rule sets with these job numbers: from the run where it has them, else learnt.
    pub fn learn(&self, run: &Run, jobs: Range<usize>) -> Result<Vec<RuleSet>> {
        let Self { name, cut_points, examples, labels, class_count, ref learner } = *self;
        let fits = |set: &RuleSet| set.fits(cut_points, class_count);
        let mut sets: Vec<_> =
            jobs.map(|job| (job, run.jobs.finished(&job_name(name, job), fits))).collect();
        if sets.iter().any(|(_, set)| set.is_none()) {
            let random = &mut Random::for_job(run.seed, &format!("{name}-index"), &[]);
            let index = TrainingIndex::new(cut_points, examples, labels, class_count, random);
            let missing = sets.iter_mut().filter(|(_, set)| set.is_none());
            missing.par_bridge().try_for_each(|(job, slot)| {
                let set =
                    biohel::learn(&index, learner, &mut Random::for_job(run.seed, name, &[*job]));
                run.jobs
                    .save(&job_name(name, *job), slot.insert(set))
                    .map(|()| run.observer.advance())
            })?;
        }
        Ok(sets.into_iter().filter_map(|(_, set)| set).collect())
    }
}
