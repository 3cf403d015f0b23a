//! What homologues say about a protein: profiles from alignments, how deep an alignment really is,
//! and database search.

mod neff;
mod profile;
pub mod search;

pub use neff::Neff;
pub use profile::{profile_from_alignment, profile_from_sequence};
