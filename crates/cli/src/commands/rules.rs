//! `rules`: print, convert or mine any model's rules.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use contactrules::inspection::{Findings, RuleSource, Section, rules_as_json};
use contactrules::predictor::{Rulebook, Subject};
use contactrules::rules::{ByName, Classifier, Table, Voice, biohel};
use contactrules_io::{Observer, write_atomically};

use super::learn::reading::{ColumnOptions, DialectOptions};
use crate::console::Console;
use crate::output::{check_not_input, check_writable, write_json, write_output};

/// Print a model's rules, or rank its attributes and their pairs
///
/// BioHEL's rule text is read too, from a rule file or from the log of a run.
#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in model, a file that `train` or `learn` wrote, or files of rule text (- for standard input)
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,

    /// Take only this rule set or stage, counted from 1
    #[arg(long, value_name = "N")]
    set: Option<NonZeroUsize>,

    /// Take a contact model's per-residue rules in place of its contact rules
    #[arg(long)]
    residues: bool,

    /// How to write the rules
    #[arg(long, value_enum, default_value_t, conflicts_with_all = ["mine", "json"])]
    format: Format,

    /// The table that rule text was learnt from, for its columns, values and classes
    #[arg(long, value_name = "TABLE", required_if_eq("format", "model"))]
    table: Option<PathBuf>,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", required_if_eq("format", "model"))]
    output: Option<PathBuf>,

    /// Count the rules' sizes, attributes, information sources, profile columns and pairs
    #[arg(long, help_heading = "Mining")]
    mine: bool,

    /// Attributes and pairs to show in the text and the plots; CSV and JSON have all
    #[arg(
        long,
        value_name = "N",
        default_value = "20",
        requires = "mine",
        help_heading = "Mining"
    )]
    top: NonZeroUsize,

    /// Also write each table as CSV into this folder
    #[arg(long, value_name = "FOLDER", requires = "mine", help_heading = "Mining")]
    csv: Option<PathBuf>,

    /// Also draw each table as SVG into this folder
    #[arg(long, value_name = "FOLDER", requires = "mine", help_heading = "Mining")]
    plots: Option<PathBuf>,

    #[command(flatten)]
    columns: ColumnOptions,

    #[command(flatten)]
    dialect: DialectOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    /// With the attributes' meanings, where they are known
    #[default]
    Words,
    /// A rule a line, with the attributes' names
    Names,
    /// BioHEL's rule text
    Biohel,
    /// From rule text, a model for `classify`
    Model,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let output = self.output.as_deref();
        self.check_not_input(output)?;
        let roles = self.columns.clone().roles();
        let table = self
            .table
            .as_deref()
            .map(|path| self.dialect.read(path, &roles, console))
            .transpose()?;
        let source = RuleSource::open(&self.models, table.as_ref(), console)?;
        if let (Format::Model, Some(path), Some(table)) = (self.format, output, &table) {
            return self.save_model(source, table, path);
        }

        let mut rulebook =
            source.rulebook(if self.residues { Subject::Residues } else { Subject::Contacts })?;
        let sets = rulebook.listings.len();
        if let Some(set) = self.set {
            ensure!(set.get() <= sets, "there is no set {set}; the last is {sets}");
            rulebook.listings = vec![rulebook.listings.swap_remove(set.get() - 1)];
        }
        if self.mine {
            self.mine(&Findings::of(&rulebook))
        } else if self.json {
            write_output(output, |out| write_json(out, &rules_as_json(&rulebook)))
        } else if self.format == Format::Biohel {
            let text = biohel::text::write(&rulebook.listings)?;
            write_output(output, |out| out.write_all(text.as_bytes()))
        } else {
            let is_flood =
                rulebook.listings.len() > 1 && output.is_none() && io::stdout().is_terminal();
            if is_flood {
                rulebook.listings.truncate(1);
            }
            write_output(output, |out| self.print(out, &rulebook))?;
            if is_flood {
                console.note(&format!("this is the first of {sets} sets; --set N shows another, and a pipe or -o gets all"));
            }
            Ok(())
        }
    }

    fn check_not_input(&self, output: Option<&Path>) -> contactrules::Result<()> {
        check_not_input(output, self.models.iter().chain(&self.table))
    }

    fn save_model(&self, source: RuleSource, table: &Table, path: &Path) -> anyhow::Result<()> {
        let (RuleSource::Text(ensemble), None, false) = (source, self.set, self.residues) else {
            bail!("--format model takes the whole of some rule text, with no --set or --residues");
        };
        check_writable(path)?;
        Ok(Classifier::adopt(ensemble, table).save(path)?)
    }

    fn print(&self, out: &mut dyn Write, rulebook: &Rulebook) -> io::Result<()> {
        let voice: &dyn Voice =
            if self.format == Format::Names { &ByName } else { &rulebook.glossary };
        for (number, listing) in rulebook.listings.iter().enumerate() {
            let gap = if number == 0 { "" } else { "\n" };
            write!(out, "{gap}# {}\n{}", listing.title, listing.describe(voice))?;
        }
        Ok(())
    }

    fn mine(&self, findings: &Findings) -> anyhow::Result<()> {
        if let Some(folder) = &self.csv {
            for Section { name, sheet, .. } in findings.sections(usize::MAX) {
                write_atomically(&self.file_in(folder, name, "csv")?, |out| sheet.write_csv(out))?;
            }
        }
        if let Some(folder) = &self.plots {
            for (name, svg) in findings.plots(self.top.get()) {
                write_atomically(&self.file_in(folder, name, "svg")?, |out| {
                    out.write_all(svg.as_bytes())
                })?;
            }
        }
        write_output(self.output.as_deref(), |out| {
            if self.json {
                return write_json(out, findings);
            }
            for (number, Section { title, sheet, .. }) in
                findings.sections(self.top.get()).iter().enumerate()
            {
                writeln!(out, "{}{title}", if number == 0 { "" } else { "\n" })?;
                sheet.write_text(out)?;
            }
            Ok(())
        })
    }

    fn file_in(&self, folder: &Path, name: &str, suffix: &str) -> anyhow::Result<PathBuf> {
        contactrules_io::make_folder(folder)?;
        let path = folder.join(name).with_extension(suffix);
        self.check_not_input(Some(&path))?;
        Ok(path)
    }
}
