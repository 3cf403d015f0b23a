//! Some rows of a table as a learner sees them. Nothing is copied, so a fold of a table that fills
//! half the memory still fits.

use contactrules_io::Observer;

use super::Table;
use crate::cut_points::extremes;
use crate::{CutPoints, Examples, Kind};

/// How many times the span of its cuts a column's range may be.
const MAX_SPREAD: f32 = 20.0;

/// Rows of a [`Table`] that have a class.
#[derive(Debug, Clone)]
pub struct Subset<'a> {
    table: &'a Table,
    rows: Vec<u32>,
    labels: Vec<u32>,
    /// For each column but the class.
    changes: Vec<Change>,
}

/// What is done to a value on its way out.
#[derive(Debug, Clone, Copy, Default)]
struct Change {
    fill: Option<f32>,
    limits: Option<(f32, f32)>,
}

impl<'a> Subset<'a> {
    /// The rows that have a class and that `keep` accepts.
    pub fn new(table: &'a Table, keep: impl Fn(usize) -> bool) -> Self {
        let kept = table.labels().enumerate().filter(|&(row, _)| keep(row));
        let (rows, labels) =
            kept.filter_map(|(row, label)| Some((row as u32, label? as u32))).unzip();
        let changes = vec![Change::default(); table.columns.len().saturating_sub(1)];
        Self { table, rows, labels, changes }
    }

    /// The whole table.
    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// Each row's class.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The mean or the mode of each column but the class, over these rows alone.
    ///
    /// The original BioHEL fills each row from its own class, in test tables too. Rules then learn
    /// to read the class from the filled value, and fail on rows whose class is really unknown.
    pub fn typical_values(&self) -> Vec<Option<f32>> {
        let mut values = vec![0.0; self.count()];
        let of_column = |column: usize| {
            self.gather_all(column, &mut values);
            typical(&self.table.attributes[column].kind, &values).or(Some(0.0))
        };
        (0..self.changes.len()).map(of_column).collect()
    }

    /// From now on each column's missing values read as its fill, if it has one.
    pub fn fill_with(&mut self, fills: &[Option<f32>]) {
        self.changes.iter_mut().zip(fills).for_each(|(change, &fill)| change.fill = fill);
    }

    /// BioHEL draws its bounds over a column's whole range, so one value such as 99999 would hide
    /// all the others. Far values are moved in, but stay beyond every cut and match as before.
    pub(crate) fn rein_in_outliers(&mut self, cut_points: &CutPoints, observer: &dyn Observer) {
        for (column, scale) in cut_points.scales().iter().enumerate() {
            let &[first, .., last] = scale.cuts.as_slice() else { continue };
            let span = last - first;
            let mut values = vec![0.0; self.count()];
            self.gather_all(column, &mut values);
            let (low, high) = extremes(&values);
            if high - low > MAX_SPREAD * span {
                let (name, [low, high]) =
                    (&scale.attribute.name, [low, high].map(|own| scale.attribute.number(own)));
                observer.note(&format!(
                    "{name} runs from {low} to {high}; the search keeps to its bulk"
                ));
                self.changes[column].limits = Some((first - span, last + span));
            }
        }
    }

    fn is_whole(&self) -> bool {
        self.rows.len() == self.table.count()
    }

    fn change(&self, attribute: usize, values: &mut [f32]) {
        let Change { fill, limits } = self.changes[attribute];
        super::fill(values, fill);
        if let Some((low, high)) = limits {
            values.iter_mut().for_each(|value| *value = value.clamp(low, high));
        }
    }
}

impl Examples for Subset<'_> {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn gather_all(&self, attribute: usize, values: &mut [f32]) {
        if self.is_whole() {
            self.table.gather_all(attribute, values);
        } else {
            self.table.gather(attribute, &self.rows, values);
        }
        self.change(attribute, values);
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        if self.is_whole() {
            self.table.gather(attribute, examples, values);
        } else {
            for (value, &example) in values.iter_mut().zip(examples) {
                *value = self.table.value(attribute, self.rows[example as usize]);
            }
        }
        self.change(attribute, values);
    }
}

/// The mean or the mode of the known values.
fn typical(kind: &Kind, values: &[f32]) -> Option<f32> {
    match kind {
        Kind::Numeric => {
            // Eight sums, so that no addition waits for the one before.
            let mut sums = [0.0; 8];
            let (eights, rest) = values.as_chunks::<8>();
            let or_zero = |value: f32| f64::from(if value.is_nan() { 0.0 } else { value });
            for eight in eights {
                sums = std::array::from_fn(|lane| sums[lane] + or_zero(eight[lane]));
            }
            let sum: f64 = sums.into_iter().chain(rest.iter().copied().map(or_zero)).sum();
            let count = values.iter().map(|value| u32::from(!value.is_nan())).sum::<u32>();
            (count > 0).then(|| (sum / f64::from(count)) as f32)
        }
        Kind::Nominal(names) => {
            let counts = super::count_codes(values, names.len());
            let seen = (0..names.len()).rev().filter(|&value| counts[value] > 0);
            seen.max_by_key(|&value| counts[value]).map(|value| value as f32)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::table_from;

    #[test]
    fn gaps_are_filled_from_the_chosen_labelled_rows_whatever_their_class() {
        let table = table_from(
            "@attribute x real\n@attribute c {a,b}\n@attribute class {p,q,r}\n@data\n\
             500,b,p\n500,b,q\n1,a,p\n3,a,p\n?,?,p\n8,b,q\n?,?,q\n?,?,r\n9,b,?",
        );
        let mut subset = Subset::new(&table, |row| row >= 2);
        assert_eq!(subset.labels(), [0, 0, 0, 1, 1, 2]);
        subset.fill_with(&subset.typical_values());
        let column = |column| (0..6).map(|row| subset.value(column, row)).collect::<Vec<_>>();
        assert_eq!(column(0), [1.0, 3.0, 4.0, 8.0, 4.0, 4.0]);
        assert_eq!(column(1), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    }
}
