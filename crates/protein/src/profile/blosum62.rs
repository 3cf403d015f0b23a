//! BLOSUM62 (Henikoff and Henikoff 1992), from its pair frequencies. The familiar integer matrix is
//! too coarse for pseudocounts.

use std::array;
use std::sync::LazyLock;

use super::pseudocounts::NATS_PER_SCORE;
use super::round_score;
use crate::AminoAcid;

/// The lower triangle of the joint probabilities, in parts per million, in PSI-BLAST's order.
#[rustfmt::skip]
const PAIRS: [&[u16]; 20] = [
    &[21498],
    &[2347, 17757],
    &[1949, 1979, 14140],
    &[2167, 1587, 3720, 21275],
    &[1590, 394, 438, 399, 11931],
    &[1924, 2486, 1530, 1648, 309, 7329],
    &[2988, 2693, 2210, 4916, 383, 3539, 16134],
    &[5816, 1722, 2859, 2522, 769, 1368, 1938, 37804],
    &[1108, 1241, 1430, 954, 230, 1049, 1367, 958, 9280],
    &[3188, 1244, 994, 1235, 1096, 891, 1219, 1385, 581, 18442],
    &[4419, 2419, 1369, 1520, 1568, 1617, 2003, 2086, 987, 11382, 37141],
    &[3347, 6234, 2440, 2445, 501, 3097, 4132, 2539, 1187, 1566, 2463, 16113],
    &[1341, 803, 529, 464, 377, 740, 679, 733, 383, 2508, 4929, 909, 4048],
    &[1636, 932, 750, 760, 514, 543, 852, 1198, 810, 3046, 5415, 949, 1190, 18278],
    &[2157, 958, 860, 1237, 361, 847, 1422, 1364, 478, 1007, 1415, 1577, 408, 525, 19066],
    &[6252, 2266, 3147, 2804, 1043, 1893, 2954, 3834, 1105, 1723, 2428, 3102, 856, 1194, 1666,
        12586],
    &[3718, 1780, 2236, 1896, 930, 1380, 2049, 2186, 744, 2695, 3324, 2347, 1010, 1162, 1351,
        4700, 12515],
    &[403, 266, 162, 162, 145, 227, 265, 407, 152, 362, 732, 272, 199, 849, 142,
        287, 286, 6470],
    &[1300, 926, 700, 598, 346, 676, 870, 835, 1521, 1382, 2210, 999, 571, 4239, 452,
        1030, 942, 887, 10246],
    &[5068, 1581, 1201, 1316, 1361, 1166, 1699, 1822, 649, 11973, 9479, 1936, 2312, 2576, 1245,
        2359, 3640, 356, 1549, 19632],
];

fn joint(a: usize, b: usize) -> f64 {
    f64::from(PAIRS[a.max(b)][a.min(b)]) * 1e-6
}

/// How common each amino acid is in the matrix's data.
pub static BACKGROUND: LazyLock<[f64; 20]> =
    LazyLock::new(|| array::from_fn(|a| (0..AminoAcid::COUNT).map(|b| joint(a, b)).sum()));

/// How many times more often than by chance two amino acids are aligned.
pub(super) static ODDS: LazyLock<[[f64; 20]; 20]> = LazyLock::new(|| {
    array::from_fn(|a| array::from_fn(|b| joint(a, b) / (BACKGROUND[a] * BACKGROUND[b])))
});

/// The matrix's row, in half bits. The unknown residue scores -1 throughout, as in BLAST.
pub fn scores(residue: AminoAcid) -> [i8; 20] {
    ODDS.get(residue.index()).map_or([-1; 20], |row| row.map(|odds| round_score(2.0 * odds.log2())))
}

/// The shares of the amino acids that one column's scores imply.
pub fn frequencies(scores: &[i8; 20]) -> [f32; 20] {
    let weights: [f64; 20] =
        array::from_fn(|a| BACKGROUND[a] * (NATS_PER_SCORE * f64::from(scores[a])).exp());
    let total: f64 = weights.iter().sum();
    weights.map(|weight| (weight / total) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frequencies_round_to_the_familiar_matrix() {
        let diagonal: Vec<i8> = AminoAcid::standard().map(|a| scores(a)[a.index()]).collect();
        assert_eq!(diagonal, [4, 5, 6, 6, 9, 5, 5, 6, 8, 4, 4, 5, 5, 6, 7, 4, 5, 11, 7, 4]);
        let glycine = [0, -2, 0, -1, -3, -2, -2, 6, -2, -4, -4, -2, -3, -3, -2, 0, -2, -2, -3, -3];
        assert_eq!(scores(AminoAcid::GLYCINE), glycine);
        assert!((BACKGROUND.iter().sum::<f64>() - 1.0).abs() < 1e-4);
    }
}
