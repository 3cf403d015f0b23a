//! Accuracy and the confusion matrix, for people and for scripts.

use std::io::{self, Write};

use contactrules::rules::{ConfusionMatrix, Table};
use serde::Serialize;

#[derive(Serialize)]
pub struct Score {
    /// None if no row has a class.
    pub accuracy: Option<f64>,
    rows: u64,
    classes: Vec<String>,
    /// By true class, then by predicted class, with a last column for no prediction.
    confusion: Vec<Vec<u64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fold_accuracies: Vec<f64>,
}

impl Score {
    pub fn of(table: &Table, predicted: &[Option<usize>]) -> contactrules::Result<Self> {
        Ok(Self::new(table.classes()?, table.confusion(predicted)?))
    }

    pub fn of_folds(classes: &[String], folds: &[ConfusionMatrix]) -> Self {
        let fold_accuracies = folds.iter().filter_map(ConfusionMatrix::accuracy).collect();
        Self { fold_accuracies, ..Self::new(classes, ConfusionMatrix::sum(folds)) }
    }

    fn new(classes: &[String], confusion: ConfusionMatrix) -> Self {
        Self {
            accuracy: confusion.accuracy(),
            rows: confusion.total(),
            classes: classes.to_vec(),
            confusion: confusion.counts,
            fold_accuracies: Vec::new(),
        }
    }

    pub fn write(&self, out: &mut dyn Write, title: &str) -> io::Result<()> {
        let Some(accuracy) = self.accuracy else {
            return writeln!(out, "{title}: unknown, since no row has a class");
        };
        write!(out, "{title}: {accuracy:.4} on {} rows", self.rows)?;
        let folds = || self.fold_accuracies.iter().copied();
        if let Some((worst, best)) = folds().reduce(f64::min).zip(folds().reduce(f64::max)) {
            write!(out, " ({} folds, from {worst:.4} to {best:.4})", folds().len())?;
        }
        writeln!(out, "\n\nRows are true classes, and columns predicted ones.")?;
        let unclassified = self.confusion.iter().any(|row| row[self.classes.len()] > 0);
        let columns: Vec<&str> =
            self.classes.iter().map(String::as_str).chain(unclassified.then_some("?")).collect();
        let digits = self.rows.to_string().len();
        let widths = || columns.iter().map(|name| name.chars().count().max(digits));
        let margin = widths().max().unwrap_or(0);
        write!(out, "{:margin$}", "")?;
        columns
            .iter()
            .zip(widths())
            .try_for_each(|(name, width)| write!(out, "  {name:>width$}"))?;
        for (class, row) in self.classes.iter().zip(&self.confusion) {
            write!(out, "\n{class:margin$}")?;
            row.iter()
                .zip(widths())
                .try_for_each(|(count, width)| write!(out, "  {count:>width$}"))?;
        }
        writeln!(out)
    }
}
