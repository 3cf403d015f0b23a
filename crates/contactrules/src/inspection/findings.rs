//! Section 4 of Bacardit et al. (2012), for any rules.

use contactrules_predictor::{Glossary, Rulebook};
use contactrules_rules::mining::{GroupRank, Mining, Spread};
use serde::Serialize;

/// What mining finds. Attributes that are not ours have no sources or columns.
#[derive(Debug, Clone, Serialize)]
pub struct Findings<'a> {
    /// The sizes, the attributes (Table 3) and their pairs (Table 6).
    #[serde(flatten)]
    pub mining: Mining<'a>,
    /// The information sources (Table 4), the best first.
    pub sources: Vec<GroupRank<&'a str>>,
    /// The profile's columns (Table 5), the best at the two residues first.
    pub columns: Vec<ColumnRank>,
    #[serde(skip)]
    pub(super) glossary: &'a Glossary,
}

/// The ranks of the attributes that score one amino acid.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ColumnRank {
    /// Its letter.
    pub amino_acid: char,
    /// At the two residues themselves; none if those attributes were dropped.
    pub at_targets: Option<Spread>,
    /// Over their whole windows.
    pub in_windows: Spread,
}

impl<'a> Findings<'a> {
    /// Mines all the rules.
    pub fn of(Rulebook { listings, glossary }: &'a Rulebook<'a>) -> Self {
        let mining = Mining::of(listings);
        let sources = mining.groups(|name| Some(glossary.get(name)?.source.as_str()));
        let by_letter = |whole_window: bool| {
            mining.groups(|name| {
                let column = glossary.get(name)?.column?;
                (whole_window || column.is_at_target).then(|| column.amino_acid.letter())
            })
        };
        let at_targets = by_letter(false);
        let place = |letter| at_targets.iter().position(|own| own.name == letter);
        let column = |GroupRank { name, rank, .. }: GroupRank<char>| ColumnRank {
            amino_acid: name,
            at_targets: place(name).map(|at| at_targets[at].rank),
            in_windows: rank,
        };
        let mut columns: Vec<_> = by_letter(true).into_iter().map(column).collect();
        columns.sort_by_key(|own| place(own.amino_acid).unwrap_or(usize::MAX));
        Self { mining, sources, columns, glossary }
    }
}
