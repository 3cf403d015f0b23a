//! Many rule sets over one table of cut points, and what they say about examples.

use serde::{Deserialize, Serialize};

use crate::matcher::{Matches, scan};
use crate::{CutPoints, Examples, Kernel, RuleSet};

/// Rule sets that vote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Ensemble {
    cut_points: CutPoints,
    classes: Vec<String>,
    rule_sets: Vec<RuleSet>,
}

#[derive(Deserialize)]
struct Unchecked {
    cut_points: CutPoints,
    classes: Vec<String>,
    rule_sets: Vec<RuleSet>,
}

impl TryFrom<Unchecked> for Ensemble {
    type Error = &'static str;

    fn try_from(unchecked: Unchecked) -> Result<Self, Self::Error> {
        let Unchecked { cut_points, classes, rule_sets } = unchecked;
        if classes.is_empty() || !rule_sets.iter().all(|set| set.fits(&cut_points, classes.len())) {
            return Err("a rule names a cut point or a class that does not exist");
        }
        Ok(Self { cut_points, classes, rule_sets })
    }
}

/// How large an ensemble's rules are.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct EnsembleSize {
    /// The number of rule sets.
    pub rule_sets: usize,
    /// The mean number of rules in a set, without the default.
    pub rules_per_set: f64,
    /// The mean number of attributes that a rule tests.
    pub conditions_per_rule: f64,
}

impl EnsembleSize {
    /// From the number of conditions in each rule.
    pub(crate) fn new(rule_sets: usize, lengths: impl Iterator<Item = usize>) -> Self {
        let (rules, conditions) =
            lengths.fold((0, 0), |(rules, sum), length| (rules + 1, sum + length));
        Self {
            rule_sets,
            rules_per_set: f64::from(rules) / rule_sets.max(1) as f64,
            conditions_per_rule: conditions as f64 / f64::from(rules.max(1)),
        }
    }
}

impl Ensemble {
    /// Joins rule sets that were learnt over `cut_points` and these classes.
    pub fn new(cut_points: CutPoints, classes: Vec<String>, rule_sets: Vec<RuleSet>) -> Self {
        Self::try_from(Unchecked { cut_points, classes, rule_sets }).expect("the parts agree")
    }

    /// The attributes and their cut points.
    pub fn cut_points(&self) -> &CutPoints {
        &self.cut_points
    }

    /// The names of the classes.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The rule sets.
    pub fn rule_sets(&self) -> &[RuleSet] {
        &self.rule_sets
    }

    /// Counts the rules and their conditions.
    pub fn size(&self) -> EnsembleSize {
        let rules = self.rule_sets.iter().flat_map(RuleSet::rules);
        EnsembleSize::new(
            self.rule_sets.len(),
            rules.map(|rule| rule.conditions(&self.cut_points).len()),
        )
    }

    /// For each example, the first rule of one set that it matches, or the number of rules if none,
    /// and how many it matches.
    pub fn matches(&self, set: usize, examples: &dyn Examples) -> Vec<(u32, u32)> {
        let (rules, kernel) = (&self.rule_sets[set].conjunctions, Kernel::fastest());
        let mut all = vec![(rules.len() as u32, 0); examples.count()];
        scan(kernel, &self.cut_points, examples, &mut all, |rows, within, all| {
            let found = |example: usize, rule: usize| {
                let (first, count) = all[example];
                all[example] = (first.min(rule as u32), count + 1);
            };
            kernel.run(Matches { rows, within, rules, first_only: false, found });
        });
        all
    }

    /// By example and then by set, the first rule that matches, or the number of rules if none does.
    pub fn first_matches(&self, examples: &dyn Examples) -> Vec<u32> {
        let (sets, kernel) = (&self.rule_sets, Kernel::fastest());
        let none: Vec<u32> = sets.iter().map(|set| set.rules().len() as u32).collect();
        let mut all = none.repeat(examples.count());
        scan(kernel, &self.cut_points, examples, &mut all, |rows, within, all| {
            for (place, set) in sets.iter().enumerate() {
                let found =
                    |example: usize, rule: usize| all[example * sets.len() + place] = rule as u32;
                kernel.run(Matches {
                    rows,
                    within,
                    rules: &set.conjunctions,
                    first_only: true,
                    found,
                });
            }
        });
        all
    }

    /// Lets every rule set decide every example.
    pub fn tally(&self, examples: &dyn Examples) -> Tally {
        self.tally_with(Kernel::fastest(), examples)
    }

    /// As [`Ensemble::tally`], with a chosen kernel.
    pub fn tally_with(&self, kernel: Kernel, examples: &dyn Examples) -> Tally {
        let class_count = self.classes.len();
        let mut baseline = vec![Support::default(); class_count];
        let changes: Vec<Vec<Support>> =
            self.rule_sets.iter().map(|set| changes_from_default(set, &mut baseline)).collect();
        let mut support = baseline.repeat(examples.count());

        scan(kernel, &self.cut_points, examples, &mut support, |rows, within, support| {
            for (set, changes) in self.rule_sets.iter().zip(&changes) {
                let found = |example: usize, rule: usize| {
                    let support = &mut support[example * class_count..][..class_count];
                    let change = &changes[rule * class_count..][..class_count];
                    support.iter_mut().zip(change).for_each(|(sum, &change)| sum.add(change));
                };
                kernel.run(Matches {
                    rows,
                    within,
                    rules: &set.conjunctions,
                    first_only: true,
                    found,
                });
            }
        });
        Tally { class_count, support }
    }
}

/// Most examples fall to the default, so all start with its say, added here to `baseline`, and a
/// rule that matches only changes that.
fn changes_from_default(set: &RuleSet, baseline: &mut [Support]) -> Vec<Support> {
    fn say<'a>(rule: &'a crate::Rule) -> impl Iterator<Item = Support> + 'a {
        rule.log_shares().enumerate().map(|(class, log_share)| Support {
            votes: f32::from(rule.class == Some(class)),
            log_share,
        })
    }
    let default: Vec<Support> = say(&set.default_rule()).collect();
    baseline.iter_mut().zip(&default).for_each(|(sum, &say)| sum.add(say));
    let mut changes = Vec::with_capacity(set.rules().len() * default.len());
    for rule in set.rules() {
        changes.extend(say(&rule).zip(&default).map(|(own, default)| Support {
            votes: own.votes - default.votes,
            log_share: own.log_share - default.log_share,
        }));
    }
    changes
}

/// What rule sets give to one class of one example. Votes are floats, exact at these sizes, so
/// that one vector addition serves both fields.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Support {
    votes: f32,
    log_share: f32,
}

impl Support {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.votes += other.votes;
        self.log_share += other.log_share;
    }
}

/// What an ensemble's rule sets said about each example.
#[derive(Debug, Clone, PartialEq)]
pub struct Tally {
    class_count: usize,
    support: Vec<Support>,
}

impl Tally {
    /// How many rule sets put `example` in `class`.
    pub fn votes(&self, example: usize, class: usize) -> u32 {
        self.support[example * self.class_count + class].votes as u32
    }

    /// The sum over the rule sets of the deciding rule's [log share](crate::Rule::log_shares).
    pub fn log_share(&self, example: usize, class: usize) -> f32 {
        self.support[example * self.class_count + class].log_share
    }

    /// The class with the most votes, ties going to the greater log share; none without a vote.
    pub fn majority(&self, example: usize) -> Option<usize> {
        let support = &self.support[example * self.class_count..][..self.class_count];
        (0..self.class_count).filter(|&class| support[class].votes > 0.0).max_by(|&a, &b| {
            let (a, b) = (support[a], support[b]);
            a.votes.total_cmp(&b.votes).then(a.log_share.total_cmp(&b.log_share))
        })
    }
}
