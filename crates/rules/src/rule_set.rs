//! An ordered list of rules: the first that matches decides, and the default takes the rest.

mod planes;

use serde::{Deserialize, Serialize};

use crate::rule::{self, Conjunctions, Test};
use crate::{Condition, CutPoints};

/// An ordered list of rules, and a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Packed", into = "Packed")]
pub struct RuleSet {
    pub(crate) conjunctions: Conjunctions,
    classes: Vec<u32>,
    default_class: Option<u32>,
    /// By rule, the default last, and then by class: the training examples that it decided.
    counts: Vec<u32>,
}

/// One rule of a [`RuleSet`], or its default.
#[derive(Debug, Clone, Copy)]
pub struct Rule<'a> {
    tests: &'a [Test],
    /// The class that it predicts. Only a default can lack one.
    pub class: Option<usize>,
    /// By class, the training examples for which it was the first rule to match.
    pub counts: &'a [u32],
}

impl Rule<'_> {
    /// The conditions, in the order of their attributes.
    pub fn conditions(&self, cut_points: &CutPoints) -> Vec<Condition> {
        rule::conditions(self.tests, cut_points)
    }

    /// The log of each class's share of [`Rule::counts`], with one added to every count. With two
    /// classes, their difference is the rule's log-odds.
    pub fn log_shares(&self) -> impl Iterator<Item = f32> {
        let total: f32 = self.counts.iter().map(|&count| count as f32 + 1.0).sum();
        self.counts.iter().map(move |&count| ((count as f32 + 1.0) / total).ln())
    }
}

impl RuleSet {
    /// A set with no rules, whose default holds all the training examples.
    pub(crate) fn new(class_counts: Vec<u32>) -> Self {
        let (conjunctions, classes) = Default::default();
        Self { conjunctions, classes, default_class: None, counts: class_counts }
    }

    /// Appends a rule, which takes the examples in `counts` away from the default.
    pub(crate) fn push(&mut self, mut tests: Vec<Test>, class: usize, counts: &[u32]) {
        let at = self.counts.len() - counts.len();
        self.counts[at..].iter_mut().zip(counts).for_each(|(left, taken)| *left -= taken);
        self.counts.splice(at..at, counts.iter().copied());
        tests.sort_unstable();
        self.conjunctions.push(&tests);
        self.classes.push(class as u32);
    }

    /// Without a `class`, the default is the commonest of the examples that no rule took, if any.
    pub(crate) fn close(&mut self, class: Option<usize>) {
        let left = self.default_rule().counts;
        let most_left =
            crate::biohel::DefaultClass::Major.among(left).filter(|&class| left[class] > 0);
        self.set_default_class(class.or(most_left));
    }

    pub(crate) fn set_default_class(&mut self, class: Option<usize>) {
        self.default_class = class.map(|class| class as u32);
    }

    /// The rules in order, without the default.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rule<'_>> {
        self.classes.iter().enumerate().map(|(index, &class)| Rule {
            tests: self.conjunctions.get(index),
            class: Some(class as usize),
            counts: self.counts_of(index),
        })
    }

    /// What decides an example that no rule matches.
    pub fn default_rule(&self) -> Rule<'_> {
        let class = self.default_class.map(|class| class as usize);
        Rule { tests: &[], class, counts: self.counts_of(self.classes.len()) }
    }

    fn class_count(&self) -> usize {
        self.counts.len() / (self.classes.len() + 1)
    }

    fn counts_of(&self, index: usize) -> &[u32] {
        &self.counts[index * self.class_count()..][..self.class_count()]
    }

    /// Whether every row and class that the rules name exists.
    pub fn fits(&self, cut_points: &CutPoints, class_count: usize) -> bool {
        // A rule's tests ascend.
        let last_row = self.rules().filter_map(|rule| Some(rule.tests.last()?.row())).max();
        self.class_count() == class_count
            && last_row.is_none_or(|row| row < cut_points.row_count())
            && self.classes.iter().chain(&self.default_class).all(|&c| (c as usize) < class_count)
    }
}

/// The stored form. Each test is its distance from the one before, which compresses well.
#[derive(Serialize, Deserialize)]
struct Packed {
    #[serde(with = "planes")]
    lengths: Vec<u32>,
    #[serde(with = "planes")]
    steps: Vec<u32>,
    #[serde(with = "planes")]
    classes: Vec<u32>,
    #[serde(with = "planes")]
    counts: Vec<u32>,
    default_class: Option<u32>,
}

impl From<RuleSet> for Packed {
    fn from(set: RuleSet) -> Self {
        let (mut lengths, mut steps) = (Vec::new(), Vec::new());
        for Rule { tests, .. } in set.rules() {
            lengths.push(tests.len() as u32);
            let mut last = 0;
            steps.extend(tests.iter().map(|test| test.0 - std::mem::replace(&mut last, test.0)));
        }
        let RuleSet { classes, default_class, counts, .. } = set;
        Self { lengths, steps, classes, default_class, counts }
    }
}

impl TryFrom<Packed> for RuleSet {
    type Error = &'static str;

    fn try_from(packed: Packed) -> Result<Self, Self::Error> {
        const UNEVEN: &str = "the parts of a rule set differ in length";
        let Packed { lengths, steps, classes, default_class, counts } = packed;
        let mut conjunctions = Conjunctions::default();
        conjunctions.tests.reserve_exact(steps.len());
        let mut steps = steps.as_slice();
        for length in lengths {
            let mut test = 0u32;
            let own_steps = steps.split_off(..length as usize).ok_or(UNEVEN)?;
            conjunctions.tests.extend(own_steps.iter().map(|&step| {
                test = test.saturating_add(step);
                Test(test)
            }));
            conjunctions.finish();
        }
        if conjunctions.len() != classes.len() || counts.len() % (classes.len() + 1) != 0 {
            return Err(UNEVEN);
        }
        Ok(Self { conjunctions, classes, default_class, counts })
    }
}
