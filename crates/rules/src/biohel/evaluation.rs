//! Scores a population on a window of the examples. Rules that match alike are counted once.

use std::ops::Range;

use super::conditions::{Conditions, scramble};
use super::fitness::Reward;
use super::population::Population;
use crate::TrainingIndex;
use crate::matcher::{Count, Coverage, Mask};
use crate::rule::Conjunctions;

const VACANT: u32 = u32::MAX;

pub struct Evaluator<'a> {
    index: &'a TrainingIndex<'a>,
    rewards: &'a [Reward],
    /// Open addressing from a rule's key to its place among the distinct rules.
    places: Vec<u32>,
    keys: Vec<u64>,
    distinct: Conjunctions,
    classes: Vec<u32>,
    coverages: Vec<Coverage>,
    place_of_member: Vec<u32>,
    within: Mask,
    class_sizes: Vec<u32>,
}

impl<'a> Evaluator<'a> {
    pub fn new(index: &'a TrainingIndex<'a>, rewards: &'a [Reward]) -> Self {
        let (places, keys, distinct, classes, coverages, place_of_member, within, class_sizes) =
            Default::default();
        Self {
            index,
            rewards,
            places,
            keys,
            distinct,
            classes,
            coverages,
            place_of_member,
            within,
            class_sizes,
        }
    }

    /// Scores every member on the `remaining` examples whose positions lie in `window`.
    pub fn evaluate(
        &mut self,
        population: &mut Population,
        conditions: &Conditions,
        remaining: &Mask,
        window: [Range<usize>; 2],
        theory_weight: f32,
    ) {
        self.find_distinct(population, conditions);
        self.coverages.clear();
        self.coverages.resize(self.distinct.len(), Coverage::default());
        self.class_sizes.clear();
        self.class_sizes.resize(self.rewards.len(), 0);
        for positions in window.into_iter().filter(|positions| !positions.is_empty()) {
            self.count(remaining, positions);
        }
        for (member, &place) in population.members.iter_mut().zip(&self.place_of_member) {
            let (class, coverage) = (member.class as usize, self.coverages[place as usize]);
            let exceptions =
                self.rewards[class].exception_length(coverage, self.class_sizes[class]);
            member.exception_length = exceptions;
            member.fitness = theory_weight * member.theory_length + exceptions;
        }
    }

    /// Also sets each member's theory length, which needs the same pass over its genes.
    fn find_distinct(&mut self, population: &mut Population, conditions: &Conditions) {
        self.places.clear();
        self.places.resize((8 * population.members.len()).next_power_of_two(), VACANT);
        self.keys.clear();
        self.distinct.clear();
        self.classes.clear();
        self.place_of_member.clear();
        let per_attribute = (conditions.attribute_count().max(1) as f32).recip();
        let wrap = self.places.len() - 1;
        for at in 0..population.members.len() {
            let member = population.members[at];
            let genes = population.genes_of(&member);
            let (mut key, mut length) = (scramble(!u64::from(member.class)), 0.0);
            for &gene in genes {
                key = key.wrapping_add(conditions.summary(gene).key);
                length += conditions.summary(gene).length;
            }
            let mut slot = key as usize & wrap;
            while self.keys.get(self.places[slot] as usize).is_some_and(|&other| other != key) {
                slot = (slot + 1) & wrap;
            }
            if self.places[slot] == VACANT {
                self.places[slot] = self.keys.len() as u32;
                self.keys.push(key);
                self.classes.push(member.class);
                genes
                    .iter()
                    .for_each(|&gene| conditions.append_tests(gene, &mut self.distinct.tests));
                self.distinct.finish();
            }
            self.place_of_member.push(self.places[slot]);
            population.members[at].theory_length = length * per_attribute;
        }
    }

    fn count(&mut self, remaining: &Mask, positions: Range<usize>) {
        let TrainingIndex { rows, class_rows, kernel, .. } = self.index;
        let first_block = self.within.copy_range(remaining, positions);
        for (class, size) in self.class_sizes.iter_mut().enumerate() {
            *size += self.within.count_shared(&class_rows.row(class)[first_block..]);
        }
        kernel.run(Count {
            rows,
            class_rows,
            first_block,
            within: &self.within.0,
            rules: &self.distinct,
            classes: &self.classes,
            coverages: &mut self.coverages,
        });
    }
}
