//! What homologues say about a protein: profiles from alignments, how deep an alignment really is,
//! coevolution, and database search.

pub mod coevolution;
mod float;
pub mod language;
mod level;
mod neff;
mod pair_map;
mod profile;
pub mod search;

pub use float::sigmoid;
pub use level::Level;
pub use neff::Neff;
pub use pair_map::PairMap;
pub use profile::{profile_from_alignment, profile_from_sequence};
