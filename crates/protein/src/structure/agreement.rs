//! How well a chain matches the query that it is tied to.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Residue;
use crate::{AminoAcid, Sequence};

/// How a chain and its query agree. Prints as a phrase for a note.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Agreement {
    /// Query positions that have coordinates.
    pub observed: usize,
    /// Query positions that have none.
    pub unobserved: usize,
    /// Observed positions where both have the same amino acid.
    pub identical: usize,
    /// Observed positions where they differ. An unknown residue is neither this nor identical.
    pub mismatched: usize,
    /// Residues of the chain that the query lacks, such as a tag.
    pub outside_query: usize,
    /// Observed positions where C-alpha stands in for a C-beta atom that cannot be rebuilt.
    pub c_alpha_only: usize,
    /// The author's number less the query position, counted from 1, if it is the same throughout.
    pub offset: Option<i64>,
}

impl Agreement {
    pub(super) fn new(
        query: &Sequence,
        residues: &[Option<&Residue>],
        chain_length: usize,
    ) -> Self {
        let mut agreement = Self::default();
        for (position, residue) in residues.iter().enumerate() {
            let Some(residue) = residue else { continue };
            let offset = i64::from(residue.number.number) - 1 - position as i64;
            let is_steady = agreement.observed == 0 || agreement.offset == Some(offset);
            agreement.offset = is_steady.then_some(offset);
            agreement.observed += 1;
            agreement.c_alpha_only += usize::from(residue.c_alpha_stands_in());
            match (residue.amino_acid, query[position]) {
                (AminoAcid::UNKNOWN, _) | (_, AminoAcid::UNKNOWN) => {}
                (ours, theirs) if ours == theirs => agreement.identical += 1,
                _ => agreement.mismatched += 1,
            }
        }
        agreement.unobserved = query.len() - agreement.observed;
        agreement.outside_query = chain_length - agreement.observed;
        agreement
    }

    /// The share of identical amino acids among those that can be compared.
    pub fn identity(&self) -> f64 {
        self.identical as f64 / (self.identical + self.mismatched).max(1) as f64
    }
}

impl Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { observed, unobserved, .. } = self;
        let identity = 100.0 * self.identity();
        write!(
            f,
            "{observed} residues observed, {unobserved} unobserved, {identity:.1}% identical"
        )?;
        match self.offset {
            Some(0) => write!(f, ", numbered alike")?,
            Some(offset) => write!(f, ", structure number = position {offset:+}")?,
            None => write!(f, ", numbered with no single offset")?,
        }
        if self.outside_query > 0 {
            write!(f, ", {} more in the structure left out", self.outside_query)?;
        }
        if self.c_alpha_only > 0 {
            write!(f, ", C-alpha used for {} missing C-beta atoms", self.c_alpha_only)?;
        }
        Ok(())
    }
}
