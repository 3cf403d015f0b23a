//! What is known of attributes besides their names: their words, sources and profile columns.

use std::collections::HashMap;

use contactrules_protein::AminoAcid;
use contactrules_rules::{Condition, CutPoints, Voice};

use crate::staged::Wording;
use crate::table::CLASSES;

/// One attribute's entry.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// The name that rules and tables show.
    pub name: String,
    /// What it measures.
    pub meaning: String,
    /// The group of attributes that carry the same kind of information.
    pub source: String,
    /// Set if it is a profile's score at or near one of the two residues.
    pub column: Option<ProfileColumn>,
    pub(crate) wording: Option<Wording>,
}

/// A column of a profile (PSSM), at some place in a window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProfileColumn {
    /// The amino acid that it scores.
    pub amino_acid: AminoAcid,
    /// Whether the place is one of the two residues, and not a neighbour.
    pub is_at_target: bool,
}

impl Term {
    /// For an attribute whose conditions are shown by name, with the meaning after them.
    pub(crate) fn new(name: String, meaning: String, source: String) -> Self {
        Self { name, meaning, source, column: None, wording: None }
    }

    /// For an attribute whose conditions have words of their own.
    pub(crate) fn worded(name: String, wording: Wording, source: &str) -> Self {
        let plain = Self::new(name, wording.definition(), source.to_owned());
        Self { wording: Some(wording), ..plain }
    }

    /// A condition on this attribute, in words.
    pub fn say(&self, condition: &Condition, cut_points: &CutPoints) -> String {
        match &self.wording {
            Some(wording) => wording.say(condition),
            None => format!("{} ({})", condition.describe(cut_points), self.meaning),
        }
    }
}

/// Terms by name. It is empty for rules on attributes that are not ours.
#[derive(Debug, Clone, Default)]
pub struct Glossary(HashMap<String, Term>);

impl Glossary {
    /// The term for the attribute of this name.
    pub fn get(&self, name: &str) -> Option<&Term> {
        self.0.get(name)
    }
}

impl FromIterator<Term> for Glossary {
    fn from_iter<T: IntoIterator<Item = Term>>(terms: T) -> Self {
        Self(terms.into_iter().map(|term| (term.name.clone(), term)).collect())
    }
}

impl Voice for Glossary {
    fn condition(&self, condition: &Condition, cut_points: &CutPoints) -> String {
        match self.get(condition.name(cut_points)) {
            Some(term) => term.say(condition, cut_points),
            None => condition.describe(cut_points),
        }
    }

    fn class<'a>(&'a self, name: &'a str) -> &'a str {
        let class = CLASSES.iter().position(|class| *class == name).filter(|_| !self.0.is_empty());
        class.map_or(name, |class| ["no contact", "contact"][class])
    }

    fn is_wordy(&self) -> bool {
        !self.0.is_empty()
    }
}
