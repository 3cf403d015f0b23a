//! `predict`: ranked contacts for one target or a batch.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contactrules::batch::Inputs;
use contactrules::formats::{Answer, Format};
use contactrules::targets::Target;
use contactrules_io::{Observer, write_atomically};

use crate::console::Console;
use crate::options::TargetOptions;
use crate::output::{check_not_input, write_output};

/// Rank the pairs of residues by how likely they are to touch
///
/// Files that share a stem, such as 1abc.a3m and 1abc.ss2, describe one target. A terminal gets a
/// summary and the best pairs; a file or a pipe gets every pair at separation 6 or more.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    targets: TargetOptions,

    /// Write to this file or, for several targets, this folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// [default: by the suffix of -o, else rr, or table on a terminal]
    #[arg(long, value_name = "F", value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,

    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// List only the best N pairs [default: 500000, or 20 in a table]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// List only the pairs that the model calls contacts: those with a majority of the votes, with
    /// any of MECoMaP's rules, or else with a probability of a half
    #[arg(long)]
    called: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| {
        Format::ALL
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(&name))
            .ok_or("no such format")
    })
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), self.targets.files())?;
        let inputs = self.targets.find(console)?;
        let models = self.targets.models(&inputs, console)?;
        let database = self.targets.database(&models, console)?;
        let predict = |mut target: Target, search_threads| -> contactrules::Result<Answer> {
            target.check_residues(console)?;
            if let Some(database) = &database {
                target.search(database, search_threads, console)?;
            }
            let answer = models.choose(&target, console)?.answer(&target)?;
            if self.called { answer.called() } else { Ok(answer) }
        };
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let on_terminal = output.is_none() && io::stdout().is_terminal();
        let by_suffix = output.filter(|path| !is_folder(path)).and_then(format_of_suffix);
        let usual = by_suffix.unwrap_or(if on_terminal { Format::Table } else { Format::Rr });
        let format = self.format.unwrap_or(if self.json { Format::Json } else { usual });
        let top = self.top.unwrap_or(format.usual_top());
        let file_in = |folder: &Path, answer: &Answer| {
            folder.join(format!("{}.{}", answer.target, format.suffix()))
        };

        match inputs {
            Inputs::One(target) => {
                let answer = predict(target, rayon::current_num_threads())?;
                let in_folder = output
                    .filter(|path| {
                        is_folder(path) || self.targets.has_folder() && by_suffix.is_none()
                    })
                    .map(make_folder)
                    .transpose()?;
                let path = in_folder.map(|folder| file_in(folder, &answer));
                write_output(path.as_deref().or(output), |out| answer.write(out, format, top))?;
                if !(on_terminal && format == Format::Table) {
                    answer.summary().iter().for_each(|line| console.note(line));
                }
            }
            Inputs::Many(batch) => {
                ensure!(
                    by_suffix.is_none(),
                    "the inputs are several targets, so -o must name a folder; files of one target share a stem"
                );
                let folder = make_folder(
                    output.context("a batch needs a folder for its results: add -o FOLDER")?,
                )?;
                let used = Mutex::new(BTreeSet::new());
                let outcomes = batch.for_each(console, |target| {
                    let answer = predict(target, 1)?;
                    used.lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .insert(answer.model.clone());
                    write_atomically(&file_in(folder, &answer), |out| {
                        answer.write(out, format, top)
                    })
                });
                console.finish();
                let errors: Vec<_> =
                    outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
                errors.iter().for_each(|error| console.error(error));
                let (failed, total) = (errors.len(), outcomes.len());
                console.note(&format!(
                    "model {}: wrote {} predictions to {}",
                    Vec::from_iter(used.into_inner().unwrap_or_else(PoisonError::into_inner))
                        .join(", "),
                    total - failed,
                    folder.display()
                ));
                ensure!(failed == 0, "{failed} of {total} targets could not be predicted");
            }
        }
        Ok(())
    }
}

/// Not `.txt`, which people give to RR files too.
fn format_of_suffix(path: &Path) -> Option<Format> {
    let suffix = path.extension()?;
    Format::ALL.into_iter().find(|format| suffix.eq_ignore_ascii_case(format.name()))
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn make_folder(path: &Path) -> anyhow::Result<&Path> {
    fs::create_dir_all(path)
        .with_context(|| format!("{}: cannot make this folder", path.display()))?;
    Ok(path)
}
