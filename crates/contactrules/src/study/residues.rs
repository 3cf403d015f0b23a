//! The predicted states of each residue.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use contactrules_predictor::{Property, ResidueStates};
use contactrules_protein::AminoAcid;
use serde::Serialize;

use super::Study;

/// Prints as a table.
#[derive(Debug, Clone, Serialize)]
pub struct Residues {
    /// The target's name.
    pub target: String,
    /// The model's name.
    pub model: String,
    /// The evidence, in words.
    pub evidence: String,
    /// The true values at which each graded property passes from one state to the next.
    pub cut_points: BTreeMap<&'static str, Vec<f32>>,
    /// In the query's order.
    pub residues: Vec<ResidueRow>,
}

/// The graded properties have five equally frequent states.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ResidueRow {
    /// From 1.
    pub position: usize,
    /// The amino acid.
    pub residue: char,
    /// H, E or C.
    pub secondary_structure: char,
    /// From 0, buried, to 4.
    pub accessibility: usize,
    /// From 0, the fewest neighbours, to 4.
    pub coordination: usize,
    /// From 0, outermost, to 4.
    pub hull: usize,
}

impl Study {
    /// Predicts each residue's states.
    pub fn residues(&self) -> Residues {
        use Property::{Accessibility, Coordination, Hull, SecondaryStructure};
        let row = |((residue, states), position): ((&AminoAcid, ResidueStates), _)| ResidueRow {
            position,
            residue: residue.letter(),
            secondary_structure: SecondaryStructure.state_letter(states.of(SecondaryStructure)),
            accessibility: states.of(Accessibility),
            coordination: states.of(Coordination),
            hull: states.of(Hull),
        };
        let states = self.grounds.sequence().iter().zip(self.model().residues(&self.grounds));
        let graded =
            [("accessibility", Accessibility), ("coordination", Coordination), ("hull", Hull)];
        let cuts = |(name, property)| (name, self.model().truths().cut_points(property).to_vec());
        Residues {
            target: self.target.clone(),
            model: self.predictor.name.clone(),
            evidence: self.evidence.clone(),
            cut_points: graded.map(cuts).into(),
            residues: states.zip(1..).map(row).collect(),
        }
    }
}

impl Display for Residues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "position  residue  structure  accessibility  coordination  hull")?;
        self.residues.iter().try_for_each(|row| {
            let ResidueRow { position, residue, secondary_structure, .. } = row;
            write!(f, "{position:>8}  {residue:>7}  {secondary_structure:>9}")?;
            writeln!(f, "  {:>13}  {:>12}  {:>4}", row.accessibility, row.coordination, row.hull)
        })
    }
}
