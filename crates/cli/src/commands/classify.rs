//! `classify`: a model from `learn` on another table.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use contactrules::rules::{Classifier, Roles};
use contactrules_io::Observer;
use serde::Serialize;

use super::learn::reading::DialectOptions;
use super::learn::score::Score;
use crate::console::Console;
use crate::output::{check_not_input, write_json, write_output};

/// Predict the class of each row of a table, one a line, with a model from `learn`
///
/// Columns are matched by name. If the class column is there, the accuracy and the confusion matrix
/// are reported too. A row that no rule matches and that has no default gets a question mark.
#[derive(clap::Args)]
pub struct Arguments {
    /// A model that `learn -o` wrote
    model: PathBuf,

    /// An ARFF, CSV, TSV or Parquet file, or - for standard input
    table: PathBuf,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Write to this file, as CSV if it ends in .csv [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    dialect: DialectOptions,
}

#[derive(Serialize)]
struct Report<'a> {
    predictions: Vec<Option<&'a str>>,
    #[serde(flatten)]
    score: &'a Score,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), [&self.model, &self.table])?;
        let classifier = Classifier::load(&self.model)?;
        let table =
            self.dialect.read(&self.table, &Roles::Like(classifier.attributes()), console)?;
        let table = classifier.conform(table, console)?;
        let predicted = classifier.classify(&table);
        let (score, classes) = (Score::of(&table, &predicted)?, table.classes()?);
        let name = |class: Option<usize>| class.map(|class| classes[class].as_str());
        let mut names = predicted.into_iter().map(name);

        let file = self.output.as_deref().filter(|&path| path != Path::new("-"));
        write_output(file, |out| {
            if self.json {
                write_json(out, &Report { predictions: names.collect(), score: &score })
            } else if file
                .and_then(Path::extension)
                .is_some_and(|own| own.eq_ignore_ascii_case("csv"))
            {
                write_csv(out, names.zip(table.labels().map(name)))
            } else {
                names.try_for_each(|name| {
                    writeln!(out, "{}", name.unwrap_or("?").replace(['\n', '\r'], " "))
                })
            }
        })?;
        if score.accuracy.is_some() && file.is_some() {
            write_output(None, |out| score.write(out, "Accuracy"))?;
        } else if score.accuracy.is_some() && !self.json {
            let mut text = Vec::new();
            score.write(&mut text, "accuracy")?;
            console.note(String::from_utf8_lossy(&text).trim_end());
        }
        Ok(())
    }
}

fn write_csv<'a>(
    out: &mut dyn Write,
    rows: impl Iterator<Item = (Option<&'a str>, Option<&'a str>)>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(["row", "predicted", "actual"])?;
    for ((predicted, actual), row) in rows.zip(1u64..) {
        let cells = [row.to_string().into(), as_text(predicted), as_text(actual)];
        writer.write_record(cells.iter().map(|cell| cell.as_bytes()))?;
    }
    writer.flush()
}

/// A spreadsheet would run a class such as `=A1` as a formula.
fn as_text(class: Option<&str>) -> Cow<'_, str> {
    let class = class.unwrap_or_default();
    let is_formula = class.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !class.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{class}").into() } else { class.into() }
}
