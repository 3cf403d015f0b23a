use serde::{Deserialize, Serialize};

use crate::boosting::{self, Scorecard};
use crate::{CutPoints, Ensemble, EnsembleSize, biohel};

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
    /// Rules whose weights add up.
    Boosted(boosting::Settings),
}

/// What a [`Learner`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Rules {
    /// From BioHEL.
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
