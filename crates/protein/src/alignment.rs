//! Multiple alignments. Each format's reader gathers [`Rows`] as the file has them; choosing a
//! query then turns those into an [`Alignment`].

pub(crate) mod bare;
pub(crate) mod clustal;
mod export;
pub(crate) mod fasta;
mod interleaved;
pub(crate) mod psicov;
mod query;
pub(crate) mod row;
mod rows;
pub(crate) mod stockholm;

pub use export::RowNames;
pub use query::Query;
pub use rows::{Interpretation, NamedSequence, Rows};

use rand::SeedableRng;
use rand::seq::index;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Sequence;

/// The deepest alignment that is accepted.
pub const MAX_ROWS: usize = 1_000_000;
/// The most rows times residues that is accepted, and so the most bytes that rows take.
pub const MAX_CELLS: usize = 1 << 30;
/// So many rows on either side of a boundary that none spans are a sign of two chains.
const MIN_ROWS_OF_A_CHAIN: usize = 10;

/// Homologues in the query's numbering: column k is residue k, and the first row is the query.
///
/// A cell is one byte: an [`AminoAcid::index`](crate::AminoAcid::index) or [`Alignment::GAP`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alignment {
    query: Sequence,
    /// One allocation a row, so that each row of the file is freed as its cells are made.
    rows: Vec<Box<[u8]>>,
}

impl Alignment {
    /// The cell of a row that has no residue in a column.
    pub const GAP: u8 = 21;
    /// How many values a cell can take: the amino acids, the unknown residue and the gap.
    pub const SYMBOLS: usize = 22;

    /// The sequence of the first row.
    pub fn query(&self) -> &Sequence {
        &self.query
    }

    /// The rows, each as long as the query.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.rows.iter().map(|row| &**row)
    }

    /// For each column, the share of the rows that have a residue there.
    pub fn coverage(&self) -> Vec<f32> {
        let mut counts = vec![0u32; self.query.len()];
        for row in self.rows() {
            counts
                .iter_mut()
                .zip(row)
                .for_each(|(count, &cell)| *count += u32::from(cell != Self::GAP));
        }
        counts.into_iter().map(|count| count as f32 / self.depth() as f32).collect()
    }

    /// The number of rows, the query included.
    pub fn depth(&self) -> usize {
        self.rows.len()
    }

    /// The number of residues before a place that parts the homologues in two, as when the
    /// alignments of two chains are set side by side.
    fn unbridged_boundary(&self) -> Option<usize> {
        let is_residue = |&cell: &u8| cell != Self::GAP;
        // By first residue: how many rows there are, and where the longest ends.
        let mut starts = vec![(0, 0); self.query.len()];
        for row in self.rows().filter(|row| *row != &*self.rows[0]) {
            let ends = row.iter().position(is_residue).zip(row.iter().rposition(is_residue));
            if let Some((first, last)) = ends {
                starts[first] = (starts[first].0 + 1, starts[first].1.max(last + 1));
            }
        }
        let total: usize = starts.iter().map(|(rows, _)| rows).sum();
        let (mut before, mut reach) = (0, 0);
        starts.iter().enumerate().find_map(|(column, &(rows, end))| {
            let is_parted = reach <= column && before.min(total - before) >= MIN_ROWS_OF_A_CHAIN;
            (before, reach) = (before + rows, reach.max(end));
            is_parted.then_some(column)
        })
    }

    /// The query and a random choice of the other rows, in their order: `depth` rows in all, or as
    /// near to that as there can be.
    pub fn thinned(&self, depth: usize, seed: u64) -> Self {
        let (query, others) = self.rows.split_at(1);
        let count = depth.saturating_sub(1).min(others.len());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut chosen = index::sample(&mut random, others.len(), count).into_vec();
        chosen.sort_unstable();
        let rows = query.iter().chain(chosen.iter().map(|&row| &others[row])).cloned().collect();
        Self { query: self.query.clone(), rows }
    }
}
