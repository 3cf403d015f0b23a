//! Boosted rules in stages, on coevolution and a language model.
//!
//! [`Evidence`] gives tracks along the chain and maps over its pairs. Two stages of rules predict
//! each residue's structure and burial. Contact stages follow: each adds the weights of its rules to
//! a pair's log-odds, and the later ones also see the map that the earlier ones made. So a pair's
//! score is the sum of every rule that fired for it.
//!
//! Every stage is learnt twice, from the two halves of the training chains. A training chain gets the
//! other half's rules, and a new one the mean of both.

mod evidence;
mod explanation;
mod model;
mod pairs;
mod profile_states;
mod residues;
mod rulebook;
mod settings;
mod signals;
mod stage;
mod table;
mod tracks;
mod training;
mod wording;

pub use evidence::Evidence;
pub use model::{Grounds, GroupResult, Model, Origin, Validation};
pub(crate) use profile_states::ProfileStates;
pub use settings::{RESOLUTION, Settings, learner};
pub use training::Training;
pub(crate) use wording::{Wording, shifted};
