use contactrules_io::{Error, Result};
use contactrules_rules::biohel::{self, DefaultClass};
use serde::{Deserialize, Serialize};

use crate::{Method, Sampling, Selection};

/// Everything, besides the data, that decides a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The recipe.
    pub method: Method,
    /// The chains and their split, with the seed.
    pub selection: Selection,
    /// The size and balance of each sample.
    pub sampling: Sampling,
    /// How many samples are drawn.
    pub samples: usize,
    /// How many rule sets are learnt from each sample.
    pub seeds: usize,
    /// BioHEL's coverage breakpoint for the contact rules.
    pub breakpoint: f32,
    /// How many rule sets each per-residue predictor has in each of its two folds.
    pub residue_sets: usize,
}

impl Default for Settings {
    /// The paper's, with a breakpoint that gives its number of rules.
    fn default() -> Self {
        Self {
            method: Method::Infobiotics,
            selection: Selection::default(),
            sampling: Sampling::default(),
            samples: 50,
            seeds: 25,
            breakpoint: 0.001,
            residue_sets: 16,
        }
    }
}

impl Settings {
    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        let Selection { held_out, thinning, filters, .. } = &self.selection;
        let is_count = |count: usize| (1..=10_000).contains(&count);
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let demands = [
            (filters.max_resolution > 0.0, "the limit on resolution must be above 0"),
            (filters.max_r_factor > 0.0, "the limit on the R factor must be above 0"),
            (is_count(self.samples), "the number of samples must be from 1 to 10,000"),
            (is_count(self.seeds), "the number of seeds must be from 1 to 10,000"),
            (
                is_count(self.residue_sets),
                "the number of per-residue sets must be from 1 to 10,000",
            ),
            (self.sampling.size > 0, "the sample size must be at least 1"),
            (
                (0.01..=1000.0).contains(&self.sampling.ratio),
                "the ratio must be from 0.01 to 1,000",
            ),
            (
                self.breakpoint > 0.0 && self.breakpoint <= 1.0,
                "the breakpoint must be above 0 and at most 1",
            ),
            (*held_out > 0.0 && *held_out < 1.0, "the held-out share must be between 0 and 1"),
            (is_share(thinning.keep_long), "the share of long chains kept must be from 0 to 1"),
            (is_share(thinning.keep_short), "the share of short chains kept must be from 0 to 1"),
        ];
        demands
            .iter()
            .find(|(holds, _)| !holds)
            .map_or(Ok(()), |(_, demand)| Err(Error::new(demand)))
    }

    /// The settings less the ensemble's size, which no single job depends on.
    pub(crate) fn for_one_job(&self) -> Self {
        Self { samples: 1, seeds: 1, ..self.clone() }
    }

    /// BioHEL's settings for a sample of this many pairs. Rules always predict contact.
    pub(crate) fn learner(&self, pairs: usize) -> biohel::Settings {
        let default_class = DefaultClass::Fixed(0);
        biohel::Settings {
            default_class,
            ..biohel::Settings::with_breakpoint(self.breakpoint, pairs)
        }
    }
}
