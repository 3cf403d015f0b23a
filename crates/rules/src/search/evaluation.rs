//! Scores a population on a window of the examples.

use std::ops::Range;

use super::Objective;
use super::conditions::{Conditions, FULL_LENGTH, INLINE_TESTS};
use super::population::Population;
use crate::TrainingIndex;
use crate::matcher::{Batch, Coverage, Mask};
use crate::rule::Test;

pub struct Evaluator<'a> {
    index: &'a TrainingIndex<'a>,
    batch: Batch,
    /// Before each gene, and after the last: the number of tests and the sum of lengths.
    running_totals: Vec<(u32, u32)>,
    coverages: Vec<Coverage>,
    within: Mask,
    class_sizes: Vec<u32>,
}

impl<'a> Evaluator<'a> {
    pub fn new(index: &'a TrainingIndex<'a>) -> Self {
        let (batch, running_totals, coverages, within, class_sizes) = Default::default();
        Self { index, batch, running_totals, coverages, within, class_sizes }
    }

    /// Scores every member on the `remaining` examples whose positions lie in `window`.
    pub fn evaluate(
        &mut self,
        population: &mut Population,
        conditions: &Conditions,
        objective: &(impl Objective + ?Sized),
        remaining: &Mask,
        window: [Range<usize>; 2],
        theory_weight: f32,
    ) {
        self.compile(population, conditions);
        self.coverages.clear();
        self.coverages.resize(population.members.len(), Coverage::default());
        self.class_sizes.clear();
        self.class_sizes.resize(self.index.class_counts.len(), 0);
        for positions in window.into_iter().filter(|positions| !positions.is_empty()) {
            self.count(remaining, positions);
        }
        for (member, &coverage) in population.members.iter_mut().zip(&self.coverages) {
            let class = member.class as usize;
            let exceptions = objective.exception_length(class, coverage, self.class_sizes[class]);
            member.exception_length = exceptions;
            member.fitness = theory_weight * member.theory_length + exceptions;
        }
    }

    /// Lists each member's tests and sets its theory length. One loop over all the genes spares the
    /// CPU guessing where each rule ends.
    fn compile(&mut self, population: &mut Population, conditions: &Conditions) {
        let Population { members, genes } = population;
        let room = INLINE_TESTS * genes.len();
        if self.batch.tests.len() < room {
            self.batch.tests.resize(room, Test::default());
        }
        self.running_totals.resize(genes.len() + 1, (0, 0));
        let mut tests = &mut self.batch.tests[..];
        let (mut count, mut length) = (0, 0u32);
        for (gene, total) in genes.iter().zip(&mut self.running_totals[1..]) {
            if usize::from(gene.test_count) <= INLINE_TESTS {
                tests[count..count + INLINE_TESTS].copy_from_slice(&gene.tests);
                count += usize::from(gene.test_count);
            } else {
                let all = conditions.tests(gene);
                let room = tests.len().max(count + all.len() + room);
                self.batch.tests.resize(room, Test::default());
                tests = &mut self.batch.tests[..];
                tests[count..count + all.len()].copy_from_slice(&all);
                count += all.len();
            }
            length = length.wrapping_add(gene.length.into());
            *total = (count as u32, length);
        }

        let scale = (FULL_LENGTH * conditions.attribute_count() as f32).recip();
        self.batch.rules.clear();
        self.batch.rules.extend(members.iter_mut().map(|member| {
            let [before, after] =
                [member.genes().start, member.genes().end].map(|at| self.running_totals[at]);
            member.theory_length = after.1.wrapping_sub(before.1) as f32 * scale;
            (before.0..after.0, member.class)
        }));
        self.batch.plan(self.index.cut_points.row_count());
    }

    fn count(&mut self, remaining: &Mask, positions: Range<usize>) {
        let first_block = self.within.copy_range(remaining, positions);
        for (class, size) in self.class_sizes.iter_mut().enumerate() {
            *size += self.within.count_shared(&self.index.class_rows.row(class)[first_block..]);
        }
        self.index.count(&self.batch, first_block, &self.within, &mut self.coverages);
    }
}
