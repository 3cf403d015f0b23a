//! BioHEL's rule sets as the jobs of a run.

use contactrules_io::Result;
use contactrules_rules::{CutPoints, Examples, Random, RuleSet, TrainingIndex, biohel};

use crate::run::Missing;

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

impl Lesson<'_> {
    pub fn learn(&self, seed: u64, sets: Missing<RuleSet>) -> Result<()> {
        let Self { name, cut_points, examples, labels, class_count, ref learner } = *self;
        let random = &mut Random::for_job(seed, &format!("{name}-index"), &[]);
        let index = TrainingIndex::new(cut_points, examples, labels, class_count, random);
        sets.fill(|set| {
            Ok(biohel::learn(&index, learner, &mut Random::for_job(seed, name, &[set])))
        })
    }
}
