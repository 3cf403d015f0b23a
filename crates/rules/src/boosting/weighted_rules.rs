use serde::{Deserialize, Serialize};

use crate::rule::{self, Test};
use crate::{Condition, CutPoints};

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

    /// The rules, in the order that they were found.
    pub fn rules(&self) -> &[WeightedRule] {
        &self.rules
    }

    /// Whether every row that the rules name exists.
    pub(super) fn fits(&self, cut_points: &CutPoints) -> bool {
        self.rules
            .iter()
            .flat_map(|rule| &rule.tests)
            .all(|test| test.row() < cut_points.row_count())
    }
}
