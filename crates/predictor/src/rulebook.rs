//! A model's rules, with what is known of their attributes.

use contactrules_rules::{Attribute, Kind, Listing};

use crate::infobiotics::PairAttribute;
use crate::{Glossary, Model, Term};

/// Rules to print or to mine.
#[derive(Debug, Clone)]
pub struct Rulebook<'a> {
    /// Its rule sets, or its stages.
    pub listings: Vec<Listing<'a>>,
    /// Their attributes.
    pub glossary: Glossary,
}

/// What some of a model's rules are about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// Whether two residues touch.
    Contacts,
    /// The states of one residue.
    Residues,
}

impl Model {
    /// Its rules about one subject.
    pub fn rulebook(&self, subject: Subject) -> Rulebook<'_> {
        match (self, subject) {
            (Self::Infobiotics(model), Subject::Contacts) => Rulebook {
                listings: model.ensemble().listings(),
                glossary: model.attributes().into_iter().map(PairAttribute::term).collect(),
            },
            (Self::Infobiotics(model), Subject::Residues) => {
                Rulebook { listings: model.residues().listings(), glossary: Glossary::default() }
            }
            (Self::Mecomap(model), _) => model.rulebook(subject),
            (Self::Staged(model), _) => model.rulebook(subject),
        }
    }
}

impl<'a> Rulebook<'a> {
    /// For rules that were learnt from a table. They get a glossary if their attributes are those
    /// of the Infobiotics predictor, as in the tables that we and its authors have written.
    pub fn of_table(listings: Vec<Listing<'a>>) -> Self {
        let term = |column: &Attribute| {
            // The authors' table says `central` for the segment that their paper calls `connecting`.
            let own =
                PairAttribute::named(&column.name.replace("freq_central", "freq_connecting"))?;
            let is_same_kind =
                (own.column().kind == Kind::Numeric) == (column.kind == Kind::Numeric);
            is_same_kind.then(|| Term { name: column.name.clone(), ..own.term() })
        };
        let columns = listings.iter().take(1).flat_map(|listing| listing.cut_points.attributes());
        let terms: Vec<Term> = columns.map(term).collect::<Option<_>>().unwrap_or_default();
        // Anyone's table may have a column called `length`.
        let is_ours = terms.iter().any(|term| term.name.contains('_'));
        Self { listings, glossary: terms.into_iter().filter(|_| is_ours).collect() }
    }
}
