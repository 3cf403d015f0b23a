//! Rule learning on bit sets. Nothing here knows what the examples are.
//!
//! [`Examples`] give values, [`CutPoints`] turn them into rows of bits, and a rule is a few
//! tests on those rows. [`biohel`] learns a [`RuleSet`] from a [`TrainingIndex`], and an
//! [`Ensemble`] lets many rule sets vote. [`boosting`] learns rules whose weights add up, and [`spea`]
//! rules that trade coverage against accuracy.
//! A [`Classifier`] does all of this for a [`Table`] from a file, and [`Folds`] cross-validates it.
//!
//! ```
//! use contactrules_io::{Silent, TextReader};
//! use contactrules_rules::{Classifier, Learner, arff, biohel};
//!
//! let mut text = "@relation r\n@attribute x real\n@attribute size {small,big}\n@data\n".to_owned();
//! (0..100).for_each(|x| text += &format!("{x},{}\n", if x < 70 { "small" } else { "big" }));
//! let table = arff::read(TextReader::from_bytes("sizes.arff", text)?, &Silent)?;
//! let learner = Learner::Biohel { settings: biohel::Settings::for_table_of(100), rule_sets: 1 };
//! let classifier = Classifier::learn(&table, &learner, 7, &Silent)?;
//! let classes = classifier.classify(&classifier.conform(table, &Silent)?);
//! assert_eq!((classes[69], classes[70]), (Some(0), Some(1)));
//! # Ok::<(), contactrules_io::Error>(())
//! ```

pub mod biohel;
pub mod boosting;
mod classifier;
mod confusion;
mod cut_points;
mod describe;
mod ensemble;
mod examples;
mod folds;
mod index;
mod listing;
mod matcher;
pub mod mining;
mod random;
mod rule;
mod rule_set;
mod search;
pub mod spea;
mod table;
#[cfg(test)]
mod testing;

pub use classifier::{Classifier, Learner, Rules};
pub use confusion::ConfusionMatrix;
pub use cut_points::{CutPoints, Resolution};
pub use describe::{ByName, Voice};
pub use ensemble::{Ensemble, EnsembleSize, Tally};
pub use examples::{Attribute, Examples, Kind};
pub use folds::Folds;
pub use index::TrainingIndex;
pub use listing::{ListedRule, Listing, Verdict};
pub use matcher::Kernel;
pub use random::Random;
pub use rule::{Accepted, Condition};
pub use rule_set::{Rule, RuleSet};
pub use search::SearchSettings;
pub use table::{DecimalMark, Dialect, Roles, Subset, Table, arff};
