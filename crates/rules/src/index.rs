//! Labelled examples as rows of bits, built once and shared by every thread that learns from them.

use rayon::prelude::*;

use crate::cut_points::extremes;
use crate::matcher::{BLOCK_BITS, Batch, BitRows, Count, Coverage, Encode, Mask, Matches};
use crate::rule::{Conjunctions, Test};
use crate::{CutPoints, Examples, Kernel, Random, RuleSet};

/// Labelled examples, ready to learn from.
///
/// They lie in random order with the classes evenly mixed, so any run of positions is a stratified
/// random sample.
pub struct TrainingIndex<'a> {
    pub(crate) cut_points: &'a CutPoints,
    pub(crate) examples: &'a dyn Examples,
    pub(crate) kernel: Kernel,
    /// The example at each position.
    pub(crate) order: Vec<u32>,
    /// The class at each position.
    pub(crate) classes: Vec<u32>,
    pub(crate) class_counts: Vec<u32>,
    pub(crate) rows: BitRows,
    pub(crate) class_rows: BitRows,
    /// Each attribute's least and greatest value.
    pub(crate) domains: Vec<(f32, f32)>,
}

impl<'a> TrainingIndex<'a> {
    /// Indexes `examples`, whose classes are `labels`, each under `class_count`.
    pub fn new(
        cut_points: &'a CutPoints,
        examples: &'a dyn Examples,
        labels: &[u32],
        class_count: usize,
        random: &mut Random,
    ) -> Self {
        assert_eq!(labels.len(), examples.count(), "each example has one label");
        let mut class_counts = vec![0; class_count];
        labels.iter().for_each(|&class| class_counts[class as usize] += 1);
        let order = mix_classes(labels, &class_counts, random);
        let classes: Vec<u32> = order.iter().map(|&example| labels[example as usize]).collect();
        let mut class_rows = BitRows::new(class_count, order.len());
        for (position, &class) in classes.iter().enumerate() {
            class_rows.insert(class as usize, position);
        }

        let kernel = Kernel::fastest();
        let mut rows = BitRows::new(cut_points.row_count(), order.len());
        let stride = rows.stride();
        let mut unassigned = rows.blocks_mut();
        let rows_by_attribute: Vec<_> = (0..cut_points.scales().len())
            .map(|attribute| {
                let blocks = cut_points.rows_of(attribute).len() * stride;
                unassigned.split_off_mut(..blocks).expect("the attributes share out the rows")
            })
            .collect();
        let buffer = || vec![0.0; order.len().next_multiple_of(BLOCK_BITS)];
        let domains = (rows_by_attribute.into_par_iter().zip(cut_points.scales()).enumerate())
            .map_init(buffer, |values, (attribute, (rows, scale))| {
                examples.gather(attribute, &order, &mut values[..order.len()]);
                kernel.run(Encode { scale, values, rows, stride });
                extremes(&values[..order.len()])
            })
            .collect();
        Self {
            cut_points,
            examples,
            kernel,
            order,
            classes,
            class_counts,
            rows,
            class_rows,
            domains,
        }
    }

    /// Calls `found` with each position of `within` that passes all the tests, in order.
    pub(crate) fn for_each_match(
        &self,
        tests: &[Test],
        within: &Mask,
        mut found: impl FnMut(usize),
    ) {
        let mut rules = Conjunctions::default();
        rules.push(tests);
        let (rows, found) = (&self.rows, |position, _| found(position));
        self.kernel.run(Matches {
            rows,
            within: &within.0,
            rules: &rules,
            first_only: true,
            found,
        });
    }

    pub(crate) fn everything(&self) -> Mask {
        Mask::full(self.order.len())
    }

    /// Takes the positions that pass the tests out of `remaining`, and counts them by class.
    pub(crate) fn take_matches(&self, tests: &[Test], remaining: &mut Mask) -> Vec<u32> {
        let mut counts = vec![0; self.class_counts.len()];
        self.for_each_match(tests, &remaining.clone(), |position| {
            remaining.remove(position);
            counts[self.classes[position] as usize] += 1;
        });
        counts
    }

    /// For each rule on its own, how many examples it matches and how many of those are of `class`.
    pub fn counts(&self, rules: &RuleSet, class: usize) -> Vec<(u32, u32)> {
        let tests: Vec<_> = (0..rules.conjunctions.len())
            .map(|rule| rules.conjunctions.get(rule).to_vec())
            .collect();
        self.coverages(&tests, class, &self.everything())
            .into_iter()
            .map(|own| (own.matched, own.correct))
            .collect()
    }

    /// What each of some rules for `class` matches among the positions of `within`.
    pub(crate) fn coverages(
        &self,
        rules: &[Vec<Test>],
        class: usize,
        within: &Mask,
    ) -> Vec<Coverage> {
        let mut batch = Batch::default();
        for tests in rules {
            let start = batch.tests.len() as u32;
            batch.tests.extend(tests);
            batch.rules.push((start..batch.tests.len() as u32, class as u32));
        }
        batch.plan(self.cut_points.row_count());
        let mut coverages = vec![Coverage::default(); rules.len()];
        self.count(&batch, 0, within, &mut coverages);
        coverages
    }

    /// Adds to each rule's coverage what it matches of `within`, which starts at `first_block`.
    pub(crate) fn count(
        &self,
        batch: &Batch,
        first_block: usize,
        within: &Mask,
        coverages: &mut [Coverage],
    ) {
        let Self { rows, class_rows, kernel, .. } = self;
        kernel.run(Count { rows, class_rows, first_block, within: &within.0, batch, coverages });
    }

    /// Learns with another kernel than the fastest, to compare them.
    pub fn use_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel;
    }
}

/// Shuffles the examples, then spaces each class evenly along the whole order.
fn mix_classes(labels: &[u32], class_counts: &[u32], random: &mut Random) -> Vec<u32> {
    let mut shuffled: Vec<u32> = (0..labels.len() as u32).collect();
    random.shuffle(&mut shuffled);
    let mut seen = vec![0u64; class_counts.len()];
    let mut places: Vec<u64> = (shuffled.into_iter())
        .map(|example| {
            let class = labels[example as usize] as usize;
            let place = ((2 * seen[class] + 1) << 31) / u64::from(class_counts[class]);
            seen[class] += 1;
            place << 32 | u64::from(example)
        })
        .collect();
    places.sort_unstable();
    places.into_iter().map(|place| place as u32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_of_positions_has_the_classes_in_proportion() {
        let labels: Vec<u32> = [vec![0; 600], vec![1; 300], vec![2; 100]].concat();
        let order = mix_classes(&labels, &[600, 300, 100], &mut Random::for_job(1, "test", &[]));
        for run in order.windows(100) {
            for (class, expected) in [60, 30, 10].into_iter().enumerate() {
                let found = run.iter().filter(|&&e| labels[e as usize] == class as u32).count();
                assert!(found.abs_diff(expected) <= 1, "class {class}: {found}");
            }
        }
    }
}
