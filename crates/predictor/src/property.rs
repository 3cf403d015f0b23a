//! What is predicted for each residue, and the states that it is cut into.

mod bins;

use contactrules_protein::{ResidueLabels, SecondaryStructure};
use contactrules_rules::ConfusionMatrix;
use serde::{Deserialize, Serialize};

pub(crate) use self::bins::Bins;
use crate::KnownChain;

/// Something that is predicted for each residue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// Helix, strand or coil.
    SecondaryStructure,
    /// Coordination number, from 0 for the fewest neighbours to 4.
    Coordination,
    /// Recursive convex hull, from 0 for the outermost layers to 4.
    Hull,
    /// Relative solvent accessibility, from 0 for the most buried to 4.
    Accessibility,
}

impl Property {
    /// The properties, in the order of their discriminants.
    pub const ALL: [Self; 4] =
        [Self::SecondaryStructure, Self::Coordination, Self::Hull, Self::Accessibility];

    /// The paper's abbreviation.
    pub fn code(self) -> &'static str {
        ["SS", "CN", "RCH", "SA"][self as usize]
    }

    /// In words.
    pub fn name(self) -> &'static str {
        ["secondary structure", "coordination number", "hull layer", "solvent accessibility"]
            [self as usize]
    }

    /// How many states it has.
    pub fn state_count(self) -> usize {
        if self == Self::SecondaryStructure { SecondaryStructure::ALL.len() } else { 5 }
    }

    /// H, E or C, or a digit.
    pub fn state_letter(self, state: usize) -> char {
        match self {
            Self::SecondaryStructure => SecondaryStructure::ALL[state].letter(),
            _ => char::from(b'0' + state as u8),
        }
    }

    pub(crate) fn state_names(self) -> Vec<String> {
        (0..self.state_count()).map(|state| self.state_letter(state).to_string()).collect()
    }

    /// The true value, before it is cut into states.
    pub(crate) fn measure(self, labels: &ResidueLabels) -> Option<f32> {
        match self {
            Self::SecondaryStructure => labels.secondary_structure.map(|s| f32::from(s as u8)),
            Self::Coordination => Some(labels.coordination_number),
            Self::Hull => Some(labels.hull_layer.into()),
            Self::Accessibility => labels.relative_accessibility,
        }
    }
}

/// One residue's state of each [`Property`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ResidueStates(pub(crate) [u8; 4]);

impl ResidueStates {
    /// The state of one property.
    pub fn of(self, property: Property) -> usize {
        self.0[property as usize].into()
    }
}

/// What cuts each property's true value into states, equally frequent in training.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Truths([Bins; 4]);

impl Truths {
    pub(crate) fn of(chains: &[&KnownChain]) -> Self {
        Self(Property::ALL.map(|property| {
            if property == Property::SecondaryStructure {
                return Bins(vec![0.5, 1.5]);
            }
            let labels = chains.iter().flat_map(|chain| chain.labels.iter().flatten());
            let values = labels.filter_map(|labels| property.measure(labels)).collect();
            Bins::of_equal_frequency(values, property.state_count())
        }))
    }

    /// The true values at which a property passes from one state to the next.
    pub fn cut_points(&self, property: Property) -> &[f32] {
        &self.0[property as usize].0
    }

    pub(crate) fn state(&self, property: Property, labels: &ResidueLabels) -> Option<usize> {
        Some(self.0[property as usize].state(property.measure(labels)?))
    }

    /// For each property, the share of the chains' residues that were predicted their true state.
    pub fn accuracy<'a>(
        &self,
        predicted: impl Iterator<Item = (&'a KnownChain, &'a Vec<ResidueStates>)> + Clone,
    ) -> [f32; 4] {
        Property::ALL.map(|property| {
            let residues =
                predicted.clone().flat_map(|(chain, states)| chain.labels.iter().zip(states));
            let outcomes = residues.map(|(labels, states)| {
                (labels.and_then(|labels| self.state(property, &labels)), Some(states.of(property)))
            });
            ConfusionMatrix::new(property.state_count(), outcomes).accuracy().unwrap_or(0.0) as f32
        })
    }
}
