//! The long-range pairs that two methods share, and those that only one of them lists.

use std::collections::HashSet;

use contactrules_assess::{Depth, JudgedPair, SeparationRange};
use contactrules_protein::ResidueNumber;
use serde::Serialize;

use super::{CommonTarget, Comparison};
use crate::evaluation::Evaluation;

/// Two methods' best pairs, set against each other.
#[derive(Debug, Clone, Serialize)]
pub struct Overlap {
    /// How many pairs of each method are taken.
    pub top: Depth,
    /// Over all the targets.
    pub total: OverlapCounts,
    /// Each common target.
    pub targets: Vec<TargetOverlap>,
}

/// The same for one target.
#[derive(Debug, Clone, Serialize)]
pub struct TargetOverlap {
    /// Its structure's.
    pub id: String,
    /// Of `pairs`.
    pub counts: OverlapCounts,
    /// The first method's, best first, and then the second's own.
    pub pairs: Vec<FoundPair>,
}

/// Each field is for both methods, the first alone, and the second alone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct OverlapCounts {
    /// The pairs that are listed.
    pub listed: [usize; 3],
    /// Those of them that are contacts.
    pub contacts: [usize; 3],
}

/// Which of two methods list a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finder {
    /// Both do.
    Both,
    /// Only the first does.
    First,
    /// Only the second does.
    Second,
}

/// A pair that at least one of the methods lists.
#[derive(Debug, Clone, Serialize)]
pub struct FoundPair {
    /// Counted from 1, as the first method that lists it counts.
    pub positions: [usize; 2],
    /// The structure's own numbers.
    pub residues: [String; 2],
    /// Who lists it.
    pub found_by: Finder,
    /// In ångströms.
    pub distance: f32,
    /// Whether they are right.
    pub is_contact: bool,
}

impl OverlapCounts {
    fn of<'a>(pairs: impl IntoIterator<Item = &'a FoundPair>) -> Self {
        let mut counts = Self::default();
        for pair in pairs {
            counts.listed[pair.found_by as usize] += 1;
            counts.contacts[pair.found_by as usize] += usize::from(pair.is_contact);
        }
        counts
    }
}

impl Comparison {
    /// `None` unless there are just two methods.
    pub fn overlap(&self, top: Depth) -> Option<Overlap> {
        let of_target = |CommonTarget { id, evaluations, .. }: &CommonTarget| {
            let [first, second] = evaluations.as_slice() else { return None };
            let pairs = found_pairs([first, second].map(|own| best_pairs(own, top)));
            Some(TargetOverlap { id: id.clone(), counts: OverlapCounts::of(&pairs), pairs })
        };
        let targets: Vec<_> = self.targets.iter().map(of_target).collect::<Option<_>>()?;
        let total = OverlapCounts::of(targets.iter().flat_map(|target| &target.pairs));
        Some(Overlap { top, total, targets })
    }
}

/// Two methods may count positions differently, so a pair is known by the structure's numbers.
type Located = ([ResidueNumber; 2], JudgedPair);

fn best_pairs(evaluation: &Evaluation, top: Depth) -> Vec<Located> {
    let number = |at: usize| evaluation.residues[at].expect("only observed residues are scored");
    let pairs = evaluation.assessment.pairs(SeparationRange::Long, top);
    pairs.iter().map(|&pair| ([pair.i, pair.j].map(number), pair)).collect()
}

fn found_pairs([first, second]: [Vec<Located>; 2]) -> Vec<FoundPair> {
    let [in_first, in_second] =
        [&first, &second].map(|own| own.iter().map(|pair| pair.0).collect::<HashSet<_>>());
    let found = |&(residues, pair): &Located| FoundPair {
        positions: [pair.i + 1, pair.j + 1],
        residues: residues.map(|number| number.to_string()),
        found_by: match (in_first.contains(&residues), in_second.contains(&residues)) {
            (true, true) => Finder::Both,
            (true, false) => Finder::First,
            (false, _) => Finder::Second,
        },
        distance: pair.distance,
        is_contact: pair.is_contact(),
    };
    first
        .iter()
        .chain(second.iter().filter(|pair| !in_first.contains(&pair.0)))
        .map(found)
        .collect()
}
