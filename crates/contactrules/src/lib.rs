//! Protein contact prediction by rules that a person can read.

pub mod evaluation;
pub mod targets;

pub use contactrules_assess as assess;
pub use contactrules_evidence as evidence;
pub use contactrules_protein as protein;
