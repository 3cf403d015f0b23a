//! `train`: a whole predictor from a folder of structures.

mod cluster;
mod infobiotics;
mod mecomap;
mod staged;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use contactrules::Observer;
use contactrules::predictor::{Method, Model, Outcome, Property, RunOptions, Truths};
use serde_json::{Value, json};

use crate::console::Console;
use crate::options::{DatasetOptions, WeightOptions};
use crate::output::{check_not_input, check_writable, write_output};

/// Train a contact predictor on a folder of structures
///
/// Files that share a stem belong to one chain: 1abc.pdb with 1abc.a3m or 1abc.pssm. A run that is
/// stopped goes on where it was when the same command is given again.
#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of structures with their alignments or profiles
    dataset: PathBuf,

    /// The recipe: infobiotics, mecomap, alignment, language, language-small or combined
    #[arg(long, value_name = "M", default_value_t = Method::Infobiotics)]
    method: Method,

    /// Write the model to this file
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    /// Runs of mecomap's search [default: 200]
    #[arg(long, value_name = "N")]
    runs: Option<usize>,

    /// Searches for each per-residue list of boosted rules; not for infobiotics [default: 500]
    #[arg(long, value_name = "N")]
    residue_rounds: Option<usize>,

    /// Keep finished jobs here until the model is written [default: MODEL.run]
    #[arg(long, value_name = "FOLDER")]
    run: Option<PathBuf>,

    /// Leave attributes out of the contact rules: names, sources or globs of either, as in '*_central'
    #[arg(long, value_name = "PATTERN,...", value_delimiter = ',')]
    drop: Option<Vec<String>>,

    /// Write the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    weights: WeightOptions,

    #[command(flatten)]
    infobiotics: infobiotics::Options,

    #[command(flatten)]
    staged: staged::Options,

    #[command(flatten)]
    chains: DatasetOptions,

    #[command(flatten)]
    cluster: cluster::Options,
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        check_writable(&self.output)?;
        check_not_input(Some(&self.output), &self.weights.path)?;
        let method = self.method;
        let misfits = [
            (
                self.staged != Default::default() && !method.has_stages(),
                "--stages, --rounds, --language-model and --cache do",
            ),
            (
                self.infobiotics != Default::default() && method != Method::Infobiotics,
                "--samples, --seeds, --breakpoint, --residue-sets and --extend do",
            ),
            (self.runs.is_some() && method != Method::Mecomap, "--runs does"),
            (
                self.residue_rounds.is_some() && method == Method::Infobiotics,
                "--residue-rounds does",
            ),
        ];
        for (is_misfit, options) in misfits {
            ensure!(!is_misfit, "{options} not apply to --method {method}");
        }
        let outcome = match method {
            Method::Infobiotics => infobiotics::run(&self, seed, console),
            Method::Mecomap => mecomap::run(&self, seed, console),
            _ => staged::run(&self, method, seed, console),
        }?;
        console.finish();
        match outcome {
            Outcome::Trained(model) => write_output(None, |out| self.write_summary(out, &model)),
            Outcome::Planned(steps) => self.cluster.follow(steps, &self.output, self.json, console),
            Outcome::Shared(step) => cluster::write_steps(&[step], self.json),
            Outcome::NothingLeft => {
                let name = self.output.display();
                console.note(&format!("{name} is already the model of these settings and data"));
                cluster::write_steps(&[], self.json)
            }
        }
    }

    fn run_options<'a>(&'a self, folder: &'a Path, console: &'a Console) -> RunOptions<'a> {
        RunOptions { model: &self.output, folder, duty: self.cluster.duty(), observer: console }
    }

    fn patterns_to_drop(&self) -> Option<Vec<String>> {
        Some(self.drop.as_ref()?.iter().map(|pattern| pattern.trim().to_owned()).collect())
    }

    fn write_summary(&self, out: &mut dyn Write, model: &Model) -> io::Result<()> {
        match (model, self.json) {
            (Model::Infobiotics(model), false) => infobiotics::write_summary(out, model),
            (Model::Infobiotics(model), true) => infobiotics::write_summary_json(out, model),
            (Model::Mecomap(model), false) => mecomap::write_summary(out, model),
            (Model::Mecomap(model), true) => mecomap::write_summary_json(out, model),
            (Model::Staged(model), false) => staged::write_summary(out, model),
            (Model::Staged(model), true) => staged::write_summary_json(out, model),
        }
    }

    fn folder(&self) -> PathBuf {
        self.run.clone().unwrap_or_else(|| self.output.with_added_extension("run"))
    }
}

/// Secondary structure has no cut points to speak of.
fn cut_points(property: Property, truths: &Truths) -> Option<&[f32]> {
    (property != Property::SecondaryStructure).then(|| truths.cut_points(property))
}

fn write_residues(out: &mut dyn Write, accuracy: [f32; 4], truths: &Truths) -> io::Result<()> {
    writeln!(out, "\nHeld-out accuracy per residue")?;
    for (property, accuracy) in Property::ALL.into_iter().zip(accuracy) {
        let cuts = cut_points(property, truths)
            .map_or(String::new(), |cuts| format!("  cut at {cuts:.3?}"));
        writeln!(out, "  {:<24}{accuracy:.3}{cuts}", property.name())?;
    }
    Ok(())
}

fn residues_json(accuracy: [f32; 4], truths: &Truths) -> [Value; 4] {
    Property::ALL.map(|property| {
        let accuracy = accuracy[property as usize];
        json!({ "property": property.name(), "accuracy": accuracy, "cut_points": cut_points(property, truths) })
    })
}
