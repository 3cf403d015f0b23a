//! Contact predictors made of rules, and their training.
//!
//! [`infobiotics`] is the published vote of rule sets on a profile, and [`mecomap`] the published
//! single set. [`staged`] adds up boosted rules on coevolution and a language model. A [`Model`] is any.

mod calibration;
mod chain;
mod dataset;
mod dropping;
mod explanation;
mod glossary;
mod grounds;
pub mod infobiotics;
pub mod mecomap;
mod model;
mod parallel;
mod prediction;
mod propensity;
mod property;
mod qualities;
mod rulebook;
mod run;
pub mod staged;
mod table;
#[cfg(test)]
mod testing;

pub use chain::{KnownChain, Query};
pub use dataset::{Dataset, Filters, Part, Sampling, Selection, Thinning};
pub use explanation::{Clause, Detail, Explanation, FiredRule, Weaker};
pub use glossary::{Glossary, ProfileColumn, Term};
pub use grounds::Grounds;
pub use model::{Method, Model};
use parallel::in_turn;
pub use prediction::{Contact, Prediction, Scoring};
pub use property::{Property, ResidueStates, Truths};
pub use rulebook::{Rulebook, Subject};
pub use run::{Duty, Outcome, RunOptions, Shard, StepState};
pub use table::Rows;
