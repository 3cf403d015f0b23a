//! From the examples of the two halves to a stage.

use contactrules_io::{Error, Observer, Result};
use contactrules_rules::boosting::WeightedRules;
use contactrules_rules::{Attribute, CutPoints, Examples, Random, Table, TrainingIndex};
use rayon::prelude::*;

use crate::staged::settings::{RESOLUTION, learner};
use crate::staged::stage::{Named, Stage};

/// What one list of rules should give for each example.
pub struct Goal {
    pub labels: Vec<u32>,
    /// What the earlier stages gave.
    pub log_odds: Vec<f32>,
}

/// The examples of one half.
pub struct Lesson {
    pub table: Table,
    pub goals: Vec<Goal>,
}

/// A table whose rows come in parts of the given sizes. `fill(part, columns)` writes one part's.
pub fn table(
    attributes: Vec<Attribute>,
    sizes: &[usize],
    fill: impl Fn(usize, Vec<&mut [f32]>) + Sync,
) -> Table {
    let mut columns: Vec<_> = attributes.iter().map(|_| vec![0.0; sizes.iter().sum()]).collect();
    let mut rests: Vec<&mut [f32]> = columns.iter_mut().map(Vec::as_mut_slice).collect();
    let mut take =
        |size| rests.iter_mut().filter_map(|rest| rest.split_off_mut(..size)).collect::<Vec<_>>();
    let parts: Vec<_> = sizes.iter().map(|&size| take(size)).collect();
    parts.into_iter().enumerate().par_bridge().for_each(|(part, columns)| fill(part, columns));
    Table::new("examples", attributes, columns)
}

pub fn learn(
    attributes: &[impl Named],
    lessons: [Lesson; 2],
    rounds: usize,
    name: &str,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Stage> {
    if lessons.iter().any(|lesson| lesson.table.count() == 0) {
        return Err(Error::new("half of the chains give nothing to learn from: there are too few"));
    }
    let both = Both(lessons.each_ref().map(|lesson| &lesson.table));
    let cut_points = CutPoints::choose(
        both.0[0].attributes(),
        &both,
        RESOLUTION,
        &mut Random::for_job(seed, name, &[]),
    );
    let cut_points = cut_points.expecting_unknown(|at| attributes[at].may_be_unknown());
    let learn_half = |half: usize| {
        let Lesson { table, goals } = &lessons[half];
        let settings = learner(table.count(), rounds);
        let learn_goal = |(number, goal): (usize, &Goal)| {
            let random = &mut Random::for_job(seed, name, &[half, number]);
            let index = TrainingIndex::new(&cut_points, table, &goal.labels, 2, random);
            WeightedRules::learn(&index, 1, Some(&goal.log_odds), &settings, random, observer)
        };
        goals.iter().enumerate().map(learn_goal).collect()
    };
    let halves = rayon::join(|| learn_half(0), || learn_half(1)).into();
    Ok(Stage { cut_points, halves })
}

/// One table after the other.
struct Both<'a>([&'a Table; 2]);

impl Examples for Both<'_> {
    fn count(&self) -> usize {
        self.0[0].count() + self.0[1].count()
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        for (value, &example) in values.iter_mut().zip(examples) {
            let later = example.checked_sub(self.0[0].count() as u32);
            *value =
                self.0[usize::from(later.is_some())].value(attribute, later.unwrap_or(example));
        }
    }

    fn gather_all(&self, attribute: usize, values: &mut [f32]) {
        let (first, second) = values.split_at_mut(self.0[0].count());
        self.0[0].gather_all(attribute, first);
        self.0[1].gather_all(attribute, second);
    }
}
