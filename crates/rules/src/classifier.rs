//! Learning from a table and classifying another, with the stored model in between.

mod adopted;
mod learner;
mod resolution;

use std::path::Path;

use contactrules_io::{Observer, Result, StoredFormat};
use serde::{Deserialize, Serialize};

pub use self::learner::{Learner, Rules};
use crate::{
    Attribute, CutPoints, Examples, Kind, Random, Resolution, Subset, Table, TrainingIndex,
};

const FORMAT: StoredFormat = StoredFormat { kind: "table model", version: 1 };

/// Rules learnt from a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    rules: Rules,
    class_name: String,
    /// What stands in for a missing value of each attribute; none if the rules know it as unknown.
    fills: Vec<Option<f32>>,
    /// None for rules that were learnt elsewhere.
    learner: Option<Learner>,
    seed: u64,
}

impl Classifier {
    /// The memory that [`Classifier::learn`] allows the index of a table, in MiB.
    pub const INDEX_MIB: usize = 1024;

    /// Learns to predict the table's last column.
    pub fn learn(
        table: &Table,
        learner: &Learner,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Self> {
        Self::learn_from(Subset::new(table, |_| true), learner, Self::INDEX_MIB, seed, observer)
    }

    /// As [`Classifier::learn`], from some of the rows and with an index of at most `index_mib`.
    pub fn learn_from(
        mut rows: Subset,
        learner: &Learner,
        index_mib: usize,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let table = rows.table();
        let classes = table.classes()?.to_vec();
        learner.check(classes.len())?;
        let (class, inputs) = table.attributes().split_last().expect("the class is a column");
        if rows.count() == 0 {
            return Err(table.error("no row has a class"));
        } else if inputs.is_empty() {
            return Err(table.error("the table has no column besides the class"));
        } else if let [only] = classes.as_slice() {
            let name = &class.name;
            return Err(
                table.error(format!("{name} is always {only}; name the class with --class"))
            );
        }
        let mut fills = rows.typical_values();
        if learner.needs_tidy_values() {
            rows.fill_with(&fills);
        }
        let random = &mut Random::for_job(seed, "index", &[]);
        let max_cuts = resolution::max_cuts(table, rows.count(), index_mib, observer)?;
        let resolution = Resolution { max_cuts, tail: learner.tail() };
        let cut_points = CutPoints::choose(inputs, &rows, resolution, random);
        for (fill, scale) in fills.iter_mut().zip(cut_points.scales()) {
            fill.take_if(|_| scale.has_unknown);
        }
        if learner.needs_tidy_values() {
            rows.rein_in_outliers(&cut_points, observer);
        }
        let index = TrainingIndex::new(&cut_points, &rows, rows.labels(), classes.len(), random);
        let rules = learner.learn(&index, classes, seed, observer);
        Ok(Self {
            rules,
            class_name: class.name.clone(),
            fills,
            learner: Some(learner.clone()),
            seed,
        })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The columns that it was learnt from, the class last.
    pub fn attributes(&self) -> Vec<Attribute> {
        let kind = Kind::Nominal(self.rules.classes().to_vec());
        let class = Attribute::new(self.class_name.clone(), kind);
        self.rules.cut_points().attributes().cloned().chain([class]).collect()
    }

    /// Lines up a table's columns and values with the model's by name, and fills what is missing.
    pub fn conform(&self, table: Table, observer: &dyn Observer) -> Result<Table> {
        let mut table = table.conform(self.attributes(), observer)?;
        table.fill_with(&self.fills);
        Ok(table)
    }

    /// The class of each row of a table from [`Classifier::conform`]; none where no
    /// rule matches and there is no default.
    pub fn classify(&self, table: &Table) -> Vec<Option<usize>> {
        self.rules.classify(table)
    }

    /// By row and then by class, shares that add up to 1 and are greatest for the row's
    /// [class](Self::classify): probabilities from boosted rules, and else the shares of the vote.
    pub fn probabilities(&self, table: &Table) -> Vec<f64> {
        self.rules.probabilities(table)
    }

    /// As [`Classifier::classify`], for other rows of the table that it was learnt from.
    pub(crate) fn classify_subset(&self, mut rows: Subset) -> Vec<Option<usize>> {
        rows.fill_with(&self.fills);
        self.rules.classify(&rows)
    }

    /// Writes the model atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Reads a model that [`Classifier::save`] wrote.
    pub fn load(path: &Path) -> Result<Self> {
        FORMAT.load(path)
    }

    /// The bytes of its file.
    pub fn encode(&self) -> Result<Vec<u8>> {
        FORMAT.encode(self)
    }

    /// Reads those bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        FORMAT.decode(bytes)
    }
}

#[cfg(test)]
mod tests {
    use contactrules_io::{Notes, Silent, TextReader};

    use super::*;
    use crate::testing::{random_table, read_rules, table_from};
    use crate::{Dialect, Roles, biohel, boosting};

    fn one_set(rows: usize) -> Learner {
        Learner::Biohel { settings: biohel::Settings::for_table_of(rows), rule_sets: 1 }
    }

    fn colour_model() -> Classifier {
        let header =
            "@attribute size real\n@attribute colour {red,blue}\n@attribute ripe {no,yes}\n@data\n";
        let table =
            table_from(&(header.to_owned() + &"1,red,yes\n1,blue,no\n1,blue,no\n".repeat(20)));
        Classifier::learn(&table, &one_set(60), 1, &Silent).unwrap()
    }

    #[test]
    fn columns_and_values_are_matched_by_name() {
        let (model, notes) = (colour_model(), Notes::default());
        let text = "@attribute colour {blue,green,red}\n@attribute size real\n@data\nred,1\nblue,1\ngreen,?";
        let (reader, like) =
            (TextReader::from_bytes("test.arff", text).unwrap(), Roles::Like(model.attributes()));
        let table = Table::read_text(reader, &Dialect::default(), &like, &Silent).unwrap();
        let table = model.conform(table, &notes).unwrap();
        assert_eq!(model.classify(&table), [Some(1), Some(0), Some(0)]);
        assert_eq!(
            notes.into_vec(),
            ["test.arff: 1 values of colour are new to the model and count as missing"]
        );

        let error = model
            .conform(table_from("@attribute size real\n@attribute ripe {no}\n@data\n1,no"), &Silent)
            .unwrap_err();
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
        let model = Classifier::learn(&table, &one_set(1001), 1, &Silent).unwrap();
        assert!(table.confusion(&model.classify(&table)).unwrap().accuracy().unwrap() > 0.99);
    }

    #[test]
    fn large_close_numbers_stay_apart_in_rules_rule_text_and_other_tables() {
        let read = |rows: &str, roles: &Roles| {
            let reader = TextReader::from_bytes("t", format!("time,shift\n{rows}")).unwrap();
            Table::read_text(reader, &Dialect::default(), roles, &Silent).unwrap()
        };
        let row =
            |n| format!("{},{}\n", 1_700_000_000 + 2 * n, if n < 5 { "early" } else { "late" });
        let table = read(&(0..200).map(|n| row(n % 10)).collect::<String>(), &Roles::default());
        let model = Classifier::learn(&table, &one_set(200), 1, &Silent).unwrap();
        let Rules::Vote(ensemble) = model.rules() else { panic!() };
        assert!(ensemble.describe(&ensemble.rule_sets()[0]).contains(" 1700000009"));
        let text = biohel::text::write(&ensemble.listings()).unwrap();
        let reread = Classifier::adopt(read_rules(&text, Some(&table)).unwrap(), &table);
        for roles in [Roles::Like(model.attributes()), Roles::default()] {
            let other = model.conform(read(&(row(5) + &row(4)), &roles), &Silent).unwrap();
            assert_eq!(model.classify(&other), [Some(1), Some(0)]);
            assert_eq!(reread.classify(&other), [Some(1), Some(0)]);
        }
    }

    #[test]
    fn a_class_with_one_value_is_refused() {
        let table =
            table_from("@attribute k {a,b}\n@attribute state string\n@data\na,done\nb,done");
        let error = Classifier::learn(&table, &one_set(2), 1, &Silent).unwrap_err();
        assert_eq!(error.cause(), "state is always done; name the class with --class");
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
                pool.install(|| Classifier::learn(&table, &learner, 9, &Silent).unwrap())
            };
            let folder = tempfile::tempdir().unwrap();
            learn(1).save(&folder.path().join("model")).unwrap();
            assert_eq!(Classifier::load(&folder.path().join("model")).unwrap(), learn(3));
        }
    }
}
