//! Boosted rules: many short rules whose weights add up to the log-odds of one class.
//!
//! This is gradient boosting of the logistic loss (Friedman, Annals of Statistics 29:1189, 2001),
//! with one rule in place of a tree, found by BioHEL's search or grown greedily. The matcher counts
//! examples and cannot weigh them, so each round draws every example with the probability of its error, |label - p|. A rule's drawn
//! members of the class, less its other drawn examples, then estimate its gradient.

mod fit;
mod greedy;
mod scorecard;
#[cfg(test)]
mod tests;
mod weighted_rules;

use contactrules_io::{Observer, Result};
use serde::{Deserialize, Serialize};

use self::fit::Fit;
pub use self::greedy::Greedy;
use self::greedy::Grower;
pub use self::scorecard::Scorecard;
pub use self::weighted_rules::{WeightedRule, WeightedRules};
use crate::matcher::{Coverage, Mask};
use crate::rule::{Test, by_attribute, refusing_unknown};
use crate::search::{Objective, Search, Seeds, require, require_count};
use crate::{Random, SearchSettings, TrainingIndex};

/// Added to the examples that a rule matches, so that a few lucky ones are not worth a rule.
const PRIOR_EXAMPLES: f32 = 20.0;

/// The parameters of boosting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Searches for each class. One that finds nothing to correct, or an earlier rule, adds no rule.
    pub rounds: usize,
    /// The share of a Newton step that each rule's weight takes.
    pub learning_rate: f32,
    /// Added to the curvature of each step, which shrinks the weights of narrow rules.
    pub shrinkage: f32,
    /// A condition must add this share to its rule's gain, or it is dropped.
    pub min_improvement: f32,
    /// The search for each rule.
    pub search: SearchSettings,
    /// If given, rules are grown greedily, and only the strata of the search apply.
    #[serde(default)]
    pub greedy: Option<Greedy>,
}

impl Settings {
    /// The defaults of the genetic search, for a table of this many examples.
    pub fn for_table_of(examples: usize) -> Self {
        let search = SearchSettings {
            population: 200,
            generations: 20,
            strata: (examples / 50_000).clamp(1, 20),
            initial_conditions: 2.0,
            generalise: 0.15,
            specialise: 0.4,
            seeded: false,
            by_rank: true,
            fixed_theory_weight: Some(0.0),
            ..SearchSettings::default()
        };
        Self {
            rounds: (examples / 20).clamp(200, 2000),
            learning_rate: 0.2,
            shrinkage: 5.0,
            min_improvement: 0.15,
            search,
            greedy: None,
        }
    }

    /// The defaults of `learn`. Greedy rounds are cheap, so there are more of them.
    pub fn for_any_table(examples: usize) -> Self {
        Self {
            rounds: examples.clamp(500, 2000),
            shrinkage: 0.5,
            min_improvement: 0.05,
            greedy: Some(Greedy { attribute_share: 0.4, prior_examples: 5.0 }),
            ..Self::for_table_of(examples)
        }
    }

    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        self.search.check()?;
        self.greedy.as_ref().map_or(Ok(()), Greedy::check)?;
        require_count(self.rounds, "the number of rounds")?;
        let rate = self.learning_rate;
        require(rate > 0.0 && rate <= 1.0, "the learning rate", "above 0 and at most 1")?;
        require(self.shrinkage > 0.0, "the shrinkage", "above 0")?;
        require(self.min_improvement >= 0.0, "the least improvement", "at least 0")
    }
}

impl WeightedRules {
    /// Learns the log-odds of `class` against all others or, given each example's log-odds so far,
    /// what to add to those. `settings` must pass [`Settings::check`].
    pub fn learn(
        index: &TrainingIndex,
        class: usize,
        so_far: Option<&[f32]>,
        settings: &Settings,
        random: &mut Random,
        observer: &dyn Observer,
    ) -> Self {
        let allowed = [class as u32];
        let mut find = finder(index, &allowed, settings);
        let mut fit = Fit::new(index, class, so_far);
        let mut rules = Self::new(fit.centre(settings.shrinkage));
        let all = index.everything();
        let (mut drawn, mut matched) = (all.clone(), Vec::new());
        for _ in 0..settings.rounds {
            observer.advance();
            fit.draw(&mut drawn, random);
            let Some(tests) = find(&drawn, random) else { continue };
            matched.clear();
            index.for_each_match(&tests, &all, |position| matched.push(position as u32));
            let weight = settings.learning_rate * fit.newton_step(&matched, settings.shrinkage);
            fit.add(&matched, weight);
            rules.add(tests, weight);
        }
        rules
    }
}

/// Gives a rule for the drawn positions, unless none gains anything.
type Finder<'a> = Box<dyn FnMut(&Mask, &mut Random) -> Option<Vec<Test>> + 'a>;

fn finder<'a>(
    index: &'a TrainingIndex,
    allowed: &'a [u32; 1],
    settings: &'a Settings,
) -> Finder<'a> {
    let class = allowed[0] as usize;
    if let Some(greedy) = settings.greedy {
        let mut grower = Grower::new(index, class, settings, greedy);
        return Box::new(move |drawn, random| grower.grow(drawn, random));
    }
    let (mut search, mut seeds) =
        (Search::new(index, &settings.search, allowed), Seeds::new(index, allowed));
    Box::new(move |drawn, random| {
        let found = search.run(&Gain, drawn, &mut seeds, random);
        prune(index, class, found.tests, drawn, settings.min_improvement)
    })
}

/// How much of the loss a rule could remove, up to a constant factor.
struct Gain;

impl Gain {
    fn of(coverage: Coverage) -> f32 {
        Self::with_prior(coverage, PRIOR_EXAMPLES)
    }

    #[inline]
    fn with_prior(coverage: Coverage, prior_examples: f32) -> f32 {
        let gradient = 2.0 * coverage.correct as f32 - coverage.matched as f32;
        gradient * gradient / (coverage.matched as f32 + prior_examples)
    }
}

impl Objective for Gain {
    #[inline]
    fn exception_length(&self, _: usize, coverage: Coverage, _: u32) -> f32 {
        (1.0 + Self::of(coverage)).recip()
    }
}

/// Drops the conditions that add too little, least useful first. None if the rule gains nothing.
fn prune(
    index: &TrainingIndex,
    class: usize,
    mut tests: Vec<Test>,
    drawn: &Mask,
    min_improvement: f32,
) -> Option<Vec<Test>> {
    loop {
        // A bound of an interval may go alone, but a set of values goes whole.
        let parts: Vec<&[Test]> = by_attribute(&tests, index.cut_points)
            .flat_map(|(_, own)| own.chunk_by(|a, b| a.wants_clear() == b.wants_clear()))
            .collect();
        let without = |skipped: usize| {
            let rest = [&parts[..skipped], &parts[skipped + 1..]].concat().concat();
            refusing_unknown(&rest, index.cut_points)
        };
        let mut candidates: Vec<Vec<Test>> = (0..parts.len()).map(without).collect();
        candidates.push(tests);
        let mut gains: Vec<f32> =
            index.coverages(&candidates, class, drawn).into_iter().map(Gain::of).collect();
        let (whole, gain) = candidates.pop().zip(gains.pop())?;
        match (0..gains.len()).max_by(|&a, &b| gains[a].total_cmp(&gains[b])) {
            Some(best) if gains[best] * (1.0 + min_improvement) >= gain => {
                tests = candidates.swap_remove(best)
            }
            _ => return (gain > 0.0).then_some(whole),
        }
    }
}
