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
mod explanation;
mod model;
mod residues;
mod table;
mod tracks;
mod training;
mod verdicts;

pub use attributes::PairAttribute;
pub use model::{Model, Origin, Validation};
pub use residues::ResiduePredictor;
pub use training::{Settings, Training};
pub use verdicts::{Ranking, Verdicts};
