//! Scales of the amino acids, in the order ARNDCQEGHILKMFPSTWYV.

use contactrules_protein::AminoAcid;

/// Kyte and Doolittle, J. Mol. Biol. 157:105, 1982.
const HYDROPATHY: [f32; 20] = [
    1.8, -4.5, -3.5, -3.5, 2.5, -3.5, -3.5, -0.4, -3.2, 4.5, 3.8, -3.9, 1.9, 2.8, -1.6, -0.8, -0.7,
    -0.9, -1.3, 4.2,
];
/// Grantham, Science 185:862, 1974.
const POLARITY: [f32; 20] = [
    8.1, 10.5, 11.6, 13.0, 5.5, 10.5, 12.3, 9.0, 10.4, 5.2, 4.9, 11.3, 5.7, 5.2, 8.0, 9.2, 8.6,
    5.4, 6.2, 5.9,
];
/// In cubic ångströms; Zamyatnin, Prog. Biophys. Mol. Biol. 24:107, 1972.
const VOLUME: [f32; 20] = [
    88.6, 173.4, 114.1, 111.1, 108.5, 143.8, 138.4, 60.1, 153.2, 166.7, 166.7, 168.6, 162.9, 189.9,
    112.7, 89.0, 116.1, 227.8, 193.6, 140.0,
];
/// In kcal/mol; Pace and Scholtz, Biophys. J. 75:422, 1998.
const HELIX_COST: [f32; 20] = [
    0.0, 0.21, 0.65, 0.69, 0.68, 0.39, 0.40, 1.0, 0.61, 0.41, 0.21, 0.26, 0.24, 0.54, 3.16, 0.50,
    0.66, 0.49, 0.53, 0.61,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    Hydropathy,
    Polarity,
    Volume,
    /// Klein, Kanehisa and DeLisi, Biochim. Biophys. Acta 787:221, 1984.
    Charge,
    HelixCost,
    Aromatic,
    Branched,
    Turning,
    Glycine,
    Proline,
    Cysteine,
}

impl Quality {
    /// Those that the stages read. Polarity says much the same as hydropathy.
    pub const ALL: [Self; 10] = [
        Self::Hydropathy,
        Self::Volume,
        Self::Charge,
        Self::HelixCost,
        Self::Aromatic,
        Self::Branched,
        Self::Turning,
        Self::Glycine,
        Self::Proline,
        Self::Cysteine,
    ];

    pub fn of(self, amino_acid: AminoAcid) -> f32 {
        let among = |letters: &str| f32::from(letters.contains(amino_acid.letter()));
        match self {
            Self::Hydropathy => HYDROPATHY[amino_acid.index()],
            Self::Polarity => POLARITY[amino_acid.index()],
            Self::Volume => VOLUME[amino_acid.index()],
            Self::HelixCost => HELIX_COST[amino_acid.index()],
            Self::Charge => among("KR") - among("DE"),
            Self::Aromatic => among("FWY"),
            Self::Branched => among("ITV"),
            Self::Turning => among("DNS"),
            Self::Glycine => among("G"),
            Self::Proline => among("P"),
            Self::Cysteine => among("C"),
        }
    }

    /// From -1 for the scale's least to 1 for its greatest, to three decimals.
    pub fn normalised(self, amino_acid: AminoAcid) -> f32 {
        let all = || AminoAcid::standard().map(|own| self.of(own));
        let (low, high) = (all().fold(f32::MAX, f32::min), all().fold(f32::MIN, f32::max));
        (2000.0 * (self.of(amino_acid) - low) / (high - low) - 1000.0).round() / 1000.0
    }

    /// Its name and noun.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Hydropathy => ("hydropathy", "hydropathy"),
            Self::Polarity => ("polarity", "polarity"),
            Self::Volume => ("volume", "volume"),
            Self::Charge => ("charge", "charge"),
            Self::HelixCost => ("helix_cost", "cost of forming a helix"),
            Self::Aromatic => ("aromatic", "share of F, W and Y"),
            Self::Branched => ("branched", "share of I, T and V"),
            Self::Turning => ("turning", "share of D, N and S"),
            Self::Glycine => ("glycine", "share of glycine"),
            Self::Proline => ("proline", "share of proline"),
            Self::Cysteine => ("cysteine", "share of cysteine"),
        }
    }

    /// The adjectives of low and of high values, each with its limit.
    pub fn adjectives(self) -> [(f32, &'static str); 2] {
        match self {
            Self::Hydropathy => [(-1.0, "polar"), (1.0, "hydrophobic")],
            Self::Polarity => [(6.5, "nonpolar"), (10.0, "polar")],
            Self::Volume => [(120.0, "small"), (155.0, "bulky")],
            Self::Charge => [(-0.2, "negatively charged"), (0.2, "positively charged")],
            Self::HelixCost => [(0.4, "helix-forming"), (0.7, "helix-breaking")],
            Self::Aromatic => [(0.5, "not aromatic"), (0.5, "aromatic")],
            Self::Branched => [(0.5, "not beta-branched"), (0.5, "beta-branched")],
            Self::Turning => [(0.5, "not D, N or S"), (0.5, "D, N or S")],
            Self::Glycine => [(0.5, "not glycine"), (0.5, "glycine")],
            Self::Proline => [(0.5, "not proline"), (0.5, "proline")],
            Self::Cysteine => [(0.5, "not cysteine"), (0.5, "cysteine")],
        }
    }
}
