//! A trained predictor, and its file.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use contactrules_io::{Digest, Error, Result, StoredFormat};
use contactrules_rules::{Ensemble, Examples};
use serde::{Deserialize, Serialize};

use crate::attributes::Propensity;
use crate::calibration::Calibration;
use crate::prediction::{CLASSES, with_all_pairs};
use crate::{PairAttribute, Prediction, Query, Ranking, ResiduePredictor, Settings, Verdicts};

const FORMAT: StoredFormat = StoredFormat { kind: "contact model", version: 1 };

/// A recipe for a predictor: its attributes, its learner and how its rules are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// The 631 profile attributes, and a vote of BioHEL rule sets.
    Infobiotics,
}

impl Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("infobiotics")
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case("infobiotics") {
            Ok(Self::Infobiotics)
        } else {
            Err(Error::new(format!("there is no method {name}; the methods are: infobiotics")))
        }
    }
}

/// Everything that a prediction needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) origin: Origin,
    pub(crate) residues: ResiduePredictor,
    pub(crate) propensity: Propensity,
    /// The rule sets of the first sample, then of the second, and so on.
    pub(crate) contacts: Ensemble,
    pub(crate) ranking: Ranking,
    pub(crate) with_profile: Calibration,
    pub(crate) when_bare: Calibration,
    pub(crate) validation: Validation,
}

/// Where a model came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The options of its training, with the seed.
    pub settings: Settings,
    /// Of the chains that passed the filters.
    pub data: Digest,
    /// How many chains the per-residue rules learnt from.
    pub training_chains: usize,
    /// How many chains the contact rules learnt from.
    pub thinned_chains: usize,
    /// How many chains were held out.
    pub held_out_chains: usize,
    /// How many pairs the first sample had.
    pub sample_pairs: usize,
}

/// How a model did on the held-out chains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    /// Mean long-range top-L/5 precision, for each of [`Ranking::ALL`].
    pub precision: [f32; 2],
    /// The same from the sequences alone, for the ranking that was chosen.
    pub precision_when_bare: f32,
    /// The share of residues given their true state, for each of [`crate::Property::ALL`].
    pub residue_accuracy: [f32; 4],
}

impl Model {
    /// Ranks every pair at separation 6 or more.
    pub fn predict(&self, query: &Query) -> Prediction {
        let calibration = if query.is_bare() { &self.when_bare } else { &self.with_profile };
        self.verdicts(query, &self.contacts).calibrate(self.ranking, calibration)
    }

    /// The raw answers of any ensemble over this model's attributes, such as a part of its own.
    pub fn verdicts(&self, query: &Query, ensemble: &Ensemble) -> Verdicts {
        Verdicts::new(ensemble, &self.propensity, query, self.residues.predict(query))
    }

    /// Lends the attributes of every pair at separation 6 or more, in the order of `i`, then `j`.
    pub fn with_attributes<T>(
        &self,
        query: &Query,
        use_them: impl FnOnce(&dyn Examples) -> T,
    ) -> T {
        with_all_pairs(&self.propensity, query, self.residues.predict(query), use_them)
    }

    /// The per-residue predictors.
    pub fn residues(&self) -> &ResiduePredictor {
        &self.residues
    }

    /// The contact rules, sample by sample.
    pub fn ensemble(&self) -> &Ensemble {
        &self.contacts
    }

    /// The ranking that did better on the held-out chains, which predictions use.
    pub fn ranking(&self) -> Ranking {
        self.ranking
    }

    /// Where the model came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How it did on the held-out chains.
    pub fn validation(&self) -> &Validation {
        &self.validation
    }

    /// Writes the model atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        FORMAT.load::<Self>(path)?.checked().map_err(|error| error.in_file(path.display()))
    }

    /// Reads a model file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        FORMAT.decode::<Self>(bytes)?.checked()
    }

    fn checked(self) -> Result<Self> {
        let Settings { samples, seeds, .. } = self.origin.settings;
        self.origin.settings.check()?;
        let columns: Vec<_> = PairAttribute::infobiotics().iter().map(|a| a.column()).collect();
        let is_whole = self.residues.is_consistent()
            && self.contacts.cut_points().attributes().eq(&columns)
            && self.contacts.classes() == CLASSES
            && self.contacts.rule_sets().len() == samples * seeds;
        is_whole.then_some(self).ok_or(Error::new("the model's parts do not fit its method"))
    }
}
