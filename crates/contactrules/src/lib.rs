//! Protein contact prediction by rules that a person can read.

pub mod targets;

pub use contactrules_evidence as evidence;
pub use contactrules_protein as protein;
