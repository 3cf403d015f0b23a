//! `residues`: the predicted states of each residue.

use std::path::PathBuf;

use contactrules::predictor::{Property, ResidueStates};
use contactrules_io::Observer;
use serde::Serialize;
use serde_json::json;

use crate::console::Console;
use crate::options::TargetOptions;
use crate::output::{check_not_input, write_json, write_output};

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

#[derive(Serialize)]
struct Row {
    position: usize,
    residue: char,
    secondary_structure: char,
    accessibility: usize,
    coordination: usize,
    hull: usize,
}

impl Row {
    fn new(position: usize, residue: char, states: ResidueStates) -> Self {
        let structure = Property::SecondaryStructure;
        Self {
            position,
            residue,
            secondary_structure: structure.state_letter(states.of(structure)),
            accessibility: states.of(Property::Accessibility),
            coordination: states.of(Property::Coordination),
            hull: states.of(Property::Hull),
        }
    }
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), self.target.files())?;
        let (target, predictor) = self.target.one("residues", console)?;
        let (model, evidence) = (predictor.scorer.rules()?, predictor.evidence(&target));
        console.note(&format!("model {}; evidence: {evidence}", predictor.name));
        let residues =
            target.sequence.iter().zip(model.residues(&target.query(), predictor.language())?);
        let rows: Vec<Row> = residues
            .zip(1..)
            .map(|((residue, states), at)| Row::new(at, residue.letter(), states))
            .collect();
        write_output(self.output.as_deref(), |out| {
            if self.json {
                let cut_points = json!({
                    "accessibility": model.truths().cut_points(Property::Accessibility),
                    "coordination": model.truths().cut_points(Property::Coordination),
                    "hull": model.truths().cut_points(Property::Hull),
                });
                let report = json!({
                    "target": target.id,
                    "model": predictor.name,
                    "evidence": evidence,
                    "cut_points": cut_points,
                    "residues": rows,
                });
                return write_json(out, &report);
            }
            writeln!(out, "position  residue  structure  accessibility  coordination  hull")?;
            rows.iter().try_for_each(|Row { position, residue, secondary_structure, accessibility, coordination, hull }| {
                writeln!(out, "{position:>8}  {residue:>7}  {secondary_structure:>9}  {accessibility:>13}  {coordination:>12}  {hull:>4}")
            })
        })
    }
}
