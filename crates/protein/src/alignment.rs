//! Multiple alignments. Each format's reader gathers [`Rows`] as the file has them; choosing a
//! query then turns those into an [`Alignment`].

pub(crate) mod clustal;
pub(crate) mod fasta;
mod interleaved;
pub(crate) mod psicov;
mod query;
pub(crate) mod row;
mod rows;
pub(crate) mod stockholm;

pub use query::Query;
pub use rows::{Interpretation, NamedSequence, Rows};

use crate::Sequence;

/// The deepest alignment that is accepted.
pub const MAX_ROWS: usize = 1_000_000;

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

    /// The number of rows, the query included.
    pub fn depth(&self) -> usize {
        self.rows.len()
    }
}
