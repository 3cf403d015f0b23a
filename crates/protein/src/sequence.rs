use std::fmt::{self, Display, Write};

use crate::AminoAcid;

/// The longest chain that is accepted.
pub const MAX_RESIDUES: usize = 5_000;

/// The residues of one chain, from the N terminus.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Sequence(Vec<AminoAcid>);

impl Sequence {
    /// Takes the letters of `text` and passes over anything else.
    pub fn from_letters(text: &str) -> Self {
        text.bytes().filter_map(AminoAcid::from_letter).collect()
    }
}

impl std::ops::Deref for Sequence {
    type Target = [AminoAcid];

    fn deref(&self) -> &[AminoAcid] {
        &self.0
    }
}

impl FromIterator<AminoAcid> for Sequence {
    fn from_iter<I: IntoIterator<Item = AminoAcid>>(residues: I) -> Self {
        Self(residues.into_iter().collect())
    }
}

impl Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|residue| f.write_char(residue.letter()))
    }
}
