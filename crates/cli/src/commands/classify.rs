//! `classify`: a model from `learn` on another table.

use std::path::PathBuf;

use contactrules::rules::Classifier;
use contactrules_io::Observer;
use serde_json::json;

use super::learn::read_table;
use crate::console::Console;
use crate::output::{check_not_input, write_json, write_output};

/// Predict the class of each row of an ARFF table, one a line, with a model from `learn`
///
/// Columns are matched by name, and the class column may be absent. A row that no rule matches and
/// that has no default gets a question mark.
#[derive(clap::Args)]
pub struct Arguments {
    /// A model that `learn -o` wrote
    model: PathBuf,

    /// An ARFF file, or - for standard input
    table: PathBuf,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), [&self.model, &self.table])?;
        let classifier = Classifier::load(&self.model)?;
        let table = classifier.conform(read_table(&self.table, console)?, console)?;
        let predicted = classifier.classify(&table);
        let confusion = table.confusion(&predicted)?;
        if let Some(accuracy) = confusion.accuracy() {
            console.note(&format!(
                "accuracy {accuracy:.4} on the {} rows with a class",
                confusion.total()
            ));
        }
        let classes = table.classes()?;
        let mut names = predicted.iter().map(|class| class.map(|class| classes[class].as_str()));
        write_output(self.output.as_deref(), |out| {
            if self.json {
                let names: Vec<_> = names.collect();
                return write_json(
                    out,
                    &json!({ "predictions": names, "accuracy": confusion.accuracy() }),
                );
            }
            names.try_for_each(|name| {
                writeln!(out, "{}", name.unwrap_or("?").replace(['\n', '\r'], " "))
            })
        })
    }
}
