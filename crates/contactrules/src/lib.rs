//! Protein contact prediction by rules that a person can read.

pub use contactrules_protein as protein;
