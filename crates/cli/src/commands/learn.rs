//! `learn`: BioHEL on any table.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;
use contactrules::rules::biohel::{DefaultClass, Settings};
use contactrules::rules::{Classifier, ConfusionMatrix, Examples, Table, arff};
use contactrules_io::TextReader;
use serde_json::json;

use crate::console::Console;
use crate::options::set;
use crate::output::{check_not_input, check_writable, write_json, write_output};

/// Learn rules from an ARFF table whose last column is the class
#[derive(clap::Args)]
pub struct Arguments {
    /// An ARFF file, or - for standard input
    table: PathBuf,

    /// The learner
    #[arg(long, value_enum, default_value_t)]
    learner: Learner,

    /// Also report the accuracy on this table
    #[arg(long, value_name = "TABLE")]
    test: Option<PathBuf>,

    /// Write the model to this file, for `classify`
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,

    /// Learn this many rule sets, which then vote
    #[arg(long, value_name = "N", default_value = "1")]
    rule_sets: NonZeroUsize,

    /// Write JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    biohel: BiohelOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Learner {
    #[default]
    Biohel,
}

#[derive(clap::Args)]
#[command(next_help_heading = "BioHEL")]
struct BiohelOptions {
    /// The share of the rows that a rule should cover [default: 0.005, more for a small table]
    #[arg(long, value_name = "SHARE")]
    breakpoint: Option<f32>,

    /// Each generation sees one of this many parts of the rows [default: by the table's size]
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Rules in the population [default: 500]
    #[arg(long, value_name = "N")]
    population: Option<usize>,

    /// Generations in each search [default: 50]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,

    /// Searches for each rule [default: 2]
    #[arg(long, value_name = "N")]
    repetitions: Option<usize>,

    /// What no rule predicts: major, minor, disabled or the name of a class [default: major]
    #[arg(long, value_name = "CLASS")]
    default_class: Option<String>,
}

impl BiohelOptions {
    fn settings(&self, table: &Table) -> anyhow::Result<Settings> {
        let mut settings = match self.breakpoint {
            Some(breakpoint) => Settings::with_breakpoint(breakpoint, table.count()),
            None => Settings::for_table_of(table.count()),
        };
        set(&mut settings.coverage_breakpoint, self.breakpoint);
        set(&mut settings.strata, self.strata);
        set(&mut settings.population, self.population);
        set(&mut settings.generations, self.generations);
        set(&mut settings.repetitions, self.repetitions);
        let classes = table.classes()?;
        settings.default_class = match self.default_class.as_deref() {
            None | Some("major") => DefaultClass::Major,
            Some("minor") => DefaultClass::Minor,
            Some("disabled") => DefaultClass::Disabled,
            Some(name) => {
                DefaultClass::Fixed((classes.iter().position(|class| class == name)).with_context(
                    || format!("{name} is not one of the classes: {}", classes.join(", ")),
                )?)
            }
        };
        Ok(settings)
    }
}

pub fn read_table(path: &Path, console: &Console) -> contactrules::Result<Table> {
    arff::read(TextReader::open(path)?, console)
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        let Learner::Biohel = self.learner;
        self.output.as_deref().map(check_writable).transpose()?;
        check_not_input(self.output.as_deref(), self.test.iter().chain([&self.table]))?;
        let table = read_table(&self.table, console)?;
        let test = self.test.as_deref().map(|path| read_table(path, console)).transpose()?;
        let (settings, seed) = (self.biohel.settings(&table)?, seed.unwrap_or(1));
        let classifier = Classifier::learn(table, &settings, self.rule_sets.get(), seed, console)?;
        console.finish();
        self.output.as_deref().map(|path| classifier.save(path)).transpose()?;

        let test = test.map(|test| classifier.conform(test, console)).transpose()?;
        let outcome = match &test {
            Some(test) => Some((test.classes()?, test.confusion(&classifier.classify(test))?)),
            None => None,
        };
        let ensemble = classifier.ensemble();
        let size = ensemble.size();
        write_output(None, |out| {
            if self.json {
                let test = outcome.map(|(classes, confusion)| {
                    json!({ "accuracy": confusion.accuracy(), "classes": classes, "confusion": confusion.counts })
                });
                return write_json(
                    out,
                    &json!({ "seed": seed, "settings": settings, "size": size, "test": test }),
                );
            }
            if size.rule_sets == 1 {
                writeln!(out, "{}", ensemble.describe(&ensemble.rule_sets()[0]))?;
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
