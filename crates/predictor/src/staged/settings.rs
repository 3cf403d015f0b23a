use contactrules_evidence::coevolution;
use contactrules_evidence::language::Variant;
use contactrules_io::Result;
use contactrules_rules::{Resolution, SearchSettings, boosting};
use serde::{Deserialize, Serialize};

use super::pairs::PairAttribute;
use super::stage::Named;
use crate::dataset::demand;
use crate::{Filters, Method, Selection, dropping};

/// How finely the attributes are cut.
pub const RESOLUTION: Resolution = Resolution { max_cuts: 30, tail: 0.0005 };

/// Everything, besides the data, that decides a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The recipe.
    pub method: Method,
    /// The chains and their split, with the seed. Thinning does not apply.
    pub selection: Selection,
    /// How alignments are read, if they are.
    pub coevolution: Option<coevolution::Settings>,
    /// The language model, if there is one.
    pub language: Option<Variant>,
    /// The most chains that are set aside to fit the language model's projections.
    pub projection_chains: usize,
    /// How many contact stages there are.
    pub stages: usize,
    /// Searches for a rule in each half of each contact stage.
    pub rounds: usize,
    /// The same for each per-residue list.
    pub residue_rounds: usize,
    /// The pairs drawn for each contact stage, both halves together.
    pub sample_size: usize,
    /// Names, globs or sources of the attributes that the contact rules go without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
}

impl Settings {
    /// The defaults of a method that [has stages](Method::has_stages).
    pub fn of(method: Method) -> Self {
        let filters = Filters {
            keep_breaks: true,
            keep_nonstandard: true,
            keep_bare: true,
            ..Filters::default()
        };
        Self {
            method,
            selection: Selection { filters, ..Selection::default() },
            coevolution: method.reads_homologues().then(coevolution::Settings::default),
            language: method.language_model(),
            projection_chains: 300,
            stages: 4,
            rounds: 800,
            residue_rounds: 500,
            sample_size: 1_500_000,
            drop: Vec::new(),
        }
    }

    /// What the first contact stage is learnt on, and what the later ones are.
    pub(super) fn pair_attributes(&self) -> Result<[Vec<PairAttribute>; 2]> {
        let offered =
            [true, self.stages == 1].map(|is_first| PairAttribute::offered(self, is_first));
        dropping::apply(&self.drop, offered, PairAttribute::term)
    }

    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        self.selection.check()?;
        let is_count = |count: usize| (1..=100_000).contains(&count);
        demand(&[
            (self.method.has_stages(), "this method is not trained in stages"),
            (
                self.language.is_some() == self.method.language_model().is_some(),
                "only the methods language, language-small and combined read a language model",
            ),
            (
                is_count(self.projection_chains),
                "the chains for projections must be from 1 to 100,000",
            ),
            ((1..=20).contains(&self.stages), "the number of stages must be from 1 to 20"),
            (is_count(self.rounds), "the number of rounds must be from 1 to 100,000"),
            (
                is_count(self.residue_rounds),
                "the number of per-residue rounds must be from 1 to 100,000",
            ),
            (self.sample_size > 0, "the sample size must be at least 1"),
        ])?;
        self.pair_attributes().map(drop)
    }
}

/// The learner's settings for one half of a stage.
pub fn learner(examples: usize, rounds: usize) -> boosting::Settings {
    let usual = boosting::Settings::for_table_of(examples).search;
    boosting::Settings {
        rounds,
        // The mean of the two halves smooths out what such long steps get wrong.
        learning_rate: 0.5,
        shrinkage: 20.0,
        min_improvement: 0.1,
        greedy: None,
        search: SearchSettings { strata: (examples / 150_000).clamp(1, 20), ..usual },
    }
}
