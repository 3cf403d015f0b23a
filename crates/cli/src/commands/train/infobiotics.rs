//! Training the vote of rule sets.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use contactrules::dataset::read_dataset;
use contactrules::models::Scorer;
use contactrules::predictor::infobiotics::{Model, Origin, Ranking, Settings, Training};
use contactrules::predictor::{Model as AnyModel, Outcome};
use serde_json::json;

use super::{Arguments, residues_json, write_residues};
use crate::console::Console;
use crate::options::set;
use crate::output::{check_not_input, write_json};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Options of infobiotics")]
#[group(id = "infobiotics")]
pub struct Options {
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
}

pub fn run(arguments: &Arguments, seed: Option<u64>, console: &Console) -> anyhow::Result<Outcome> {
    let options = &arguments.infobiotics;
    let base = options.extend.as_deref().map(Scorer::open).transpose()?;
    let base = match base.as_ref().map(|(_, scorer)| scorer.rules()).transpose()? {
        Some(AnyModel::Infobiotics(base)) => Some(&**base),
        Some(_) => bail!("only a vote of rule sets can be extended"),
        None => None,
    };
    let mut settings = base.map_or_else(Settings::default, |base| base.origin().settings.clone());
    settings.samples = options.samples.unwrap_or(settings.samples.max(Settings::default().samples));
    settings.seeds = options.seeds.unwrap_or(settings.seeds.max(Settings::default().seeds));
    set(&mut settings.breakpoint, options.breakpoint);
    set(&mut settings.residue_sets, options.residue_sets);
    set(&mut settings.drop, arguments.patterns_to_drop());
    arguments.chains.apply(seed, &mut settings.selection);
    arguments.chains.apply_to_sampling(&mut settings.sampling);
    settings.check()?;
    let shrinks = |base: &Model| {
        let had = &base.origin().settings;
        settings.samples < had.samples || settings.seeds < had.seeds
    };
    if base.is_some_and(shrinks) {
        check_not_input(Some(&arguments.output), &options.extend)
            .context("fewer samples or seeds would lose rule sets")?;
    }

    let dataset = read_dataset(&arguments.dataset, &settings.selection, console)?;
    let training = Training { dataset: &dataset, settings: &settings, base };
    Ok(training.run(arguments.run_options(&arguments.folder(), console))?)
}

pub fn write_summary(out: &mut dyn Write, model: &Model) -> io::Result<()> {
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
    writeln!(out, "Attributes: {}", model.attributes().len())?;
    writeln!(out, "\nHeld-out long-range top-L/5 precision")?;
    for (ranking, precision) in Ranking::ALL.into_iter().zip(validation.precision) {
        let mark = if ranking == model.ranking() { "  chosen" } else { "" };
        writeln!(out, "  {:<24}{precision:.3}{mark}", ranking.name())?;
    }
    writeln!(out, "  {:<24}{:.3}", "from the sequence alone", validation.precision_when_bare)?;
    write_residues(out, validation.residue_accuracy, model.residues().truths())
}

pub fn write_summary_json(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let (origin, validation) = (model.origin(), model.validation());
    let residues = residues_json(validation.residue_accuracy, model.residues().truths());
    let summary = json!({
        "settings": origin.settings,
        "data_digest": origin.data.to_string(),
        "chains": {
            "training": origin.training_chains,
            "thinned": origin.thinned_chains,
            "held_out": origin.held_out_chains,
        },
        "sample_pairs": origin.sample_pairs,
        "attributes": model.attributes().len(),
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
