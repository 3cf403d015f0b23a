//! A matrix of zeros and ones whose rows resemble each other, kept as each row's differences from
//! an earlier one, its *parent*. For homologues that about halves the work of a product.

use multiversion::multiversion;
use rayon::prelude::*;

use super::lanes::Lanes;
use super::sparse::{Entry, Sparse};

pub struct Lineage {
    /// None for a row that is shorter to list whole.
    parents: Vec<Option<usize>>,
    to_rows: Sparse,
    to_features: Sparse,
}

impl Lineage {
    /// `ones(row)` gives, for each column of the alignment, the feature that is one, if any is.
    pub fn new<I: Iterator<Item = Option<u32>>>(
        features: usize,
        nearest_earlier: &[Option<usize>],
        ones: impl Fn(usize) -> I + Sync,
    ) -> Self {
        let describe = |(row, &nearest): (usize, &Option<usize>)| {
            let whole: Vec<_> = ones(row).flatten().map(|own| (own, false)).collect();
            let changes = nearest.map(|parent| changes(ones(parent), ones(row)));
            match changes.filter(|changes| changes.len() < whole.len()) {
                Some(changes) => (nearest, changes),
                None => (None, whole),
            }
        };
        let (parents, lists): (Vec<_>, Vec<_>) =
            nearest_earlier.par_iter().enumerate().map(describe).unzip();
        let entries = lists.iter().enumerate().flat_map(|(output, list)| {
            list.iter().map(move |&(feature, is_negative)| Entry {
                output,
                input: feature as usize,
                is_negative,
            })
        });
        let (to_rows, to_features) = rayon::join(
            || Sparse::new(lists.len(), features, entries.clone()),
            || Sparse::new(features, lists.len(), entries.clone().map(Entry::transposed)),
        );
        Self { parents, to_rows, to_features }
    }
}

/// Each feature that the row gains or loses, and whether it loses it.
fn changes<I: Iterator<Item = Option<u32>>>(parent: I, row: I) -> Vec<(u32, bool)> {
    let mut changes = Vec::new();
    for (lost, gained) in parent.zip(row).filter(|(lost, gained)| lost != gained) {
        changes.extend(lost.map(|feature| (feature, true)));
        changes.extend(gained.map(|feature| (feature, false)));
    }
    changes
}

/// `per_row = offset + matrix per_feature`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn product(matrix: &Lineage, offset: Lanes, per_feature: &[Lanes], per_row: &mut [Lanes]) {
    per_row.fill(Lanes::ZERO);
    matrix.to_rows.add_product(per_feature, per_row);
    for (row, parent) in matrix.parents.iter().enumerate() {
        let inherited = *parent.map_or(&offset, |parent| &per_row[parent]);
        per_row[row] += inherited;
    }
}

/// `per_feature += matrix' per_row`. `per_row` is used up as working space.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn add_transposed_product(matrix: &Lineage, per_row: &mut [Lanes], per_feature: &mut [Lanes]) {
    // A row's differences hold for all of its descendants too.
    for (row, parent) in matrix.parents.iter().enumerate().rev() {
        if let &Some(parent) = parent {
            let own = per_row[row];
            per_row[parent] += own;
        }
    }
    matrix.to_features.add_product(per_row, per_feature);
}
