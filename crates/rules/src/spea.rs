//! MECoMaP's learner (Márquez-Chamorro et al., CIARP 2013): a strength-Pareto search for rules that
//! are both wide and accurate. It is run many times, and each run offers its front to one rule set.
//!
//! The paper's AVL tree of examples is replaced by the matcher, which counts the same.

mod front;
mod genome;
mod search;
mod selection;
#[cfg(test)]
mod tests;

use contactrules_io::{Observer, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::front::Goal;
use crate::biohel::DefaultClass;
use crate::search::{require, require_count, require_share};
use crate::{Random, RuleSet, TrainingIndex};

/// The parameters of the search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Searches for each class.
    pub runs: usize,
    /// Rules in the population, and the most in the archive.
    pub population: usize,
    /// The most generations in a run.
    pub generations: usize,
    /// A run stops after this many generations without a better F-measure.
    pub patience: usize,
    /// The chance that a new rule has a condition on each attribute.
    pub initial_share: f32,
    /// The chance that two parents are crossed.
    pub crossover: f32,
    /// The chance that one of a rule's genes takes a step.
    pub mutation: f32,
    /// The chance that each condition becomes a wildcard.
    pub widening: f32,
    /// How many real examples each one outside a rule's class stands for, if they were sampled. The
    /// F-measure is then that of the real data; which rules dominate which does not change.
    pub other_weight: f32,
    /// What takes the examples that no rule matches.
    pub default_class: DefaultClass,
}

impl Default for Settings {
    /// The paper's, which does not give the number of runs.
    fn default() -> Self {
        Self {
            runs: 100,
            population: 100,
            generations: 100,
            patience: 20,
            initial_share: 0.6,
            crossover: 0.5,
            mutation: 0.5,
            widening: 0.1,
            other_weight: 1.0,
            default_class: DefaultClass::Major,
        }
    }
}

impl Settings {
    /// Names the first setting that is out of its range.
    pub fn check(&self, class_count: usize) -> Result<()> {
        require_count(self.runs, "the number of runs")?;
        require((1..=5000).contains(&self.population), "the population", "from 1 to 5,000")?;
        require_count(self.generations, "the number of generations")?;
        require_count(self.patience, "the patience")?;
        require_share(self.initial_share, "the share of initial conditions")?;
        require_share(self.crossover, "the chance of crossover")?;
        require_share(self.mutation, "the chance of mutation")?;
        require_share(self.widening, "the chance of widening")?;
        require(self.other_weight > 0.0, "the weight of the other examples", "above 0")?;
        self.default_class.check(class_count)
    }
}

/// Learns one rule set, the most accurate rule first. The runs go in parallel, and `observer` is told
/// of each. `settings` must pass [`Settings::check`].
pub fn learn(
    index: &TrainingIndex,
    settings: &Settings,
    seed: u64,
    observer: &dyn Observer,
) -> RuleSet {
    let default_class = settings.default_class.among(&index.class_counts);
    let classes: Vec<usize> = (0..index.class_counts.len())
        .filter(|&class| Some(class) != default_class && index.class_counts[class] > 0)
        .collect();
    observer.begin("Runs", 0, (classes.len() * settings.runs) as u64);
    let mut chosen = Vec::new();
    for class in classes {
        let goal =
            Goal { class, members: index.class_counts[class], other_weight: settings.other_weight };
        let seeds: Vec<u32> = index
            .order
            .iter()
            .zip(&index.classes)
            .filter(|(_, own)| **own as usize == class)
            .map(|(&e, _)| e)
            .collect();
        let run = |run| {
            search::run(
                index,
                settings,
                goal,
                &seeds,
                &mut Random::for_job(seed, "spea", &[class, run]),
            )
        };
        let fronts: Vec<_> =
            (0..settings.runs).into_par_iter().map(run).inspect(|_| observer.advance()).collect();
        chosen.extend(selection::select(index, goal, fronts).into_iter().map(|rule| (class, rule)));
    }

    chosen.sort_by(|a, b| b.1.accuracy().total_cmp(&a.1.accuracy()));
    let (mut rule_set, mut remaining) =
        (RuleSet::new(index.class_counts.clone()), index.everything());
    for (class, rule) in chosen {
        let counts = index.take_matches(&rule.tests, &mut remaining);
        rule_set.push(rule.tests, class, &counts);
    }
    rule_set.close(default_class);
    rule_set
}
