//! Published ways to score pairs, with no rules and no probabilities.

use std::path::Path;

use contactrules_assess::SeparationRange;
use contactrules_evidence::coevolution::{Score, Settings};
use contactrules_evidence::language::{LanguageModel, WINDOW};
use contactrules_io::{Error, Result};
use contactrules_protein::ScoredPair;
use rayon::prelude::*;

use crate::targets::Target;

/// One kind of evidence, as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Raw {
    /// From the alignment.
    Coevolution(Score),
    /// The contact head of ESM-2 650M.
    ContactHead,
}

impl Raw {
    /// Each with the name that users give it.
    pub const ALL: [(&str, Self); 4] = [
        ("mi", Self::Coevolution(Score::MutualInformation)),
        ("mfdca", Self::Coevolution(Score::MeanField)),
        ("plmdca", Self::Coevolution(Score::Pseudolikelihood)),
        ("esm", Self::ContactHead),
    ];

    /// The one that `--model` would mean by `name`, in any letter case.
    pub fn named(name: &Path) -> Option<(&'static str, Self)> {
        Self::ALL.into_iter().find(|(own, _)| name.as_os_str().eq_ignore_ascii_case(own))
    }

    /// The pairs at separation 6 or more, best first.
    pub(super) fn rank(
        self,
        target: &Target,
        language: Option<&LanguageModel>,
    ) -> Result<Vec<ScoredPair>> {
        let map = match (self, &target.alignment, language) {
            (Self::Coevolution(score), Some(alignment), _) => {
                score.of(alignment, &Settings::default())
            }
            (Self::Coevolution(_), None, _) => {
                return Err(Error::new(
                    "coevolution needs an alignment of at least two rows; for less, use --model alignment",
                ));
            }
            (Self::ContactHead, _, Some(model)) => {
                model.read(&target.sequence, None, WINDOW).head.map(contactrules_evidence::sigmoid)
            }
            (Self::ContactHead, _, None) => unreachable!("the head is opened with its weights"),
        };
        let mut pairs = Vec::new();
        for i in 0..map.length() {
            let row = map.row(i).iter().zip(i + 1..).skip(SeparationRange::MIN_SEPARATION - 1);
            pairs.extend(row.map(|(&score, j)| ScoredPair { i, j, score }));
        }
        pairs.par_sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(pairs)
    }
}
