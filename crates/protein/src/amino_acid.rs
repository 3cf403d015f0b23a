/// One of the twenty standard amino acids, or [`AminoAcid::UNKNOWN`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AminoAcid(u8);

/// PSI-BLAST's order, then the unknown residue.
pub(crate) const LETTERS: &[u8; 21] = b"ARNDCQEGHILKMFPSTWYVX";

const INDEX_OF_LETTER: [u8; 26] = {
    let mut table = [AminoAcid::UNKNOWN.0; 26];
    let mut index = 0;
    while index < LETTERS.len() {
        table[(LETTERS[index] - b'A') as usize] = index as u8;
        index += 1;
    }
    table
};

impl AminoAcid {
    /// How many standard amino acids there are.
    pub const COUNT: usize = 20;
    /// Any residue that is ambiguous or not standard: B, J, O, U, X and Z.
    pub const UNKNOWN: Self = Self(20);
    /// The one amino acid without a C-beta atom.
    pub const GLYCINE: Self = Self(7);

    /// The standard amino acids in PSI-BLAST's order, ARNDCQEGHILKMFPSTWYV.
    pub fn standard() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// From a one-letter code in either case; `None` if the byte is not a letter.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        if letter.is_ascii_alphabetic() {
            Some(Self(INDEX_OF_LETTER[(letter.to_ascii_uppercase() - b'A') as usize]))
        } else {
            None
        }
    }

    /// The one-letter code.
    pub const fn letter(self) -> char {
        LETTERS[self.0 as usize] as char
    }

    /// The place in [`AminoAcid::standard`]; 20 for the unknown residue.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
