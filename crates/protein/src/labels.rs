//! The true values of the four per-residue properties that Bacardit et al. (2012) predict.
//!
//! Secondary structure and accessibility are those of the whole chain, alone, as DSSP would give
//! them. Coordination number and hull layer describe the contact map, so they take only the
//! residues that the query has.

mod accessibility;
mod coordination;
mod hull;
mod hydrogen_bonds;
mod kabsch_sander;

use crate::structure::Residue;
use crate::{ContactMap, SecondaryStructure};

/// What a structure says about one observed residue.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ResidueLabels {
    /// By Kabsch and Sander's rules; `None` if a backbone atom is missing.
    pub secondary_structure: Option<SecondaryStructure>,
    /// Accessible area over the amino acid's maximum, which a chain's ends can exceed; `None` if
    /// a backbone atom is missing.
    pub relative_accessibility: Option<f32>,
    /// A smooth count of the residues within 10 Å, less the two on either side along the chain.
    pub coordination_number: f32,
    /// The convex hull that the residue lies on when hulls are peeled off; 1 is the outermost.
    pub hull_layer: u16,
}

pub(crate) fn compute(
    residues: &[Residue],
    residue_at: &[Option<usize>],
    contact_map: &ContactMap,
) -> Vec<Option<ResidueLabels>> {
    let states = kabsch_sander::assign(residues);
    let accessibilities = accessibility::relative(residues);
    let coordination_numbers = coordination::numbers(contact_map);
    let hull_layers = hull::layers(contact_map);
    let labels_at = |(position, index): (usize, &Option<usize>)| {
        index.map(|index| ResidueLabels {
            secondary_structure: states[index],
            relative_accessibility: states[index].and(Some(accessibilities[index])),
            coordination_number: coordination_numbers[position],
            hull_layer: hull_layers[position],
        })
    };
    residue_at.iter().enumerate().map(labels_at).collect()
}
