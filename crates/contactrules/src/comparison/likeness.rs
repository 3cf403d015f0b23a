//! Two predictions for one protein, set against each other without a structure.

use std::path::Path;

use contactrules_assess::{Depth, SeparationRange};
use contactrules_io::{Error, Observer, Result};
use contactrules_protein::{ContactList, Sequence};
use contactrules_report::{Cell, Sheet};
use serde::Serialize;

use super::Finder;
use super::overlap::{finder_names, jaccard, merge};
use crate::evaluation::letters;

/// How alike the best pairs of two predictions are.
#[derive(Debug, Clone, Serialize)]
pub struct Likeness {
    /// The two files.
    pub predictions: [String; 2],
    /// L: the number of positions that both predictions span.
    pub length: usize,
    /// How many pairs of each are taken in each range.
    pub top: Depth,
    /// One for each range.
    pub ranges: Vec<RangeLikeness>,
}

/// The same for one range of separation.
#[derive(Debug, Clone, Serialize)]
pub struct RangeLikeness {
    /// That range.
    pub range: SeparationRange,
    /// The pairs that both list, the first alone, and the second alone.
    pub listed: [usize; 3],
    /// The share of those that both list.
    pub jaccard: f64,
    /// The first prediction's, best first, and then the second's own.
    pub pairs: Vec<ListedPair>,
}

/// A pair that at least one of the predictions lists.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ListedPair {
    /// As the first prediction counts.
    pub positions: [isize; 2],
    /// Who lists it.
    pub found_by: Finder,
}

impl Likeness {
    /// If both files name their residues, those line them up. Otherwise their numbers do.
    pub fn new(files: [&Path; 2], top: Depth, observer: &dyn Observer) -> Result<Self> {
        let predictions = files.map(|file| file.display().to_string());
        let [first, second] = [ContactList::read(files[0])?, ContactList::read(files[1])?];
        let shift = match residues(&second).zip(residues(&first)) {
            Some((ours, theirs)) => {
                let usual = (second.first_number - first.first_number) as isize;
                let cause = format!("its residues do not line up with those of {}", predictions[0]);
                letters::fit(ours, theirs, usual).ok_or(Error::at_path(files[1], cause))?.shift
            }
            None => {
                observer.note("a prediction has no sequence, so the two are taken to count alike");
                0
            }
        };
        let [ours, theirs] = [span(&first), span(&second).map(|end| end + shift)];
        let common = ours[0].max(theirs[0])..ours[1].min(theirs[1]);
        let best = |list: &ContactList, shift: isize, range| {
            let pairs =
                list.pairs.iter().filter(|own| SeparationRange::of(own.j - own.i) == Some(range));
            pairs
                .map(|own| [own.i, own.j].map(|at| at as isize + shift))
                .filter(|pair| pair.iter().all(|at| common.contains(at)))
                .map(|pair| pair.map(|at| at + first.first_number as isize))
                .take(top.list_size(common.len()))
                .collect()
        };
        let in_range = |range| {
            let merged = merge([best(&first, 0, range), best(&second, shift, range)], |&pair| pair);
            let mut listed = [0; 3];
            merged.iter().for_each(|&(_, found_by)| listed[found_by as usize] += 1);
            let pairs =
                merged.into_iter().map(|(positions, found_by)| ListedPair { positions, found_by });
            RangeLikeness { range, listed, jaccard: jaccard(listed), pairs: pairs.collect() }
        };
        let ranges = SeparationRange::ALL.map(in_range).into();
        Ok(Self { predictions, length: common.len(), top, ranges })
    }

    /// A row for each range.
    pub fn counts(&self) -> Sheet {
        let row = |own: &RangeLikeness| {
            let counts = own.listed.map(Cell::from).into_iter();
            let range = Cell::Text(own.range.to_string());
            [range].into_iter().chain(counts).chain([Cell::fixed(own.jaccard, 3)]).collect()
        };
        let [both, first, second] = self.finders();
        Sheet::new(&["range", &both, &first, &second, "Jaccard"], self.ranges.iter().map(row))
    }

    /// A row for each pair.
    pub fn pairs(&self) -> Sheet {
        let finders = &self.finders();
        let rows = self.ranges.iter().flat_map(|own| {
            own.pairs.iter().map(move |pair| {
                let [i, j] = pair.positions.map(|at| Cell::Number(at.to_string()));
                let found_by = finders[pair.found_by as usize].as_str().into();
                vec![i, j, Cell::Text(own.range.to_string()), found_by]
            })
        });
        Sheet::new(&["i", "j", "range", "found by"], rows)
    }

    fn finders(&self) -> [String; 3] {
        finder_names(&self.predictions[0], &self.predictions[1])
    }
}

fn residues(list: &ContactList) -> Option<&Sequence> {
    list.sequence.as_ref().or(list.named_residues.as_ref())
}

/// The first position that a prediction speaks of, and one past the last.
fn span(list: &ContactList) -> [isize; 2] {
    let whole = list.sequence.as_ref().map(|own| own.len()).or(list.matrix_side);
    let listed = || {
        let (starts, ends) =
            (list.pairs.iter().map(|own| own.i), list.pairs.iter().map(|own| own.j + 1));
        [starts.min().unwrap_or(0), ends.max().unwrap_or(0)]
    };
    whole.map_or_else(listed, |length| [0, length]).map(|at| at as isize)
}
