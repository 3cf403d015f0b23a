//! The rules of the stages, as a new chain meets them.

use std::borrow::Cow;

use contactrules_rules::Listing;

use super::Model;
use super::pairs::PairAttribute;
use super::residues::{Outlook, ResidueAttribute, ResidueRules};
use super::stage::{Named, Stage};
use crate::{Rulebook, Subject};

impl Model {
    pub(crate) fn rulebook(&self, subject: Subject) -> Rulebook<'_> {
        match subject {
            Subject::Contacts => rulebook::<PairAttribute>(&self.stages, &["contact"]),
            Subject::Residues => self.residues.rulebook(),
        }
    }
}

impl ResidueRules {
    pub fn rulebook(&self) -> Rulebook<'_> {
        rulebook::<ResidueAttribute>(&self.stages, &Outlook::ALL.map(|outlook| outlook.words().0))
    }
}

fn rulebook<'a, A: Named>(stages: &'a [Stage], outputs: &[&'static str]) -> Rulebook<'a> {
    let mut listings = Vec::new();
    for (stage, number) in stages.iter().zip(1..) {
        for (list, output) in stage.lists(None).into_owned().into_iter().zip(outputs) {
            let title = format!("{output}, stage {number}");
            listings.push(Listing::weighted(title, &stage.cut_points, output, Cow::Owned(list)));
        }
    }
    let glossary = stages.iter().flat_map(Stage::attributes::<A>).map(A::term).collect();
    Rulebook { listings, glossary }
}
