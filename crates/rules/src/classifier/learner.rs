use contactrules_io::{Observer, Result, Silent};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::boosting::{self, Scorecard};
use crate::search::require_count;
use crate::{
    CutPoints, Ensemble, EnsembleSize, Examples, Random, RuleSet, TrainingIndex, biohel, spea,
};

const MAX_TAIL: f32 = 0.01;

/// How a table is learnt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    /// Ordered rule sets that vote.
    Biohel {
        /// Of each rule set.
        settings: biohel::Settings,
        /// How many are learnt, in parallel.
        rule_sets: usize,
    },
    /// Sets of Pareto rules that vote.
    Spea {
        /// Of each rule set.
        settings: spea::Settings,
        /// How many are learnt.
        rule_sets: usize,
    },
    /// Rules whose weights add up.
    Boosted(boosting::Settings),
}

impl Learner {
    pub(super) fn check(&self, class_count: usize) -> Result<()> {
        match self {
            Self::Biohel { settings, rule_sets } => {
                require_count(*rule_sets, "the number of rule sets")?;
                settings.check(class_count)
            }
            Self::Spea { settings, rule_sets } => {
                require_count(*rule_sets, "the number of rule sets")?;
                settings.check(class_count)
            }
            Self::Boosted(settings) => settings.check(),
        }
    }

    /// Whether missing values must be filled, and far ones moved in.
    pub(super) fn needs_tidy_values(&self) -> bool {
        !matches!(self, Self::Boosted(_))
    }

    /// The least share of the rows that a cut should part off.
    pub(super) fn tail(&self) -> f32 {
        match self {
            // A cut further out than a breakpoint parts off fewer rows than any rule should cover.
            Self::Biohel { settings, .. } => settings.coverage_breakpoint.min(MAX_TAIL),
            Self::Spea { .. } | Self::Boosted(_) => 0.0,
        }
    }

    pub(super) fn learn(
        &self,
        index: &TrainingIndex,
        classes: Vec<String>,
        seed: u64,
        observer: &dyn Observer,
    ) -> Rules {
        let vote = |count: usize, learn: &(dyn Fn(&mut Random) -> RuleSet + Sync)| {
            observer.begin("Rule sets", 0, count as u64);
            let jobs = (0..count).into_par_iter().with_max_len(1);
            let sets = jobs.map(|job| learn(&mut Random::for_job(seed, "rules", &[job])));
            let sets = sets.inspect(|_| observer.advance()).collect();
            Rules::Vote(Ensemble::new(index.cut_points.clone(), classes.clone(), sets))
        };
        match self {
            Self::Biohel { settings, rule_sets } => {
                vote(*rule_sets, &|random| biohel::learn(index, settings, random))
            }
            Self::Spea { settings, rule_sets } => vote(*rule_sets, &|random| {
                spea::learn(index, settings, random.below(1 << 31) as u64, &Silent)
            }),
            Self::Boosted(settings) => {
                Rules::Sum(Scorecard::learn(index, classes, settings, seed, observer))
            }
        }
    }
}

/// What a [`Learner`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Rules {
    /// From BioHEL or the Pareto search.
    Vote(Ensemble),
    /// From boosting.
    Sum(Scorecard),
}

impl Rules {
    /// The attributes and their cut points.
    pub fn cut_points(&self) -> &CutPoints {
        match self {
            Self::Vote(ensemble) => ensemble.cut_points(),
            Self::Sum(scorecard) => scorecard.cut_points(),
        }
    }

    pub(super) fn classes(&self) -> &[String] {
        match self {
            Self::Vote(ensemble) => ensemble.classes(),
            Self::Sum(scorecard) => scorecard.classes(),
        }
    }

    pub(super) fn classify(&self, examples: &dyn Examples) -> Vec<Option<usize>> {
        match self {
            Self::Vote(ensemble) => {
                let tally = ensemble.tally(examples);
                (0..examples.count()).map(|row| tally.majority(row)).collect()
            }
            Self::Sum(scorecard) => scorecard.classify(examples).into_iter().map(Some).collect(),
        }
    }

    pub(super) fn probabilities(&self, examples: &dyn Examples) -> Vec<f64> {
        let classes = 0..self.classes().len();
        let shares = |weights: Vec<f64>| {
            let total: f64 = weights.iter().sum();
            weights.into_iter().map(move |weight| weight / total)
        };
        match self {
            Self::Vote(ensemble) => {
                let (tally, sets) = (ensemble.tally(examples), ensemble.rule_sets().len() as f64);
                // One more vote is split as the deciding rules' training rows were, which breaks ties.
                let of_row = |row| {
                    let mean = |class| (f64::from(tally.log_share(row, class)) / sets).exp();
                    let split = shares(classes.clone().map(mean).collect()).enumerate();
                    shares(
                        split
                            .map(|(class, part)| f64::from(tally.votes(row, class)) + part)
                            .collect(),
                    )
                };
                (0..examples.count()).flat_map(of_row).collect()
            }
            Self::Sum(scorecard) => {
                let chance = |log_odds: f32| (1.0 + f64::from(-log_odds).exp()).recip();
                let of_row = |log_odds: &[f32]| match *log_odds {
                    [second] => shares(vec![chance(-second), chance(second)]),
                    _ => shares(log_odds.iter().copied().map(chance).collect()),
                };
                scorecard
                    .log_odds(examples)
                    .chunks(scorecard.lists().len())
                    .flat_map(of_row)
                    .collect()
            }
        }
    }

    /// Counts the rules and their conditions. Each class's weighted rules are one set.
    pub fn size(&self) -> EnsembleSize {
        match self {
            Self::Vote(ensemble) => ensemble.size(),
            Self::Sum(scorecard) => {
                let rules = scorecard.lists().flat_map(|(_, list)| list.rules());
                let lengths = rules.map(|rule| rule.conditions(scorecard.cut_points()).len());
                EnsembleSize::new(scorecard.lists().len(), lengths)
            }
        }
    }
}
