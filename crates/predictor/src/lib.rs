//! The Infobiotics contact predictor (Bacardit et al., Bioinformatics 28:2441, 2012): a profile
//! gives four predictions for each residue, those give 631 attributes for each pair, and an
//! ensemble of BioHEL rule sets votes on the pair.
//!
//! Where we differ from the paper:
//! - Secondary structure comes from rules of our own, unless the user brings PSIPRED's.
//! - The per-residue predictors are ensembles, and training sees their output out of fold.
//! - The central window lies at the midpoint of the pair, as the paper describes; its published
//!   table has it elsewhere.
//! - Pairs may be ranked by the log-odds of the rules that fired, and get a calibrated probability.

mod attributes;
mod calibration;
mod chain;
mod dataset;
mod model;
mod prediction;
mod residues;
mod table;
#[cfg(test)]
mod testing;
mod tracks;
mod training;

pub use attributes::PairAttribute;
pub use chain::{KnownChain, Query};
pub use dataset::{Dataset, Filters, Part, Sampling, Selection, Thinning};
pub use model::{Method, Model, Origin, Validation};
pub use prediction::{Contact, Prediction, Ranking, Verdicts};
pub use residues::{Property, ResiduePredictor, ResidueStates};
pub use table::write_table;
pub use training::{Settings, Training};
