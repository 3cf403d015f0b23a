//! A model of rules that were learnt elsewhere.

use std::path::Path;

use super::{Classifier, FORMAT, Rules};
use crate::{Ensemble, Subset, Table};

impl Classifier {
    /// `ensemble` must have been [read](crate::biohel::text::read) with `table`, which gives the
    /// class column's name and what stands in for a missing value.
    pub fn adopt(ensemble: Ensemble, table: &Table) -> Self {
        let (class, inputs) = table.attributes().split_last().expect("the class is a column");
        assert!(ensemble.cut_points().attributes().eq(inputs), "the rules are over this table");
        let (class_name, fills) =
            (class.name.clone(), Subset::new(table, |_| true).typical_values());
        Self { rules: Rules::Vote(ensemble), class_name, fills, learner: None, seed: 0 }
    }

    /// Whether a file says that it is such a model.
    pub fn is_at(path: &Path) -> bool {
        FORMAT.is_at(path)
    }
}
