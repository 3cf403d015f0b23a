//! A table in memory.

pub mod arff;
mod cells;
mod conform;
mod conventions;
mod delimited;
mod numbers;
mod origin;
#[cfg(feature = "parquet")]
mod parquet;
mod read;
mod roles;
mod subset;
mod vocabulary;

use contactrules_io::{Error, Result};
use rayon::prelude::*;

pub use self::delimited::Dialect;
pub use self::numbers::DecimalMark;
pub use self::roles::Roles;
pub use self::subset::Subset;
use crate::{Attribute, ConfusionMatrix, Examples, Kind};

/// Columns of values, with NaN where one is missing. The last column is the class.
#[derive(Debug, Clone)]
pub struct Table {
    /// What errors call the table.
    name: String,
    attributes: Vec<Attribute>,
    columns: Vec<Vec<f32>>,
}

impl Table {
    /// Joins columns of equal length, one for each of `attributes`.
    pub fn new(
        name: impl Into<String>,
        attributes: Vec<Attribute>,
        columns: Vec<Vec<f32>>,
    ) -> Self {
        assert_eq!(attributes.len(), columns.len(), "each attribute has one column");
        assert!(columns.iter().all(|column| column.len() == columns[0].len()), "columns are equal");
        Self { name: name.into(), attributes, columns }
    }

    /// From `value(row, column)`, which is NaN where one is missing and a place in the list for a
    /// nominal one. Each numeric column chooses its origin, unless `has_origins`.
    pub fn from_numbers(
        name: &str,
        mut attributes: Vec<Attribute>,
        has_origins: bool,
        rows: usize,
        value: impl Fn(usize, usize) -> f64 + Sync,
    ) -> Result<Self> {
        let column = |(place, attribute): (usize, &mut Attribute)| {
            let is_settled = has_origins || attribute.kind != Kind::Numeric;
            let mut held = origin::Numbers::new(is_settled.then_some(attribute.origin), 0);
            for number in (0..rows).map(|row| value(row, place)) {
                let fault =
                    || Error::new(numbers::too_large(&attribute.name, number)).in_file(name);
                held.extend([numbers::in_range(number).ok_or_else(fault)?]);
            }
            let origin::Held { values, origin, .. } = held.finish();
            attribute.origin = origin;
            Ok(values)
        };
        let columns = attributes.par_iter_mut().enumerate().map(column).collect::<Result<_>>()?;
        Ok(Self::new(name, attributes, columns))
    }

    /// The columns' names and kinds, the class last.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The names of the classes, or an error if the last column is not nominal.
    pub fn classes(&self) -> Result<&[String]> {
        match self.attributes.last() {
            Some(Attribute { kind: Kind::Nominal(classes), .. }) => Ok(classes),
            Some(Attribute { name, .. }) => Err(self.error(format!(
                "the last column, {name}, is the class and must list its values, as in {{yes,no}}"
            ))),
            None => Err(self.error("the table has no columns")),
        }
    }

    /// Each row's class, where it is known.
    pub fn labels(&self) -> impl Iterator<Item = Option<usize>> {
        let classes = self.columns.last().into_iter().flatten();
        classes.map(|&class| (!class.is_nan()).then_some(class as usize))
    }

    /// Sets a predicted class for each row against its own.
    pub fn confusion(&self, predicted: &[Option<usize>]) -> Result<ConfusionMatrix> {
        Ok(ConfusionMatrix::new(
            self.classes()?.len(),
            self.labels().zip(predicted.iter().copied()),
        ))
    }

    /// Fills each of the first columns with its own value, if it has one.
    pub(crate) fn fill_with(&mut self, fills: &[Option<f32>]) {
        self.columns.iter_mut().zip(fills).for_each(|(column, &with)| fill(column, with));
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).in_file(&self.name)
    }
}

fn fill(values: &mut [f32], with: Option<f32>) {
    let Some(with) = with else { return };
    values.iter_mut().for_each(|value| *value = if value.is_nan() { with } else { *value });
}

/// How often each of a nominal column's `value_count` values occurs.
fn count_codes(column: &[f32], value_count: usize) -> Vec<usize> {
    let mut counts = vec![0; value_count];
    column.iter().filter(|code| !code.is_nan()).for_each(|&code| counts[code as usize] += 1);
    counts
}

impl Examples for Table {
    fn count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    fn gather_all(&self, attribute: usize, values: &mut [f32]) {
        values.copy_from_slice(&self.columns[attribute]);
    }

    fn value(&self, attribute: usize, example: u32) -> f32 {
        self.columns[attribute][example as usize]
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        let column = &self.columns[attribute];
        for (value, &example) in values.iter_mut().zip(examples) {
            *value = column[example as usize];
        }
    }
}
