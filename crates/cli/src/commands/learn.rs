//! `learn`: the rule learners on any table.

mod options;
pub mod reading;
pub mod score;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use contactrules::rules::{Classifier, Examples, Folds, Roles, Rules, Subset};
use serde_json::json;

use self::options::LearnerOptions;
use self::reading::{ColumnOptions, DialectOptions};
use self::score::Score;
use crate::console::Console;
use crate::output::{check_not_input, check_writable, write_json, write_output};

/// Learn rules that predict one column of a table
#[derive(clap::Args)]
pub struct Arguments {
    /// An ARFF, CSV, TSV or Parquet file, or - for standard input
    table: PathBuf,

    /// Also report the accuracy on this table
    #[arg(long, value_name = "TABLE")]
    test: Option<PathBuf>,

    /// Also report the accuracy in stratified cross-validation with this many folds
    #[arg(long, value_name = "N")]
    folds: Option<usize>,

    /// Write the model to this file, for `classify`
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// The most memory for the index of the rows, in MiB; less gives numbers fewer cut points
    #[arg(long, value_name = "MIB", default_value_t = Classifier::INDEX_MIB)]
    index_memory: usize,

    #[command(flatten)]
    learner: LearnerOptions,

    #[command(flatten)]
    columns: ColumnOptions,

    #[command(flatten)]
    dialect: DialectOptions,
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        self.output.as_deref().map(check_writable).transpose()?;
        let inputs = [Some(self.table.as_path()), self.test.as_deref(), self.learner.file()];
        check_not_input(self.output.as_deref(), inputs.iter().flatten())?;
        let piped = inputs.iter().flatten().filter(|&&path| path == Path::new("-"));
        ensure!(piped.count() <= 1, "only one input can be standard input");
        let configuration = self.learner.check(console)?;
        let seed = seed.or(configuration.as_ref().and_then(|own| own.seed)).unwrap_or(1);

        let table = self.dialect.read(&self.table, &self.columns.roles(), console)?;
        let like = Roles::Like(table.attributes().to_vec());
        let test = self.test.map(|path| self.dialect.read(&path, &like, console)).transpose()?;
        let (classes, rows) = (table.classes()?, Subset::new(&table, |_| true));
        let learner_for = |rows| self.learner.learner(configuration.as_ref(), rows, classes);
        let learner = learner_for(rows.count())?;

        let validate = |count: usize| {
            let folds = Folds::new(&table, count, seed)?;
            let learner = learner_for(rows.count() - rows.count() / count)?;
            let outcomes = folds.validate(&learner, self.index_memory, seed, console)?;
            anyhow::Ok(Score::of_folds(classes, &outcomes))
        };
        let validation = self.folds.map(validate).transpose()?;
        let row_count = rows.count();
        let classifier = Classifier::learn_from(rows, &learner, self.index_memory, seed, console)?;
        console.finish();
        self.output.as_deref().map(|path| classifier.save(path)).transpose()?;

        let test = test.map(|test| classifier.conform(test, console)).transpose()?;
        let test = test.map(|test| Score::of(&test, &classifier.classify(&test))).transpose()?;
        let (class, inputs) = table.attributes().split_last().expect("the class is a column");
        let size = classifier.rules().size();
        write_output(None, |out| {
            if self.json {
                let table =
                    json!({ "rows": row_count, "attributes": inputs.len(), "class": class.name });
                let report = json!({
                    "table": table, "seed": seed, "learner": learner, "size": size,
                    "cross_validation": validation, "test": test,
                });
                return write_json(out, &report);
            }
            write_rules(out, classifier.rules())?;
            writeln!(
                out,
                "Class: {}, from {} columns of {row_count} rows",
                class.name,
                inputs.len()
            )?;
            writeln!(out, "Rule sets: {} (seed {seed})", size.rule_sets)?;
            writeln!(
                out,
                "Rules: {:.1} a set, {:.1} conditions each",
                size.rules_per_set, size.conditions_per_rule
            )?;
            for (score, title) in
                [(validation, "Cross-validated accuracy"), (test, "Test accuracy")]
            {
                score
                    .map_or(Ok(()), |score| writeln!(out).and_then(|()| score.write(out, title)))?;
            }
            Ok(())
        })
    }
}

/// Several rule sets are too long to read.
fn write_rules(out: &mut dyn Write, rules: &Rules) -> io::Result<()> {
    match rules {
        Rules::Vote(ensemble) => match ensemble.rule_sets() {
            [only] => writeln!(out, "{}", ensemble.describe(only)),
            _ => Ok(()),
        },
        Rules::Sum(scorecard) => writeln!(out, "{}", scorecard.describe()),
    }
}
