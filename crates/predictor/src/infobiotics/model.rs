//! A trained vote of rule sets.

use contactrules_io::Digest;
use contactrules_rules::{Attribute, Ensemble, Examples};
use serde::{Deserialize, Serialize};

use crate::calibration::Calibration;
use crate::infobiotics::verdicts::with_all_pairs;
use crate::infobiotics::{PairAttribute, Ranking, ResiduePredictor, Settings, Verdicts};
use crate::propensity::Propensity;
use crate::table::CLASSES;
use crate::{Prediction, Query};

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
        self.verdicts(query, &self.contacts).calibrate(self.ranking, self.calibration(query))
    }

    pub(super) fn calibration(&self, query: &Query) -> &Calibration {
        if query.is_bare() { &self.when_bare } else { &self.with_profile }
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
        with_all_pairs(
            &self.contacts,
            &self.propensity,
            query,
            self.residues.predict(query),
            use_them,
        )
    }

    /// The attributes that its contact rules were learnt on.
    pub fn attributes(&self) -> Vec<PairAttribute> {
        PairAttribute::of(self.contacts.cut_points())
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

    /// Whether the stored parts are those that this release computes.
    pub(crate) fn is_consistent(&self) -> bool {
        let Settings { samples, seeds, .. } = self.origin.settings;
        let is_known = |column: &Attribute| {
            PairAttribute::named(&column.name).is_some_and(|own| own.column() == *column)
        };
        self.origin.settings.check().is_ok()
            && self.residues.is_consistent()
            && self.contacts.cut_points().attributes().all(is_known)
            && self.contacts.classes() == CLASSES
            && self.contacts.rule_sets().len() == samples * seeds
    }
}
