//! Fills missing values with a mean or a mode, as BioHEL needs.
//!
//! The original fills each row from its own class, in test tables too. Rules then learn to read the
//! class from the filled value, and fail on rows whose class is really unknown.

use super::Table;
use crate::Kind;

impl Table {
    /// Drops the rows that have no class, and says how many there were.
    pub(crate) fn drop_unlabelled(&mut self) -> usize {
        let labelled: Vec<bool> = self.labels().map(|label| label.is_some()).collect();
        let dropped = labelled.iter().filter(|&&labelled| !labelled).count();
        if dropped > 0 {
            for column in &mut self.columns {
                let mut keep = labelled.iter();
                column.retain(|_| keep.next() == Some(&true));
            }
        }
        dropped
    }

    /// The mean or the mode of each column but the class.
    pub(crate) fn typical_values(&self) -> Vec<Option<f32>> {
        let inputs = self.columns[..self.columns.len() - 1].iter().zip(&self.attributes);
        inputs.map(|(column, attribute)| typical(&attribute.kind, column).or(Some(0.0))).collect()
    }

    /// Fills each of the first columns with its own value, if it has one.
    pub(crate) fn fill_with(&mut self, fills: &[Option<f32>]) {
        for (column, &fill) in self.columns.iter_mut().zip(fills) {
            let Some(fill) = fill else { continue };
            column.iter_mut().for_each(|value| *value = if value.is_nan() { fill } else { *value });
        }
    }
}

/// The mean or the mode of the known values.
fn typical(kind: &Kind, values: &[f32]) -> Option<f32> {
    let known = values.iter().copied().filter(|value| !value.is_nan());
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
            let mut counts = vec![0usize; names.len()];
            known.for_each(|value| counts[value as usize] += 1);
            let seen = (0..names.len()).rev().filter(|&value| counts[value] > 0);
            seen.max_by_key(|&value| counts[value]).map(|value| value as f32)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::table_from;

    #[test]
    fn gaps_are_filled_from_all_labelled_rows_whatever_their_class() {
        let mut table = table_from(
            "@attribute x real\n@attribute c {a,b}\n@attribute class {p,q,r}\n@data\n\
             1,a,p\n3,a,p\n?,?,p\n8,b,q\n?,?,q\n?,?,r\n9,b,?",
        );
        assert_eq!(table.drop_unlabelled(), 1);
        table.fill_with(&table.typical_values());
        assert_eq!(table.columns[0], [1.0, 3.0, 4.0, 8.0, 4.0, 4.0]);
        assert_eq!(table.columns[1], [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    }
}
