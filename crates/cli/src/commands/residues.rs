//! `residues`: the predicted states of each residue.

use std::path::PathBuf;

use contactrules::study::Study;
use contactrules_io::Observer;

use crate::console::Console;
use crate::options::TargetOptions;
use crate::output::{check_not_input, write_text_or_json};

/// Predict each residue's secondary structure, accessibility, coordination number and hull layer
///
/// Secondary structure is H (helix), E (strand) or C (coil). The others have five equally frequent
/// states: accessibility runs from 0 (buried) to 4 (exposed), coordination from 0 (fewest
/// neighbours) to 4, and hull from 0 (outermost) to 4 (innermost).
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: TargetOptions,

    /// Write JSON, with the values at which the states are cut
    #[arg(long)]
    json: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), self.target.files())?;
        let (target, predictor) = self.target.one("residues", console)?;
        let residues = Study::new(predictor, &target)?.residues();
        console.note(&format!("model {}; evidence: {}", residues.model, residues.evidence));
        write_text_or_json(self.output.as_deref(), &residues, self.json)
    }
}
