use contactrules_protein::{ResidueLabels, SecondaryStructure};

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
