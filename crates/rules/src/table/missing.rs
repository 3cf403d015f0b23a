//! Fills missing values with a mean or a mode, as BioHEL needs.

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

    /// Fills a training table from each row's own class, and returns each input column's overall
    /// value, which is all that may be used where the class is to be predicted.
    pub(crate) fn fill_by_class(&mut self, labels: &[u32], class_count: usize) -> Vec<f32> {
        let inputs = self.columns.len() - 1;
        let fill = |(column, attribute): (&mut Vec<f32>, &crate::Attribute)| {
            let overall = typical(&attribute.kind, column.iter().copied()).unwrap_or(0.0);
            if column.iter().fold(false, |any, value| any | value.is_nan()) {
                let mut by_class = vec![Vec::new(); class_count];
                column.iter().zip(labels).for_each(|(&v, &class)| by_class[class as usize].push(v));
                let fills: Vec<f32> = (by_class.into_iter())
                    .map(|values| typical(&attribute.kind, values.into_iter()).unwrap_or(overall))
                    .collect();
                for (value, &class) in column.iter_mut().zip(labels).filter(|(v, _)| v.is_nan()) {
                    *value = fills[class as usize];
                }
            }
            overall
        };
        self.columns[..inputs].iter_mut().zip(&self.attributes).map(fill).collect()
    }

    /// Fills each of the first columns with its own value.
    pub(crate) fn fill_with(&mut self, fills: &[f32]) {
        for (column, &fill) in self.columns.iter_mut().zip(fills) {
            column.iter_mut().for_each(|value| *value = if value.is_nan() { fill } else { *value });
        }
    }
}

/// The mean or the mode of the known values.
fn typical(kind: &Kind, values: impl Iterator<Item = f32>) -> Option<f32> {
    let known = values.filter(|value| !value.is_nan());
    match kind {
        Kind::Numeric => {
            let (sum, count) = known.fold((0.0, 0usize), |(s, n), v| (s + f64::from(v), n + 1));
            (count > 0).then(|| (sum / count as f64) as f32)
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
    fn training_rows_are_filled_from_their_class_or_else_from_all() {
        let mut table = table_from(
            "@attribute x real\n@attribute c {a,b}\n@attribute class {p,q,r}\n@data\n\
             1,a,p\n3,a,p\n?,?,p\n8,b,q\n?,?,q\n?,?,r\n9,b,?",
        );
        assert_eq!(table.drop_unlabelled(), 1);
        assert_eq!(table.fill_by_class(&[0, 0, 0, 1, 1, 2], 3), [4.0, 0.0]);
        assert_eq!(table.columns[0], [1.0, 3.0, 2.0, 8.0, 8.0, 4.0]);
        assert_eq!(table.columns[1], [0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
    }
}
