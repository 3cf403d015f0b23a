//! Proteins as files hold them: sequences, alignments, profiles, structures and contact maps,
//! with their formats, and the true labels that a structure gives.
//!
//! In memory a residue is an index into the query sequence, counted from 0. Files and messages
//! count from 1.

mod amino_acid;
mod secondary_structure;
mod sequence;

pub use amino_acid::AminoAcid;
pub use secondary_structure::SecondaryStructure;
pub use sequence::{MAX_RESIDUES, Sequence};
