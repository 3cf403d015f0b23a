//! Published scales and plain classes of amino acids.

use contactrules_protein::AminoAcid;

/// A number for each amino acid, in the order ARNDCQEGHILKMFPSTWYV.
pub type Scale = [f32; AminoAcid::COUNT];

/// From partition between octanol and water, relative to glycine (Fauchère and Pliska 1983).
pub const HYDROPHOBICITY: Scale = [
    0.31, -1.01, -0.60, -0.77, 1.54, -0.22, -0.64, 0.0, 0.13, 1.80, 1.70, -0.99, 1.23, 1.79, 0.72,
    -0.04, 0.26, 2.25, 0.96, 1.22,
];
/// In hundreds of cubic ångströms (Zamyatnin 1972).
pub const VOLUME: Scale = [
    0.886, 1.734, 1.141, 1.111, 1.085, 1.438, 1.384, 0.601, 1.532, 1.667, 1.667, 1.686, 1.629,
    1.899, 1.127, 0.890, 1.161, 2.278, 1.936, 1.400,
];
pub const ANY: Scale = [1.0; AminoAcid::COUNT];
pub const CHARGE: Scale = signed_class(b"KR", b"DE");
pub const NONPOLAR: Scale = class(b"AVILMFCWY");
pub const POLAR: Scale = class(b"DEKRHNQST");
pub const AROMATIC: Scale = class(b"FWYH");
pub const BETA_BRANCHED: Scale = class(b"VIT");
pub const CYSTEINE: Scale = class(b"C");

const fn class(members: &[u8]) -> Scale {
    signed_class(members, &[])
}

const fn signed_class(mut positive: &[u8], mut negative: &[u8]) -> Scale {
    let mut scale = [0.0; AminoAcid::COUNT];
    while let [letter, rest @ ..] = positive {
        scale[AminoAcid::from_letter(*letter).unwrap().index()] = 1.0;
        positive = rest;
    }
    while let [letter, rest @ ..] = negative {
        scale[AminoAcid::from_letter(*letter).unwrap().index()] = -1.0;
        negative = rest;
    }
    scale
}
