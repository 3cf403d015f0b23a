//! Protein contact prediction by rules that a person can read.
//!
//! ```
//! use contactrules::{models, predictor::Method, protein::Sequence, targets::Target};
//!
//! let sequence = "MTYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVDGEWTYDDATKTFTVTE";
//! let target = Target::from_sequence("gb1".to_owned(), Sequence::from_letters(sequence));
//! let prediction = models::built_in(Method::Alignment)?.predict(&target.query(), None)?;
//! let best = prediction.contacts[0];
//! assert!(best.j - best.i >= 6 && best.probability > prediction.contacts[100].probability);
//! # Ok::<(), contactrules::Error>(())
//! ```

pub mod batch;
pub mod comparison;
pub mod dataset;
pub mod evaluation;
pub mod formats;
pub mod inspection;
pub mod models;
pub mod study;
pub mod targets;

pub use contactrules_assess as assess;
pub use contactrules_evidence as evidence;
pub use contactrules_io::{Error, Observer, Result, Silent};
pub use contactrules_predictor as predictor;
pub use contactrules_protein as protein;
pub use contactrules_report as report;
pub use contactrules_rules as rules;
