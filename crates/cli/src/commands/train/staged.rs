//! Training boosted rules in stages.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contactrules::dataset::read_dataset;
use contactrules::evidence::language::Variant;
use contactrules::predictor::staged::{Model, Origin, Settings, Training};
use contactrules::predictor::{Method, Outcome, Scoring};
use serde_json::json;

use super::{Arguments, residues_json, write_residues};
use crate::console::Console;
use crate::options::set;
use crate::output::write_json;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Options of the methods in stages")]
#[group(id = "staged")]
pub struct Options {
    /// Contact stages [default: 4]
    #[arg(long, value_name = "N")]
    stages: Option<usize>,

    /// Searches for a rule in each half of each contact stage [default: 800]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,

    /// The size of ESM-2, in place of the method's own
    #[arg(long, value_name = "SIZE", value_parser = variant_parser(), ignore_case = true)]
    language_model: Option<Variant>,

    /// Keep the evidence here, for other runs to use [default: with the jobs]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
}

fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.map(Variant::size)).try_map(|size| {
        Variant::ALL
            .into_iter()
            .find(|own| own.size().eq_ignore_ascii_case(&size))
            .ok_or("no such size")
    })
}

pub fn run(
    arguments: &Arguments,
    method: Method,
    seed: Option<u64>,
    console: &Console,
) -> anyhow::Result<Outcome> {
    let (options, chains) = (&arguments.staged, &arguments.chains);
    ensure!(
        !chains.thins() && chains.ratio.is_none(),
        "--ratio and thinning apply only to infobiotics and mecomap"
    );
    let mut settings = Settings::of(method);
    set(&mut settings.stages, options.stages);
    set(&mut settings.rounds, options.rounds);
    set(&mut settings.residue_rounds, arguments.residue_rounds);
    set(&mut settings.language, options.language_model.map(Some));
    set(&mut settings.sample_size, chains.sample_size);
    set(&mut settings.drop, arguments.patterns_to_drop());
    chains.apply(seed, &mut settings.selection);
    settings.check()?;

    let dataset = read_dataset(&arguments.dataset, &settings.selection, console)?;
    let language = settings
        .language
        .map(|variant| arguments.weights.places().open(variant, console))
        .transpose()?;
    let training = Training {
        dataset: &dataset,
        settings: &settings,
        language: language.as_ref(),
        cache: options.cache.as_deref(),
    };
    Ok(training.run(arguments.run_options(&arguments.folder(), console))?)
}

pub fn write_summary(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let Origin { settings, projection_chains, training_chains, held_out_chains, .. } =
        model.origin();
    write!(out, "Chains: {training_chains} for the rules, {held_out_chains} held out")?;
    if let Some(variant) = settings.language {
        write!(out, ", {projection_chains} for the projections of {variant}")?;
    }
    if let Scoring::Weights { rules, stages } = model.scoring() {
        let (conditions, seed) = (model.conditions_per_rule(), settings.selection.seed);
        write!(
            out,
            "\nRules: {rules} in {stages} stages, {conditions:.1} conditions each (seed {seed})"
        )?;
    }
    writeln!(out, "\n\nHeld-out long-range precision, top-L/5 and top-L, after each stage")?;
    for group in &model.validation().groups {
        write!(out, "  {:<32}", format!("{} with {}", group.chains, group.evidence))?;
        group
            .precision
            .iter()
            .try_for_each(|[fifth, all]| write!(out, "  {fifth:.3} {all:.3} "))?;
        writeln!(out)?;
    }
    write_residues(out, model.validation().residue_accuracy, model.truths())
}

pub fn write_summary_json(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let (origin, validation) = (model.origin(), model.validation());
    let summary = json!({
        "settings": origin.settings,
        "data_digest": origin.data.to_string(),
        "chains": {
            "training": origin.training_chains,
            "projections": origin.projection_chains,
            "held_out": origin.held_out_chains,
        },
        "size": model.scoring(),
        "held_out": {
            "groups": validation.groups,
            "residues": residues_json(validation.residue_accuracy, model.truths()),
        },
    });
    write_json(out, &summary)
}
