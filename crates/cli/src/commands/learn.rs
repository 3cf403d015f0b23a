//! `learn`: the rule learners on any table.

mod options;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use contactrules::rules::{Classifier, ConfusionMatrix, Rules, Table, arff};
use contactrules_io::TextReader;
use serde_json::json;

use self::options::LearnerOptions;
use crate::console::Console;
use crate::output::{check_not_input, check_writable, write_json, write_output};

/// Learn rules from an ARFF table whose last column is the class
#[derive(clap::Args)]
pub struct Arguments {
    /// An ARFF file, or - for standard input
    table: PathBuf,

    /// Also report the accuracy on this table
    #[arg(long, value_name = "TABLE")]
    test: Option<PathBuf>,

    /// Write the model to this file, for `classify`
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,

    /// Write JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    learner: LearnerOptions,
}

pub fn read_table(path: &Path, console: &Console) -> contactrules::Result<Table> {
    arff::read(TextReader::open(path)?, console)
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        self.output.as_deref().map(check_writable).transpose()?;
        check_not_input(self.output.as_deref(), self.test.iter().chain([&self.table]))?;
        let table = read_table(&self.table, console)?;
        let test = self.test.as_deref().map(|path| read_table(path, console)).transpose()?;
        let (learner, seed) = (self.learner.learner(&table)?, seed.unwrap_or(1));
        let classifier = Classifier::learn(table, &learner, seed, console)?;
        console.finish();
        self.output.as_deref().map(|path| classifier.save(path)).transpose()?;

        let test = test.map(|test| classifier.conform(test, console)).transpose()?;
        let outcome = match &test {
            Some(test) => Some((test.classes()?, test.confusion(&classifier.classify(test))?)),
            None => None,
        };
        let size = classifier.rules().size();
        write_output(None, |out| {
            if self.json {
                let test = outcome.map(|(classes, confusion)| {
                    json!({ "accuracy": confusion.accuracy(), "classes": classes, "confusion": confusion.counts })
                });
                return write_json(
                    out,
                    &json!({ "seed": seed, "learner": learner, "size": size, "test": test }),
                );
            }
            match classifier.rules() {
                Rules::Vote(ensemble) if size.rule_sets == 1 => {
                    writeln!(out, "{}", ensemble.describe(&ensemble.rule_sets()[0]))?
                }
                Rules::Vote(_) => {}
                Rules::Sum(scorecard) => writeln!(out, "{}", scorecard.describe())?,
            }
            writeln!(out, "Rule sets: {} (seed {seed})", size.rule_sets)?;
            writeln!(
                out,
                "Rules: {:.1} a set, {:.1} conditions each",
                size.rules_per_set, size.conditions_per_rule
            )?;
            outcome.map_or(Ok(()), |(classes, confusion)| write_confusion(out, classes, &confusion))
        })
    }
}

fn write_confusion(
    out: &mut dyn Write,
    classes: &[String],
    confusion: &ConfusionMatrix,
) -> io::Result<()> {
    let Some(accuracy) = confusion.accuracy() else {
        return writeln!(out, "No row of the test table has a class.");
    };
    writeln!(out, "Test accuracy: {accuracy:.4} on {} rows", confusion.total())?;
    writeln!(out, "\nRows are true classes, and columns predicted ones.")?;
    let unclassified = confusion.counts.iter().any(|row| row[classes.len()] > 0);
    let columns: Vec<&str> =
        classes.iter().map(String::as_str).chain(unclassified.then_some("?")).collect();
    let digits = confusion.total().to_string().len();
    let widths = || columns.iter().map(|name| name.chars().count().max(digits));
    let margin = widths().max().unwrap_or(0);
    write!(out, "{:margin$}", "")?;
    columns.iter().zip(widths()).try_for_each(|(name, width)| write!(out, "  {name:>width$}"))?;
    for (class, row) in classes.iter().zip(&confusion.counts) {
        write!(out, "\n{class:margin$}")?;
        row.iter().zip(widths()).try_for_each(|(count, width)| write!(out, "  {count:>width$}"))?;
    }
    writeln!(out)
}
