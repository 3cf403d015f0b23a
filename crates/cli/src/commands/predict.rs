//! `predict`: ranked contacts for one target or a batch.

mod batch;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use contactrules::batch::Inputs;
use contactrules::formats::{Format, Layout};
use contactrules::targets::stem;
use contactrules_io::{Observer, make_folder};

use crate::console::Console;
use crate::options::{NativeOptions, TargetOptions, finite};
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

    /// Lists: rr, rmode1, csv, json, table. Squares: matrix, npy. Restraints: rosetta, cns, boltz. Scripts:
    /// pymol, chimerax [default: by the suffix of -o, else rr, or table on a terminal]
    #[arg(long, value_name = "F")]
    format: Option<Format>,

    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write only the best N pairs [default: 500000 in a list, 20 in a table, L in restraints and scripts]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Write only the pairs with at least this probability or score [default: 0.5 in restraints and scripts]
    #[arg(long, value_name = "P", value_parser = finite, allow_negative_numbers = true)]
    threshold: Option<f32>,

    /// List only the pairs that the model calls contacts: those with a majority of the votes, with
    /// any of MECoMaP's rules, or else with a probability of a half
    #[arg(long)]
    called: bool,

    #[command(flatten)]
    native: NativeOptions,

    #[command(flatten)]
    batch: batch::Options,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        check_not_input(output, self.targets.files().chain(self.native.path.clone()))?;
        let on_terminal = output.is_none() && io::stdout().is_terminal();
        let file = output.filter(|path| !is_folder(path));
        let by_suffix = match file.map(Format::of_path) {
            Some(Err(error)) if self.format.is_none() && !self.json => return Err(error.into()),
            found => found.and_then(Result::ok).flatten(),
        };
        let usual = by_suffix.unwrap_or(if on_terminal { Format::Table } else { Format::Rr });
        let format = self.format.unwrap_or(if self.json { Format::Json } else { usual });
        let layout = Layout { format, top: self.top, threshold: self.threshold, native: None };
        ensure!(!on_terminal || format != Format::Npy, "npy is not text; add -o FILE");
        if let Some(folder) = output.filter(|path| path.is_dir()) {
            for input in self.targets.files() {
                check_not_input(Some(&format.file_in(folder, &stem(&input))), [&input])?;
            }
        }
        self.batch.check(&self.targets)?;

        let inputs = self.targets.find(console)?;
        let models = self.targets.models(&inputs, console)?;
        match inputs {
            Inputs::One(mut target) if !self.batch.is_spread() => {
                let native = self.native.read(&target, console)?;
                let layout = Layout { native: native.as_ref(), ..layout };
                layout.check()?;
                let answer =
                    self.targets.prepare(&mut target, &models, console)?.answer(&target)?;
                let answer = if self.called { answer.called()? } else { answer };
                let in_folder = output.filter(|path| {
                    is_folder(path) || self.targets.has_folder() && by_suffix.is_none()
                });
                in_folder.map(make_folder).transpose()?;
                let path = in_folder.map(|folder| format.file_in(folder, &answer.target));
                write_output(path.as_deref().or(output), |out| answer.write(out, layout))?;
                if !(on_terminal && format == Format::Table) {
                    answer
                        .summary()
                        .iter()
                        .chain(&answer.cut(layout))
                        .for_each(|line| console.note(line));
                }
            }
            inputs => {
                ensure!(
                    by_suffix.is_none(),
                    "the inputs are several targets, so -o must name a folder; files of one target share a stem"
                );
                ensure!(
                    self.native.path.is_none(),
                    "--native is for one target, and the inputs are several"
                );
                let folder =
                    output.context("a batch needs a folder for its results: add -o FOLDER")?;
                make_folder(folder)?;
                batch::run(&self, inputs.into_batch(), &models, folder, layout, console)?;
            }
        }
        Ok(())
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}
