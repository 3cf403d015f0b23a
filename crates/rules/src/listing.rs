//! One list of rules, of either kind, as it is read, written out and mined.

use std::borrow::Cow;

use serde::Serialize;

use crate::boosting::{Scorecard, WeightedRules};
use crate::{Condition, CutPoints, Ensemble, Rule, RuleSet, Rules};

/// An ordered rule set, or the weighted rules for one class.
#[derive(Debug, Clone)]
pub struct Listing<'a> {
    /// Which of its model's lists it is, such as "set 3".
    pub title: String,
    /// The attributes that its conditions point at.
    pub cut_points: &'a CutPoints,
    body: Body<'a>,
}

#[derive(Debug, Clone)]
enum Body<'a> {
    Ordered { classes: &'a [String], set: &'a RuleSet },
    Weighted { class: &'a str, list: Cow<'a, WeightedRules> },
}

/// One rule of a [`Listing`].
#[derive(Debug, Clone, PartialEq)]
pub struct ListedRule<'a> {
    /// One for each attribute that it tests, in their order.
    pub conditions: Vec<Condition>,
    /// What follows from them.
    pub verdict: Verdict<'a>,
}

/// What a rule says of the examples that it matches.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Verdict<'a> {
    /// It gives them a class, unless an earlier rule has.
    Decides {
        /// Only a default can lack one.
        class: Option<&'a str>,
        /// How many of those that it decided were of this class.
        right: u32,
        /// How many training examples it decided; 0 if that is not known.
        decided: u32,
    },
    /// It adds to their log-odds of a class.
    Adds {
        /// That class.
        class: &'a str,
        /// What it adds.
        weight: f32,
    },
}

impl<'a> Listing<'a> {
    /// One of the ensemble's rule sets.
    pub fn ordered(title: String, ensemble: &'a Ensemble, set: &'a RuleSet) -> Self {
        let body = Body::Ordered { classes: ensemble.classes(), set };
        Self { title, cut_points: ensemble.cut_points(), body }
    }

    /// Rules that add to the log-odds of `class`.
    pub fn weighted(
        title: String,
        cut_points: &'a CutPoints,
        class: &'a str,
        list: Cow<'a, WeightedRules>,
    ) -> Self {
        Self { title, cut_points, body: Body::Weighted { class, list } }
    }

    /// In their order or, if they have weights, the weightiest first.
    pub fn rules(&self) -> Box<dyn Iterator<Item = ListedRule<'a>> + '_> {
        match &self.body {
            Body::Ordered { classes, set } => Box::new(set.rules().map(|rule| ListedRule {
                conditions: rule.conditions(self.cut_points),
                verdict: decision(rule, classes),
            })),
            Body::Weighted { class, list } => {
                let mut rules: Vec<_> = list.rules().iter().collect();
                rules.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
                Box::new(rules.into_iter().map(|rule| ListedRule {
                    conditions: rule.conditions(self.cut_points),
                    verdict: Verdict::Adds { class, weight: rule.weight },
                }))
            }
        }
    }

    /// The default rule, or the bias.
    pub fn fallback(&self) -> Verdict<'a> {
        match &self.body {
            Body::Ordered { classes, set } => decision(set.default_rule(), classes),
            Body::Weighted { class, list } => Verdict::Adds { class, weight: list.bias() },
        }
    }
}

fn decision<'a>(rule: Rule, classes: &'a [String]) -> Verdict<'a> {
    Verdict::Decides {
        class: rule.class.map(|class| classes[class].as_str()),
        right: rule.class.map_or(0, |class| rule.counts[class]),
        decided: rule.counts.iter().sum(),
    }
}

impl Ensemble {
    /// Each of its rule sets.
    pub fn listings(&self) -> Vec<Listing<'_>> {
        let listing = |(set, number)| Listing::ordered(format!("set {number}"), self, set);
        self.rule_sets().iter().zip(1usize..).map(listing).collect()
    }
}

impl Scorecard {
    /// The rules of each class that has any.
    pub fn listings(&self) -> Vec<Listing<'_>> {
        let listing = |(class, list): (usize, _)| {
            let class = &self.classes()[class];
            Listing::weighted(
                format!("class {class}"),
                self.cut_points(),
                class,
                Cow::Borrowed(list),
            )
        };
        self.lists().map(listing).collect()
    }
}

impl Rules {
    /// Each of its lists of rules.
    pub fn listings(&self) -> Vec<Listing<'_>> {
        match self {
            Self::Vote(ensemble) => ensemble.listings(),
            Self::Sum(scorecard) => scorecard.listings(),
        }
    }
}
