//! Proteins as files hold them: sequences, alignments, profiles, structures and contact maps,
//! with their formats, and the true labels that a structure gives.
//!
//! In memory a residue is an index into the query sequence, counted from 0. Files and messages
//! count from 1.

mod alignment;
mod amino_acid;
mod contacts;
mod labels;
mod neighbours;
mod profile;
mod residue_table;
mod secondary_structure;
mod sequence;
mod sequence_file;
mod structure;

pub use alignment::{
    Alignment, Interpretation, MAX_CELLS, MAX_ROWS, NamedSequence, Query, RowNames, Rows,
};
pub use amino_acid::AminoAcid;
pub use contacts::{
    CONTACT_DISTANCE, ContactList, ContactMap, RrHeader, RrMode, ScoredPair, write_rr,
};
pub use labels::ResidueLabels;
pub use profile::{ColumnFrequencies, Profile, blosum62};
pub use residue_table::ResidueTable;
pub use secondary_structure::SecondaryStructure;
pub use sequence::{MAX_RESIDUES, Sequence};
pub use sequence_file::SequenceFile;
pub use structure::{Agreement, Chain, ChainName, Native, ResidueNumber, Structure};
