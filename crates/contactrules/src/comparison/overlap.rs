//! The long-range pairs that two methods share, and those that only one of them lists.

use std::collections::HashSet;
use std::hash::Hash;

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
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct OverlapCounts {
    /// The pairs that are listed.
    pub listed: [usize; 3],
    /// Those of them that are contacts.
    pub contacts: [usize; 3],
    /// The share of the listed pairs that both list.
    pub jaccard: f64,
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
    /// As the first method that lists it counts.
    pub positions: [isize; 2],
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
        Self { jaccard: jaccard(counts.listed), ..counts }
    }
}

/// From the counts for each [`Finder`].
pub(super) fn jaccard(listed: [usize; 3]) -> f64 {
    listed[Finder::Both as usize] as f64 / listed.iter().sum::<usize>().max(1) as f64
}

/// The first list and then the second's own, each with who has an item of that key.
pub(super) fn merge<T, K: Eq + Hash>(
    [first, second]: [Vec<T>; 2],
    key: impl Fn(&T) -> K,
) -> Vec<(T, Finder)> {
    let [in_first, in_second] =
        [&first, &second].map(|own| own.iter().map(&key).collect::<HashSet<_>>());
    let finder = |item: &T| match (in_first.contains(&key(item)), in_second.contains(&key(item))) {
        (true, true) => Finder::Both,
        (true, false) => Finder::First,
        (false, _) => Finder::Second,
    };
    let own = second.into_iter().filter(|item| !in_first.contains(&key(item)));
    let with_finder = |item: T| {
        let found_by = finder(&item);
        (item, found_by)
    };
    first.into_iter().chain(own).map(with_finder).collect()
}

/// What tables call each [`Finder`].
pub(super) fn finder_names(first: &str, second: &str) -> [String; 3] {
    ["both".to_owned(), format!("only {first}"), format!("only {second}")]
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
type Located = ([ResidueNumber; 2], [isize; 2], JudgedPair);

fn best_pairs(evaluation: &Evaluation, top: Depth) -> Vec<Located> {
    let number = |at: usize| evaluation.residues[at].expect("only observed residues are scored");
    let position = |at: usize| at as isize + evaluation.first_number;
    let locate =
        |&pair: &JudgedPair| ([pair.i, pair.j].map(number), [pair.i, pair.j].map(position), pair);
    evaluation.assessment.pairs(SeparationRange::Long, top).iter().map(locate).collect()
}

fn found_pairs(lists: [Vec<Located>; 2]) -> Vec<FoundPair> {
    let found = |((residues, positions, pair), found_by): (Located, Finder)| FoundPair {
        positions,
        residues: residues.map(|number| number.to_string()),
        found_by,
        distance: pair.distance,
        is_contact: pair.is_contact(),
    };
    merge(lists, |located| located.0).into_iter().map(found).collect()
}
