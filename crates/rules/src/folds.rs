//! Stratified cross-validation.

use contactrules_io::{Observer, Result, Silent};
use rayon::prelude::*;

use crate::{Classifier, ConfusionMatrix, Examples, Learner, Random, Subset, Table};

/// Folds of a table with more cells than this are learnt one at a time, since each has an index.
const MAX_PARALLEL_CELLS: usize = 1 << 23;

/// A table's rows dealt into parts, whose sizes and counts of each class differ by at most one.
#[derive(Debug, Clone)]
pub struct Folds<'a> {
    table: &'a Table,
    count: usize,
    fold_of_row: Vec<u32>,
}

impl<'a> Folds<'a> {
    /// Deals the rows that have a class into `count` folds.
    pub fn new(table: &'a Table, count: usize, seed: u64) -> Result<Self> {
        let labelled =
            table.labels().zip(0..).filter_map(|(label, row)| Some((label? as u32, row)));
        let mut rows: Vec<(u32, u32)> = labelled.collect();
        if !(2..=rows.len()).contains(&count) {
            let most = rows.len();
            return Err(table.error(format!(
                "the number of folds must be from 2 to the number of rows with a class, {most}"
            )));
        }
        Random::for_job(seed, "folds", &[]).shuffle(&mut rows);
        rows.sort_by_key(|&(class, _)| class);
        let mut fold_of_row = vec![0; table.count()];
        for (&(_, row), fold) in rows.iter().zip((0..count as u32).cycle()) {
            fold_of_row[row as usize] = fold;
        }
        Ok(Self { table, count, fold_of_row })
    }

    /// The rows outside one fold, to learn from, and the rows inside it, to test on.
    pub fn split(&self, fold: usize) -> [Subset<'a>; 2] {
        let is_inside = |row: usize| self.fold_of_row[row] as usize == fold;
        [false, true].map(|inside| Subset::new(self.table, |row| is_inside(row) == inside))
    }

    /// For each fold, how a model that was learnt from the others classifies it. That model's fills
    /// and cut points come from the others too.
    pub fn validate(
        &self,
        learner: &Learner,
        index_mib: usize,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Vec<ConfusionMatrix>> {
        let class_count = self.table.classes()?.len();
        let validate = |fold| {
            let [training, test] = self.split(fold);
            let model = Classifier::learn_from(training, learner, index_mib, seed, &Silent)?;
            let truths: Vec<_> = test.labels().iter().map(|&class| Some(class as usize)).collect();
            let predicted = model.classify_subset(test);
            observer.advance();
            Ok(ConfusionMatrix::new(class_count, truths.into_iter().zip(predicted)))
        };
        observer.begin("Folds", 0, self.count as u64);
        if self.table.count() * self.table.attributes().len() > MAX_PARALLEL_CELLS {
            (0..self.count).map(validate).collect()
        } else {
            (0..self.count).into_par_iter().with_max_len(1).map(validate).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::biohel;
    use crate::testing::{random_table, tangled};

    #[test]
    fn folds_share_out_every_class_evenly_and_by_seed() {
        let table = random_table(503, 0.0, 3, 1, tangled);
        let folds = Folds::new(&table, 7, 1).unwrap();
        for class in 0..3 {
            let size = table.labels().filter(|&label| label == Some(class as usize)).count();
            for fold in 0..7 {
                let count = |part: Subset| part.labels().iter().filter(|&&c| c == class).count();
                let [outside, inside] = folds.split(fold).map(count);
                assert_eq!(outside + inside, size);
                assert!((size / 7..=size.div_ceil(7)).contains(&inside));
            }
        }
        assert_eq!(folds.fold_of_row, Folds::new(&table, 7, 1).unwrap().fold_of_row);
        assert_ne!(folds.fold_of_row, Folds::new(&table, 7, 2).unwrap().fold_of_row);
        assert!(Folds::new(&table, 1, 1).is_err() && Folds::new(&table, 504, 1).is_err());
    }

    #[test]
    fn noise_that_the_learner_memorises_is_not_predicted() {
        let coin = std::cell::RefCell::new(Random::for_job(1, "test", &[]));
        let table = random_table(400, 0.1, 2, 1, |_| coin.borrow_mut().below(2));
        let mut settings = biohel::Settings::for_table_of(400);
        (settings.coverage_breakpoint, settings.search.population) = (0.005, 100);
        let learner = Learner::Biohel { settings, rule_sets: 1 };
        let model = Classifier::learn(&table, &learner, 1, &Silent).unwrap();
        let fitted = model.classify(&model.conform(table.clone(), &Silent).unwrap());
        assert!(table.confusion(&fitted).unwrap().accuracy().unwrap() > 0.85);

        let outcomes =
            Folds::new(&table, 4, 1).unwrap().validate(&learner, 64, 1, &Silent).unwrap();
        let pooled = ConfusionMatrix::sum(&outcomes);
        assert_eq!(pooled.total(), 400);
        assert!(pooled.accuracy().unwrap() < 0.6);
    }
}
