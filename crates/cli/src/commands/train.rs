//! `train`: a whole predictor from a folder of structures.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use contactrules::dataset::read_dataset;
use contactrules::models;
use contactrules::predictor::{Method, Model, Origin, Property, Ranking, Settings, Training};
use serde_json::json;

use crate::console::Console;
use crate::options::{DatasetOptions, set};
use crate::output::{check_not_input, check_writable, write_json, write_output};

/// Train a contact predictor on a folder of structures
///
/// Files that share a stem belong to one chain: 1abc.pdb with 1abc.a3m or 1abc.pssm. A run that is
/// stopped goes on where it was when the same command is given again.
#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of structures with their alignments or profiles
    dataset: PathBuf,

    /// The recipe [default: infobiotics]
    #[arg(long, value_name = "M")]
    method: Option<Method>,

    /// Write the model to this file
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    /// Samples of pairs to draw [default: 50]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,

    /// Rule sets to learn from each sample [default: 25]
    #[arg(long, value_name = "N")]
    seeds: Option<usize>,

    /// The share of a sample that a rule should cover; lower gives more rules [default: 0.001]
    #[arg(long, value_name = "SHARE")]
    breakpoint: Option<f32>,

    /// Rule sets in each fold of each per-residue predictor [default: 16]
    #[arg(long, value_name = "N")]
    residue_sets: Option<usize>,

    /// Take this model's settings and rule sets, and learn only those that it lacks
    #[arg(long, value_name = "NAME|FILE")]
    extend: Option<PathBuf>,

    /// Keep finished jobs here until the model is written [default: MODEL.run]
    #[arg(long, value_name = "FOLDER")]
    run: Option<PathBuf>,

    /// Write the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    chains: DatasetOptions,
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        let base = self.extend.as_deref().map(|base| models::open(Some(base))).transpose()?;
        let base = base.as_ref().map(|base| &base.model);
        let mut settings =
            base.map_or_else(Settings::default, |base| base.origin().settings.clone());
        set(&mut settings.method, self.method);
        settings.samples =
            self.samples.unwrap_or(settings.samples.max(Settings::default().samples));
        settings.seeds = self.seeds.unwrap_or(settings.seeds.max(Settings::default().seeds));
        set(&mut settings.breakpoint, self.breakpoint);
        set(&mut settings.residue_sets, self.residue_sets);
        self.chains.apply(seed, &mut settings.selection, &mut settings.sampling);
        settings.check()?;
        check_writable(&self.output)?;
        let shrinks = |base: &Model| {
            let had = &base.origin().settings;
            settings.samples < had.samples || settings.seeds < had.seeds
        };
        if base.is_some_and(shrinks) {
            check_not_input(Some(&self.output), &self.extend)
                .context("fewer samples or seeds would lose rule sets")?;
        }

        let dataset = read_dataset(&self.dataset, &settings.selection, console)?;
        let folder = self.run.unwrap_or_else(|| self.output.with_added_extension("run"));
        let training = Training {
            dataset: &dataset,
            settings: &settings,
            base,
            folder: &folder,
            observer: console,
        };
        let model = training.run(&self.output)?;
        console.finish();
        write_output(None, |out| {
            if self.json { write_summary_json(out, &model) } else { write_summary(out, &model) }
        })
    }
}

fn write_summary(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let Origin { settings, training_chains, thinned_chains, held_out_chains, sample_pairs, .. } =
        model.origin();
    let (size, validation) = (model.ensemble().size(), model.validation());
    writeln!(
        out,
        "Chains: {training_chains} for training ({thinned_chains} after thinning), {held_out_chains} held out"
    )?;
    writeln!(
        out,
        "Rule sets: {} samples of about {sample_pairs} pairs x {} seeds (seed {})",
        settings.samples, settings.seeds, settings.selection.seed
    )?;
    writeln!(
        out,
        "Rules: {:.1} a set, {:.1} conditions each",
        size.rules_per_set, size.conditions_per_rule
    )?;
    writeln!(out, "\nHeld-out long-range top-L/5 precision")?;
    for (ranking, precision) in Ranking::ALL.into_iter().zip(validation.precision) {
        let mark = if ranking == model.ranking() { "  chosen" } else { "" };
        writeln!(out, "  {:<24}{precision:.3}{mark}", ranking.name())?;
    }
    writeln!(out, "  {:<24}{:.3}", "from the sequence alone", validation.precision_when_bare)?;
    writeln!(out, "\nHeld-out accuracy per residue")?;
    for (property, accuracy) in Property::ALL.into_iter().zip(validation.residue_accuracy) {
        write!(out, "  {:<24}{accuracy:.3}", property.name())?;
        if property != Property::SecondaryStructure {
            write!(out, "  cut at {:.3?}", model.residues().cut_points(property))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_summary_json(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let (origin, validation) = (model.origin(), model.validation());
    let residues = Property::ALL.map(|property| {
        let cut_points = (property != Property::SecondaryStructure)
            .then(|| model.residues().cut_points(property));
        let accuracy = validation.residue_accuracy[property as usize];
        json!({ "property": property.name(), "accuracy": accuracy, "cut_points": cut_points })
    });
    let summary = json!({
        "settings": origin.settings,
        "data_digest": origin.data.to_string(),
        "chains": {
            "training": origin.training_chains,
            "thinned": origin.thinned_chains,
            "held_out": origin.held_out_chains,
        },
        "sample_pairs": origin.sample_pairs,
        "size": model.ensemble().size(),
        "ranking": model.ranking().name(),
        "held_out": {
            "precision_by_log_odds": validation.precision[Ranking::LogOdds as usize],
            "precision_by_votes": validation.precision[Ranking::Votes as usize],
            "precision_from_sequence": validation.precision_when_bare,
            "residues": residues,
        },
    });
    write_json(out, &summary)
}
