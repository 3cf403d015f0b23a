//! Corrections that make maps comparable, between columns and between proteins.

use crate::PairMap;

/// Neighbours in the chain covary for other reasons, and would set the scale of a short protein.
const MIN_SEPARATION: usize = 6;
/// A map that spreads less than this holds only rounding error, which must not be magnified.
const MIN_SPREAD: f64 = 1e-5;
/// The largest multiple of 1/8 that a signed byte holds.
const LIMIT: f32 = 127.0 / 8.0;

/// The average product correction (Dunn et al. 2008), for a map with no negative values.
pub fn subtract_average_product(map: &mut PairMap) {
    let length = map.length();
    let mut sums = vec![0.0; length];
    for i in 0..length {
        for (j, &value) in (i + 1..).zip(map.row(i)) {
            sums[i] += f64::from(value);
            sums[j] += f64::from(value);
        }
    }
    let total: f64 = sums.iter().sum();
    if total <= 0.0 {
        return;
    }
    let factor = length as f64 / (length - 1) as f64 / total;
    for (i, row) in map.rows_mut().enumerate() {
        for (value, sum) in row.iter_mut().zip(&sums[i + 1..]) {
            *value -= (sums[i] * sum * factor) as f32;
        }
    }
}

/// Turns a map with no negative values into squashed z-scores of its corrected values.
pub fn standardise_strengths(mut map: PairMap) -> PairMap {
    subtract_average_product(&mut map);
    let mean = distant_mean(&map, |value| value);
    squash_around(map, mean)
}

/// The same for a map whose zero and sign mean something, and are kept.
pub fn standardise_signed(map: PairMap) -> PairMap {
    squash_around(map, 0.0)
}

/// For a map whose unit already means the same in every protein.
pub fn stretch(mut map: PairMap, factor: f32) -> PairMap {
    map.rows_mut().flatten().for_each(|value| *value = (*value * factor).clamp(-LIMIT, LIMIT));
    map
}

fn squash_around(mut map: PairMap, centre: f64) -> PairMap {
    let spread = distant_mean(&map, |value| (value - centre).powi(2)).sqrt().max(MIN_SPREAD);
    let (centre, scale) = (centre as f32, spread.recip() as f32);
    for value in map.rows_mut().flatten() {
        let z = (*value - centre) * scale;
        // Twice z near zero, and growing as its root far out.
        *value = (2.0 * z / (1.0 + z.abs() / 2.0).sqrt()).clamp(-LIMIT, LIMIT);
    }
    map
}

/// Over all pairs, if the chain is too short to have distant ones.
fn distant_mean(map: &PairMap, term: impl Fn(f64) -> f64) -> f64 {
    let skipped = if map.length() > 2 * MIN_SEPARATION { MIN_SEPARATION - 1 } else { 0 };
    let values = (0..map.length()).flat_map(|i| map.row(i).iter().skip(skipped));
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, n), &x| (sum + term(x.into()), n + 1));
    sum / f64::from(count.max(1))
}
