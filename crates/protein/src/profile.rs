//! Position-specific scores on PSI-BLAST's scale, whichever program they came from.

pub mod blosum62;
pub(crate) mod hhm;
pub(crate) mod mtx;
mod pseudocounts;
pub(crate) mod pssm;

pub use pseudocounts::ColumnFrequencies;

use contactrules_io::Result;

use crate::{AminoAcid, ResidueTable, Sequence};

/// One residue's score for each amino acid.
pub(crate) type Scores = [i8; AminoAcid::COUNT];

/// Stands for the logarithm of zero. PSI-BLAST's finite scores stay above it.
const LOWEST_SCORE: i8 = -16;

/// For each residue, PSI-BLAST's integer log-odds of the amino acids ARNDCQEGHILKMFPSTWYV.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    sequence: Sequence,
    scores: Vec<Scores>,
}

impl Profile {
    /// Asks `scores_at` for the scores of each residue in turn.
    pub fn from_fn(sequence: &Sequence, scores_at: impl FnMut(usize) -> [i8; 20]) -> Self {
        Self { sequence: sequence.clone(), scores: (0..sequence.len()).map(scores_at).collect() }
    }

    /// A file's scores, provided that they belong to `query`, which came from the file `source`.
    pub fn from_table(
        table: ResidueTable<[i8; 20]>,
        query: &Sequence,
        source: &str,
    ) -> Result<Self> {
        Ok(Self { scores: table.into_values_for(query, source)?, sequence: query.clone() })
    }

    /// The query.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// One row for each residue of the query.
    pub fn scores(&self) -> &[[i8; 20]] {
        &self.scores
    }
}

fn round_score(score: f64) -> i8 {
    (score.round() as i8).max(LOWEST_SCORE)
}

/// Puts values that follow another alphabet in our order, leaving out those of other letters.
fn reorder<T: Copy + Default>(alphabet: &[u8], values: &[T]) -> [T; AminoAcid::COUNT] {
    let mut ordered = [T::default(); AminoAcid::COUNT];
    for (&letter, &value) in alphabet.iter().zip(values) {
        if let Some(slot) = AminoAcid::from_letter(letter).and_then(|a| ordered.get_mut(a.index()))
        {
            *slot = value;
        }
    }
    ordered
}
