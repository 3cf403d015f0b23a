//! One stage of weighted rules, and the attributes that its rules name.

use std::borrow::Cow;
use std::collections::HashMap;

use contactrules_rules::boosting::WeightedRules;
use contactrules_rules::{Attribute, CutPoints, Examples, Kernel, Kind};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::wording::Wording;
use crate::Term;

/// A kind of attribute. A model names its attributes, so a later release may offer more.
pub trait Named: Copy + 'static {
    /// Those that a stage of such a model is learnt on.
    fn offered(settings: &Settings, is_first: bool) -> Vec<Self>;
    /// Every one, by name.
    fn catalogue() -> &'static HashMap<String, Self>;
    fn name(self) -> String;
    fn wording(self) -> Wording;

    fn may_be_unknown(self) -> bool {
        false
    }

    /// The kind of information that it carries.
    fn source(self) -> &'static str;

    fn term(self) -> Term {
        Term::worded(self.name(), self.wording(), self.source())
    }

    fn column(self) -> Attribute {
        Attribute::new(self.name(), Kind::Numeric)
    }

    /// What fills [`Named::catalogue`].
    fn index_all() -> HashMap<String, Self> {
        let offered = |(method, is_first)| Self::offered(&Settings::of(method), is_first);
        let cases =
            crate::Method::ALL.into_iter().flat_map(|method| [(method, true), (method, false)]);
        cases.flat_map(offered).map(|attribute| (attribute.name(), attribute)).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub cut_points: CutPoints,
    /// What was learnt from each half of the chains: a list of rules for each output.
    pub halves: [Vec<WeightedRules>; 2],
}

impl Stage {
    /// The rules for a chain of one half, or for a new chain.
    pub fn lists(&self, half: Option<usize>) -> Cow<'_, [WeightedRules]> {
        let [first, second] = &self.halves;
        match half {
            Some(own) => Cow::Borrowed(&self.halves[1 - own]),
            None => first.iter().zip(second).map(|(a, b)| WeightedRules::mean(&[a, b])).collect(),
        }
    }

    /// By example, then by output.
    pub fn sums(&self, half: Option<usize>, examples: &dyn Examples) -> Vec<f32> {
        WeightedRules::sums(&self.lists(half), Kernel::fastest(), &self.cut_points, examples)
    }

    /// The stage must be [consistent](Self::is_consistent).
    pub fn attributes<A: Named>(&self) -> Vec<A> {
        self.cut_points.attributes().map(|attribute| A::catalogue()[&attribute.name]).collect()
    }

    pub fn is_consistent<A: Named>(&self, outputs: usize) -> bool {
        let is_known = |column: &Attribute| {
            column.kind == Kind::Numeric && A::catalogue().contains_key(&column.name)
        };
        let fits = |lists: &Vec<WeightedRules>| {
            lists.len() == outputs && lists.iter().all(|list| list.fits(&self.cut_points))
        };
        self.cut_points.attributes().all(is_known) && self.halves.iter().all(fits)
    }
}
