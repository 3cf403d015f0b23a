//! MECoMaP 2.0 (Márquez-Chamorro, Divina, Aguilar-Ruiz and Santiesteban-Toca, CIARP 2013): one set of
//! rules on the chemistry and predicted structure around two residues. A pair is a contact if any
//! rule matches.
//!
//! Where we differ from the paper:
//! - Secondary structure and accessibility come from rules of our own, unless the user brings
//!   PSIPRED's, and training sees them out of fold.
//! - The F-measure that builds the set weighs the sampled non-contacts back to their real number.
//! - Pairs are ranked, by their most accurate rule and then by how many match, and get a probability.

mod attributes;
mod model;
mod training;

pub use attributes::PairAttribute;
pub use model::{Model, Origin, Validation};
pub use training::{RESOLUTION, Settings, Training};
