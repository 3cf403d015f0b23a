use serde::{Deserialize, Serialize};

use crate::matcher::{AddWeights, Matches, scan};
use crate::rule::{self, Conjunctions, Test};
use crate::{Condition, CutPoints, Examples, Kernel};

/// A bias and unordered rules. An example's log-odds is the bias plus the weight of every rule that
/// it matches.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WeightedRules {
    bias: f32,
    rules: Vec<WeightedRule>,
}

/// One of some [`WeightedRules`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WeightedRule {
    pub(super) tests: Vec<Test>,
    /// What it adds to the log-odds.
    pub weight: f32,
}

/// The sums of one block, on whole cache lines.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Aligned([[f32; 64]; 8]);

impl WeightedRule {
    /// The conditions, in the order of their attributes.
    pub fn conditions(&self, cut_points: &CutPoints) -> Vec<Condition> {
        rule::conditions(&self.tests, cut_points)
    }
}

impl WeightedRules {
    pub(super) fn new(bias: f32) -> Self {
        Self { bias, rules: Vec::new() }
    }

    /// A rule that is found again only gains weight, so a reader meets each once.
    pub(super) fn add(&mut self, mut tests: Vec<Test>, weight: f32) {
        tests.sort_unstable();
        match self.rules.iter_mut().find(|rule| rule.tests == tests) {
            Some(same) => same.weight += weight,
            None if tests.is_empty() => self.bias += weight,
            None => self.rules.push(WeightedRule { tests, weight }),
        }
    }

    /// The log-odds of an example that no rule matches.
    pub fn bias(&self) -> f32 {
        self.bias
    }

    /// The rules, in no order that matters.
    pub fn rules(&self) -> &[WeightedRule] {
        &self.rules
    }

    /// The rules of all the lists, weighted so as to give the mean of their log-odds.
    pub fn mean(lists: &[&Self]) -> Self {
        let share = (lists.len() as f32).recip();
        let mut rules: Vec<_> = lists.iter().flat_map(|list| list.rules.clone()).collect();
        rules.iter_mut().for_each(|rule| rule.weight *= share);
        rules.sort_by(|a, b| a.tests.cmp(&b.tests));
        rules.dedup_by(|later, first| {
            (later.tests == first.tests).then(|| first.weight += later.weight).is_some()
        });
        Self { bias: lists.iter().map(|list| share * list.bias).sum(), rules }
    }

    /// The log-odds by example, and then by each of `lists`. Every kernel gives the same.
    pub fn sums(
        lists: &[Self],
        kernel: Kernel,
        cut_points: &CutPoints,
        examples: &dyn Examples,
    ) -> Vec<f32> {
        let compile = |list: &Self| {
            let mut rules = Conjunctions::default();
            list.rules.iter().for_each(|rule| rules.push(&rule.tests));
            (list.bias, rules, list.rules.iter().map(|rule| rule.weight).collect::<Vec<_>>())
        };
        let compiled: Vec<_> = lists.iter().map(compile).collect();
        let mut all = vec![0.0; lists.len() * examples.count()];
        scan(kernel, cut_points, examples, &mut all, |rows, within, all| {
            for (list, (bias, rules, weights)) in compiled.iter().enumerate() {
                let mut sums = vec![Aligned([[*bias; 64]; 8]); within.len()];
                let found = AddWeights { weights, sums: bytemuck::cast_slice_mut(&mut sums) };
                kernel.run(Matches { rows, within, rules, first_only: false, found });
                for (example, &sum) in all.chunks_mut(lists.len()).zip(bytemuck::cast_slice(&sums))
                {
                    example[list] = sum;
                }
            }
        });
        all
    }

    /// Whether every row that the rules name exists.
    pub fn fits(&self, cut_points: &CutPoints) -> bool {
        self.rules
            .iter()
            .flat_map(|rule| &rule.tests)
            .all(|test| test.row() < cut_points.row_count())
    }
}
