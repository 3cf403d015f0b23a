//! Training MECoMaP's rule set.

use std::io::{self, Write};

use contactrules::assess::Calls;
use contactrules::dataset::read_dataset;
use contactrules::predictor::Outcome;
use contactrules::predictor::mecomap::{Model, Origin, Settings, Training};
use serde_json::json;

use super::{Arguments, residues_json, write_residues};
use crate::console::Console;
use crate::options::set;
use crate::output::write_json;

pub fn run(arguments: &Arguments, seed: Option<u64>, console: &Console) -> anyhow::Result<Outcome> {
    let mut settings = Settings::default();
    set(&mut settings.runs, arguments.runs);
    set(&mut settings.residue_rounds, arguments.residue_rounds);
    set(&mut settings.drop, arguments.patterns_to_drop());
    arguments.chains.apply(seed, &mut settings.selection);
    arguments.chains.apply_to_sampling(&mut settings.sampling);
    settings.check()?;

    let dataset = read_dataset(&arguments.dataset, &settings.selection, console)?;
    let training = Training { dataset: &dataset, settings: &settings };
    Ok(training.run(arguments.run_options(&arguments.folder(), console))?)
}

pub fn write_summary(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let Origin { settings, thinned_chains, held_out_chains, sample_pairs, .. } = model.origin();
    let (size, validation) = (model.ensemble().size(), model.validation());
    let Calls { coverage, accuracy, f_measure, .. } = validation.calls;
    writeln!(
        out,
        "Chains: {thinned_chains} gave {sample_pairs} pairs, {held_out_chains} held out"
    )?;
    writeln!(
        out,
        "Rules: {} of {:.1} conditions, from {} runs (seed {})",
        size.rules_per_set, size.conditions_per_rule, settings.runs, settings.selection.seed
    )?;
    writeln!(
        out,
        "\nHeld-out coverage {coverage:.3}, accuracy {accuracy:.3}, F-measure {f_measure:.3}"
    )?;
    writeln!(out, "Held-out long-range top-L/5 precision {:.3}", validation.precision)?;
    write_residues(out, validation.residue_accuracy, model.truths())
}

pub fn write_summary_json(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    let (origin, validation) = (model.origin(), model.validation());
    let summary = json!({
        "settings": origin.settings,
        "data_digest": origin.data.to_string(),
        "chains": { "thinned": origin.thinned_chains, "held_out": origin.held_out_chains },
        "sample_pairs": origin.sample_pairs,
        "size": model.ensemble().size(),
        "held_out": {
            "calls": validation.calls,
            "precision": validation.precision,
            "residues": residues_json(validation.residue_accuracy, model.truths()),
        },
    });
    write_json(out, &summary)
}
