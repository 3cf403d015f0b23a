use contactrules_io::Result;
use contactrules_rules::biohel::{self, DefaultClass};
use serde::{Deserialize, Serialize};

use crate::Sampling;
use crate::Selection;
use crate::dataset::demand;
use crate::dropping;
use crate::infobiotics::PairAttribute;

/// Everything, besides the data, that decides a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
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
    /// Names, globs or sources of the attributes that the contact rules go without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
}

impl Default for Settings {
    /// The paper's, with a breakpoint that gives its number of rules.
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            sampling: Sampling::default(),
            samples: 50,
            seeds: 25,
            breakpoint: 0.001,
            residue_sets: 16,
            drop: Vec::new(),
        }
    }
}

impl Settings {
    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        self.selection.check().and(self.sampling.check())?;
        self.attributes()?;
        let is_count = |count: usize| (1..=10_000).contains(&count);
        demand(&[
            (is_count(self.samples), "the number of samples must be from 1 to 10,000"),
            (is_count(self.seeds), "the number of seeds must be from 1 to 10,000"),
            (
                is_count(self.residue_sets),
                "the number of per-residue sets must be from 1 to 10,000",
            ),
            (
                self.breakpoint > 0.0 && self.breakpoint <= 1.0,
                "the breakpoint must be above 0 and at most 1",
            ),
        ])
    }

    /// Those that the contact rules are learnt on.
    pub(crate) fn attributes(&self) -> Result<Vec<PairAttribute>> {
        let [kept] =
            dropping::apply(&self.drop, [PairAttribute::infobiotics()], PairAttribute::term)?;
        Ok(kept)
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
