//! Learning from a table and classifying another, with the stored model in between.

mod learner;

use std::path::Path;

use contactrules_io::{Observer, Result, StoredFormat};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::learner::{Learner, Rules};
use crate::biohel;
use crate::boosting::Scorecard;
use crate::{
    Attribute, CutPoints, Ensemble, Examples, Kind, Random, Resolution, Table, TrainingIndex,
};

const FORMAT: StoredFormat = StoredFormat { kind: "table model", version: 1 };
/// A small table gets as many cuts as fit in an index of this many bits, and a large one the fewest.
const INDEX_BITS: usize = 1 << 28;
const FEWEST_CUTS: usize = 31;
const MOST_CUTS: usize = 255;
const MAX_TAIL: f32 = 0.01;

/// Rules learnt from a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    rules: Rules,
    class_name: String,
    /// What stands in for a missing value of each attribute; none if the rules know it as unknown.
    fills: Vec<Option<f32>>,
    learner: Learner,
    seed: u64,
}

impl Classifier {
    /// Learns to predict the table's last column.
    pub fn learn(
        mut table: Table,
        learner: &Learner,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let classes = table.classes()?.to_vec();
        match learner {
            Learner::Biohel { settings, .. } => settings.check(classes.len())?,
            Learner::Boosted(settings) => settings.check()?,
        }
        let unlabelled = table.drop_unlabelled();
        if table.count() == 0 {
            return Err(table.error("no row has a class"));
        } else if unlabelled > 0 {
            observer.note(&format!("{unlabelled} rows have no class and are left out"));
        }
        let labels: Vec<u32> = table.labels().flatten().map(|class| class as u32).collect();
        let mut fills = table.typical_values();
        // A cut further out than a breakpoint parts off fewer rows than any rule should cover.
        let tail = match learner {
            Learner::Biohel { settings, .. } => {
                table.fill_with(&fills);
                settings.coverage_breakpoint.min(MAX_TAIL)
            }
            Learner::Boosted(_) => 0.0,
        };
        let (class, inputs) = table.attributes().split_last().expect("the class is a column");
        if inputs.is_empty() {
            return Err(table.error("the table has no column besides the class"));
        }

        let random = &mut Random::for_job(seed, "index", &[]);
        let resolution = Resolution {
            max_cuts: (INDEX_BITS / (labels.len() * inputs.len())).clamp(FEWEST_CUTS, MOST_CUTS),
            tail,
        };
        let cut_points = CutPoints::choose(inputs, &table, resolution, random);
        let class_name = class.name.clone();
        for (fill, scale) in fills.iter_mut().zip(cut_points.scales()) {
            fill.take_if(|_| scale.has_unknown);
        }
        if matches!(learner, Learner::Biohel { .. }) {
            table.rein_in_outliers(&cut_points, observer);
        }
        let index = TrainingIndex::new(&cut_points, &table, &labels, classes.len(), random);
        let rules = match learner {
            Learner::Biohel { settings, rule_sets } => {
                observer.begin("Rule sets", 0, *rule_sets as u64);
                let learn = |job| {
                    biohel::learn(&index, settings, &mut Random::for_job(seed, "rules", &[job]))
                };
                let jobs = (0..*rule_sets).into_par_iter().with_max_len(1);
                let rule_sets = jobs.map(learn).inspect(|_| observer.advance()).collect();
                Rules::Vote(Ensemble::new(cut_points, classes, rule_sets))
            }
            Learner::Boosted(settings) => {
                Rules::Sum(Scorecard::learn(&index, classes, settings, seed, observer))
            }
        };
        Ok(Self { rules, class_name, fills, learner: learner.clone(), seed })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Lines up a table's columns and values with the model's by name, and fills what is missing.
    pub fn conform(&self, table: Table, observer: &dyn Observer) -> Result<Table> {
        let mut wanted: Vec<Attribute> = self.rules.cut_points().attributes().cloned().collect();
        let classes = Kind::Nominal(self.rules.classes().to_vec());
        wanted.push(Attribute { name: self.class_name.clone(), kind: classes });
        let mut table = table.conform(wanted, observer)?;
        table.fill_with(&self.fills);
        Ok(table)
    }

    /// The class of each row of a table from [`Classifier::conform`]; none where no
    /// rule matches and there is no default.
    pub fn classify(&self, table: &Table) -> Vec<Option<usize>> {
        match &self.rules {
            Rules::Vote(ensemble) => {
                let tally = ensemble.tally(table);
                (0..table.count()).map(|row| tally.majority(row)).collect()
            }
            Rules::Sum(scorecard) => scorecard.classify(table).into_iter().map(Some).collect(),
        }
    }

    /// Writes the model atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Reads a model that [`Classifier::save`] wrote.
    pub fn load(path: &Path) -> Result<Self> {
        FORMAT.load(path)
    }
}

#[cfg(test)]
mod tests {
    use contactrules_io::{Notes, Silent};

    use super::*;
    use crate::boosting;
    use crate::testing::{random_table, table_from};

    fn one_set(rows: usize) -> Learner {
        Learner::Biohel { settings: biohel::Settings::for_table_of(rows), rule_sets: 1 }
    }

    fn colour_model() -> Classifier {
        let header =
            "@attribute size real\n@attribute colour {red,blue}\n@attribute ripe {no,yes}\n@data\n";
        let table =
            table_from(&(header.to_owned() + &"1,red,yes\n1,blue,no\n1,blue,no\n".repeat(20)));
        Classifier::learn(table, &one_set(60), 1, &Silent).unwrap()
    }

    #[test]
    fn columns_and_values_are_matched_by_name() {
        let (model, notes) = (colour_model(), Notes::default());
        let text = "@attribute colour {blue,green,red}\n@attribute size real\n@data\nred,1\nblue,1\ngreen,?";
        let table = model.conform(table_from(text), &notes).unwrap();
        assert_eq!(model.classify(&table), [Some(1), Some(0), Some(0)]);
        assert_eq!(
            notes.into_vec(),
            ["test.arff: 1 values of colour are new to the model and count as missing"]
        );

        let error =
            model.conform(table_from("@attribute size real\n@data\n1"), &Silent).unwrap_err();
        assert_eq!(error.to_string(), "test.arff: the model needs a column named colour");
    }

    #[test]
    fn a_missing_value_is_not_filled_from_the_true_class() {
        let model = colour_model();
        let text = "@attribute size real\n@attribute colour {red,blue}\n@attribute ripe {yes,odd}\n@data\n1,?,yes\n1,red,odd";
        let table = model.conform(table_from(text), &Silent).unwrap();
        assert_eq!(model.classify(&table), [Some(0), Some(1)]);
        assert_eq!(table.confusion(&model.classify(&table)).unwrap().accuracy(), Some(0.0));
    }

    #[test]
    fn one_far_value_does_not_hide_a_column() {
        let row = |x| format!("{x},{}\n", if (400..600).contains(&x) { "in" } else { "out" });
        let rows: String = (0..1000).chain([1_000_000_000]).map(row).collect();
        let table =
            table_from(&format!("@attribute x real\n@attribute c {{in,out}}\n@data\n{rows}"));
        let model = Classifier::learn(table.clone(), &one_set(1001), 1, &Silent).unwrap();
        assert!(table.confusion(&model.classify(&table)).unwrap().accuracy().unwrap() > 0.99);
    }

    #[test]
    fn a_last_column_of_text_is_refused_as_the_class() {
        let table = table_from(
            "@attribute x real\n@attribute k {a,b}\n@attribute class string\n@data\n1,a,cat",
        );
        assert!(
            table
                .classes()
                .unwrap_err()
                .cause()
                .starts_with("the last column, class, is the class")
        );
    }

    #[test]
    fn the_stored_model_is_the_same_for_any_threads() {
        let table = random_table(600, 0.05, 2, 1, |row| usize::from(row[0] + row[1] > 1.0));
        let mut settings = biohel::Settings::for_table_of(600);
        settings.search.population = 50;
        let boosted = boosting::Settings { rounds: 20, ..boosting::Settings::for_table_of(600) };
        for learner in [Learner::Biohel { settings, rule_sets: 4 }, Learner::Boosted(boosted)] {
            let learn = |threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| Classifier::learn(table.clone(), &learner, 9, &Silent).unwrap())
            };
            let folder = tempfile::tempdir().unwrap();
            learn(1).save(&folder.path().join("model")).unwrap();
            assert_eq!(Classifier::load(&folder.path().join("model")).unwrap(), learn(3));
        }
    }
}
