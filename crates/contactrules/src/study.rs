//! One protein under one model, to be asked for its contacts, its residues and its reasons. The
//! evidence is read once for all of them.

mod reasons;
mod report;
mod residues;

use std::sync::Arc;

use contactrules_io::{Error, Result};
use contactrules_predictor::{Detail, Grounds, Model};

pub use self::reasons::Reasons;
pub use self::report::ReportFormat;
pub use self::residues::{ResidueRow, Residues};
use crate::formats::{Answer, Ranked};
use crate::models::Predictor;
use crate::targets::Target;

/// ```
/// use contactrules::models::{Models, Weights};
/// use contactrules::predictor::{Detail, Method};
/// use contactrules::{Silent, protein::Sequence, study::Study, targets::Target};
///
/// let sequence = "MTYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVDGEWTYDDATKTFTVTE";
/// let target = Target::from_sequence("gb1".to_owned(), Sequence::from_letters(sequence));
/// let models = Models::new(None, Weights::new(None, true), &Silent)?;
/// let study = Study::new(models.built_in(Method::Alignment, &Silent)?, &target)?;
/// let best = study.answer().ranked.pair(0);
/// let reasons = study.explain(best.i + 1, best.j + 1, Detail::readable(5))?;
/// assert!((reasons.probability - best.score).abs() < 1e-3);
/// # Ok::<(), contactrules::Error>(())
/// ```
pub struct Study {
    predictor: Arc<Predictor>,
    grounds: Grounds,
    target: String,
    evidence: String,
    has_profile: bool,
    /// For each residue, the share of the alignment's rows that have one there.
    coverage: Option<Vec<f32>>,
}

impl Study {
    /// Reads the evidence. A raw score has no rules, and is refused.
    pub fn new(predictor: Arc<Predictor>, target: &Target) -> Result<Self> {
        let model = predictor.scorer.rules()?;
        let (grounds, (evidence, coverage)) = rayon::join(
            || model.grounds(&target.query(), predictor.language()),
            || (predictor.evidence(target), target.alignment.as_ref().map(|own| own.coverage())),
        );
        let (has_profile, target) = (target.profile.is_some(), target.id.clone());
        Ok(Self { grounds: grounds?, predictor, target, evidence, has_profile, coverage })
    }

    fn model(&self) -> &Model {
        self.predictor.scorer.rules().expect("a study has rules")
    }

    /// Ranks the pairs.
    pub fn answer(&self) -> Answer {
        Answer {
            target: self.target.clone(),
            sequence: self.grounds.sequence().clone(),
            model: self.predictor.name.clone(),
            evidence: self.evidence.clone(),
            ranked: Ranked::Contacts(self.model().rank(&self.grounds)),
        }
    }

    /// The rules behind the residues `i` and `j`, counted from 1.
    pub fn explain(&self, i: usize, j: usize, detail: Detail) -> Result<Reasons> {
        let (i, j) = (i.min(j), i.max(j));
        let first = i.checked_sub(1).ok_or_else(|| Error::new("residues count from 1"))?;
        let (explanation, probability) =
            self.model().explain(&self.grounds, &[(first, j - 1)], detail)?.remove(0);
        let method = self.model().method();
        let lacks_rows =
            method.reads_homologues() && method.has_stages() && self.coverage.is_none();
        let caveat = lacks_rows.then_some(if self.has_profile {
            "With no alignment, all coevolution counts as 0."
        } else {
            "With no alignment, all coevolution counts as 0, and BLOSUM62 stands in for the family."
        });
        let (target, model) = (self.target.clone(), self.predictor.name.clone());
        let evidence = self.evidence.clone();
        Ok(Reasons { target, model, evidence, i, j, probability, explanation, caveat })
    }
}
