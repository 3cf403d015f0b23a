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

use self::front::{Goal, Scored};
use crate::biohel::DefaultClass;
use crate::search::{require, require_count, require_share};
use crate::{CutPoints, Random, RuleSet, TrainingIndex};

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
    let search = Search::new(index, settings, seed);
    observer.begin("Runs", 0, search.run_count() as u64);
    let fronts = (0..search.run_count()).into_par_iter().map(|number| search.run(number));
    search.rule_set(fronts.inspect(|_| observer.advance()).collect())
}

/// The rules that one run found.
#[derive(Debug, Serialize, Deserialize)]
pub struct Front(Vec<Scored>);

impl Front {
    /// Whether its rules can be matched with these cut points.
    pub fn fits(&self, cut_points: &CutPoints) -> bool {
        self.0.iter().flat_map(|rule| &rule.tests).all(|test| test.row() < cut_points.row_count())
    }
}

/// [`learn`] in parts, for a caller that keeps the runs or spreads them over machines.
pub struct Search<'a> {
    index: &'a TrainingIndex<'a>,
    settings: &'a Settings,
    seed: u64,
    default_class: Option<usize>,
    goals: Vec<Goal>,
}

impl<'a> Search<'a> {
    /// `settings` must pass [`Settings::check`].
    pub fn new(index: &'a TrainingIndex<'a>, settings: &'a Settings, seed: u64) -> Self {
        let default_class = settings.default_class.among(&index.class_counts);
        let goal = |(class, &members)| Goal { class, members, other_weight: settings.other_weight };
        let mut goals: Vec<_> = index.class_counts.iter().enumerate().map(goal).collect();
        goals.retain(|goal| Some(goal.class) != default_class && goal.members > 0);
        Self { index, settings, seed, default_class, goals }
    }

    /// [`Settings::runs`] for each class that gets rules.
    pub fn run_count(&self) -> usize {
        self.goals.len() * self.settings.runs
    }

    /// The run with this number, which needs no other.
    pub fn run(&self, number: usize) -> Front {
        let Self { index, settings, seed, .. } = *self;
        let (goal, run) = (self.goals[number / settings.runs], number % settings.runs);
        let examples = index.order.iter().zip(&index.classes);
        let seeds: Vec<u32> =
            examples.filter(|(_, own)| **own as usize == goal.class).map(|(&e, _)| e).collect();
        let random = &mut Random::for_job(seed, "spea", &[goal.class, run]);
        Front(search::run(index, settings, goal, &seeds, random))
    }

    /// From the front of every run, in order.
    pub fn rule_set(&self, fronts: Vec<Front>) -> RuleSet {
        let (index, mut fronts) = (self.index, fronts.into_iter().map(|front| front.0));
        let mut chosen = Vec::new();
        for &goal in &self.goals {
            let own = fronts.by_ref().take(self.settings.runs).collect();
            let rules = selection::select(index, goal, own);
            chosen.extend(rules.into_iter().map(|rule| (goal.class, rule)));
        }

        chosen.sort_by(|a, b| b.1.accuracy().total_cmp(&a.1.accuracy()));
        let (mut rule_set, mut remaining) =
            (RuleSet::new(index.class_counts.clone()), index.everything());
        for (class, rule) in chosen {
            let counts = index.take_matches(&rule.tests, &mut remaining);
            rule_set.push(rule.tests, class, &counts);
        }
        rule_set.close(self.default_class);
        rule_set
    }
}
