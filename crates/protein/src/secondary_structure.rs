pub(crate) mod psipred;

/// Secondary structure in three states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SecondaryStructure {
    /// DSSP's H, G and I.
    Helix,
    /// DSSP's E and B.
    Strand,
    /// Everything else.
    Coil,
}

impl SecondaryStructure {
    /// The states, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Helix, Self::Strand, Self::Coil];

    /// H, E or C.
    pub const fn letter(self) -> char {
        match self {
            Self::Helix => 'H',
            Self::Strand => 'E',
            Self::Coil => 'C',
        }
    }
}
